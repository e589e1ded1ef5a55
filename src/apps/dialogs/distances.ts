import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { publicName } from "../../play/base/names.ts";
import { knownDistance } from "../../play/base/measure.ts";
import { times } from "../../play/group/members.ts";
import { bandAt, type RangeBand, type Reach } from "../../rules/combat/distance.ts";
import { notify } from "../notices.ts";

export interface Aim {
  readonly actor: PlayableActor;
  readonly target: PlayableActor;
  readonly reach: Reach;
}

export interface DistanceLine {
  text: string;
  band: RangeBand;
}

/** A line for each that can be measured. Like lines are counted, so that a crowd takes few. */
export function distanceLines(aims: readonly Aim[]): DistanceLine[] {
  const isCrowd = new Set(aims.map(({ actor }) => actor.uuid)).size > 1;
  const lines = aims.flatMap(({ actor, target, reach }) => {
    const distance = actor.uuid !== target.uuid && knownDistance(actor, target, game.user);
    if (!distance) return [];
    const band = bandAt(distance, reach);
    const name = publicName(target);
    const text = t(`Distance.${band}`, {
      who: isCrowd ? t("Distance.between", { actor: publicName(actor), target: name }) : name,
      metres: distance.metres.toLocaleString(game.i18n.lang, { maximumFractionDigits: 1 }),
      max: Math.max(reach.normal, reach.long ?? 0),
    });
    return [{ text, band }];
  });
  return [...new Map(lines.map(({ text, band }) => [text, band]))].map(([text, band]) => {
    return { band, text: times(text, lines.filter((line) => line.text === text).length) };
  });
}

/** For an action that goes ahead with no dialog to say so. */
export function warnIfOutOfReach(lines: readonly DistanceLine[]): void {
  const far = lines.filter(({ band }) => band === "beyond").map(({ text }) => text);
  if (far.length > 0) notify("warn", far.join("; "));
}
