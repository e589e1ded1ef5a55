import type { PlayableActor } from "../../documents/actor.ts";
import { t, term } from "../../i18n.ts";
import { hasSpelltome, weaponsOf } from "../../play/at-hand.ts";
import type { Field } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import { itemSummary } from "../item/item-summary.ts";
import { amountText } from "../words.ts";
import type { Looking } from "./creature-sheet.ts";
import { bySort } from "./item-clicks.ts";
import { skillNoteFields, skillRows, targetView, type SkillRow } from "./skills-view.ts";

const UNARMED_ICON = "systems/realmspire/icons/fist.svg";

export const PLAY_PART = part(
  "actor/play",
  "base/control",
  "base/field",
  "actor/skill-section",
  "actor/skills",
  "actor/weapons",
  "actor/spells",
  "actor/uses",
);

export interface PlayView {
  editable: boolean;
  editing: boolean;
  skills: SkillRow[];
  notes: Field[];
  weapons: object[];
  spells: object[];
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
    spells: spellRows(actor),
    uses: Object.entries(ruleset.uses).map(([key, { pool, cost, icon }]) => {
      const least = amountText(ruleset, pool, cost.min);
      return { key, icon, ...named(`use.${key}`), cost: cost.min === cost.max ? least : t("Use.from", { least }) };
    }),
    rests: Object.keys(ruleset.rests).map((key) => ({ key, ...named(`rest.${key}`) })),
    gameSession: named("gameSession"),
  };
}

function weaponRows(actor: PlayableActor): object[] {
  const { ruleset } = actor.system.creature;
  if (!ruleset.combat) return [];
  const target = targetView(actor, ruleset.combat.attackSkill);
  const weapons = weaponsOf(actor).map((item) => ({
    id: item.id,
    name: item.name,
    img: item.img,
    summary: itemSummary(item, ruleset),
  }));
  const unarmed = { id: "", name: t("Strike.unarmed"), img: UNARMED_ICON, summary: ruleset.combat.unarmedDice };
  return [...weapons, unarmed].map((row) => ({ ...row, ...target }));
}

/** The spells that can be cast without asking. */
function spellRows(actor: PlayableActor): object[] {
  const all = hasSpelltome(actor);
  return actor.items.contents
    .filter((item) => item.isType("spell") && (all || item.system.memorised))
    .toSorted(bySort)
    .map((item) => ({
      id: item.id,
      name: item.name,
      img: item.img,
      summary: itemSummary(item, actor.system.creature.ruleset),
    }));
}
