import { bodyOf, pixelsPerMetre } from "../../data/scene-map.ts";
import { t } from "../../i18n.ts";
import { isUnseen, placeArea, type Victim } from "../../play/combat/areas.ts";
import { measure, tokenOn } from "../../play/base/measure.ts";
import { areFriends } from "../../play/combat/position.ts";
import { bandAt } from "../../rules/combat/distance.ts";
import { namesAmong } from "../base/actor-names.ts";
import { checkField, type Field } from "../base/fields.ts";
import type { AreaAim } from "../canvas/area-aim.ts";
import type { DistanceLine } from "./distances.ts";
import type { Values } from "./prompt.ts";

/** Before an actor's UUID, in the name of its box. */
export const CAUGHT = "caught:";

/** Those in the area whom this user may know of. */
export function knownVictims({ use, aim }: AreaAim): Victim[] {
  return (aim && placeArea(use, aim)?.victims.filter((victim) => !isUnseen(victim))) ?? [];
}

/** The UUIDs of the actors whose boxes have been cleared. */
export function sparedIn(values: Values): string[] {
  return Object.keys(values).flatMap((name) =>
    name.startsWith(CAUGHT) && !values[name] ? name.slice(CAUGHT.length) : [],
  );
}

/** A box for each creature that is caught, nearest first. */
export function caughtFields(aiming: AreaAim, values: Values): Field[] {
  const { actor: user, chosen } = aiming.use;
  const rows = knownVictims(aiming).map(({ token, actor }) => {
    const own = token.parent && tokenOn(token.parent, user, chosen);
    const kind = actor === user ? "self" : own && areFriends(own, token) ? "friend" : "other";
    return { actor, kind, metres: (own && measure(own, token)?.metres) ?? 0 };
  });
  const nameOf = namesAmong(rows.map(({ actor }) => actor));
  return rows
    .toSorted((a, b) => a.metres - b.metres)
    .map(({ actor, kind, metres }) => {
      const label = t(`Area.caught.${kind}`, { name: nameOf(actor), metres: metresText(metres) });
      return checkField(CAUGHT + actor.uuid, label, values[CAUGHT + actor.uuid] !== false);
    });
}

/** Says how to aim, or how many are caught, and how far off the shape starts if that is past the ability's range. */
export function areaLines(aiming: AreaAim, values: Values): DistanceLine[] {
  const { aim, use } = aiming;
  const scene = aim && game.scenes.get(aim.scene);
  if (!scene) return [{ text: t("Area.howToAim"), band: "within" }];
  const count = caughtFields(aiming, values).filter(({ value }) => value).length;
  const lines: DistanceLine[] = [{ text: t(count > 0 ? "Area.count" : "Area.nobody", { count }), band: "within" }];
  const token = tokenOn(scene, use.actor, use.chosen);
  const [own, scale, { range }] = [token && bodyOf(token), pixelsPerMetre(scene), use.held.ability];
  if (!token || !own || !scale) return lines;
  const { grid } = scene;
  const end = { ...aim.origin, elevation: (aim.origin.z * grid.distance) / grid.size };
  const lengths = own.spaces.map(
    ({ x, y }) => grid.measurePath([{ x, y, elevation: token._source.elevation }, end], {}).distance,
  );
  const metres = (Math.min(...lengths) * grid.size) / grid.distance / scale;
  if (bandAt({ metres, isAdjacent: false }, { normal: range }) === "within") return lines;
  const text = t("Distance.beyond", { who: t("Area.name"), metres: metresText(metres), max: range });
  return [...lines, { text, band: "beyond" }];
}

function metresText(metres: number): string {
  return metres.toLocaleString(game.i18n.lang, { maximumFractionDigits: 1 });
}
