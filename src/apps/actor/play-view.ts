import type { PlayableActor } from "../../documents/actor.ts";
import { t, term } from "../../i18n.ts";
import type { Field } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import { itemSummary } from "../item/item-summary.ts";
import { amountText } from "../words.ts";
import type { Looking } from "./creature-sheet.ts";
import { bySort } from "./item-clicks.ts";
import { skillNoteFields, skillRows, targetView, type SkillRow } from "./skills-view.ts";

export const PLAY_PART = part(
  "actor/play",
  "base/control",
  "base/field",
  "actor/skill-section",
  "actor/skills",
  "actor/weapons",
  "actor/uses",
);

export interface PlayView {
  editable: boolean;
  editing: boolean;
  skills: SkillRow[];
  notes: Field[];
  weapons: object[];
  uses: object[];
  rests: object[];
  gameSession: object;
}

/** What a turn needs. */
export function playView(looking: Looking): PlayView {
  const { actor, editable, editing } = looking;
  const { ruleset } = actor.system.creature;
  const named = (path: string): object => ({ label: term(ruleset, path), explain: term(ruleset, `hint.${path}`) });
  return {
    editable,
    editing,
    skills: skillRows(looking),
    notes: editing ? skillNoteFields(looking) : [],
    weapons: weaponRows(actor),
    uses: Object.entries(ruleset.uses).map(([key, { pool, cost, icon }]) => {
      const least = amountText(ruleset, pool, cost.min);
      return { key, icon, ...named(`use.${key}`), cost: cost.min === cost.max ? least : t("Use.from", { least }) };
    }),
    rests: Object.keys(ruleset.rests).map((key) => ({ key, ...named(`rest.${key}`) })),
    gameSession: named("gameSession"),
  };
}

function weaponRows(actor: PlayableActor): object[] {
  const { creature, placements } = actor.system;
  const weapons = actor.items.contents.filter(
    (item) => item.type === "weapon" && placements.get(item.id ?? "")?.carry !== "left",
  );
  if (weapons.length === 0) return [];
  const target = targetView(actor, "fightingStyle");
  return weapons
    .toSorted((a, b) => Number(b.isInUse) - Number(a.isInUse) || bySort(a, b))
    .map((item) => ({
      id: item.id,
      name: item.name,
      img: item.img,
      summary: itemSummary(item, creature.ruleset),
      ...target,
    }));
}
