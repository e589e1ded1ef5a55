import { hasSpelltome, weaponsOf, type Weapon } from "../../../data/actor/at-hand.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { hasTerm, t, term } from "../../../i18n.ts";
import { attackSkillOf } from "../../../play/actions/weapons.ts";
import { savesDue } from "../../../rules/combat/damage.ts";
import { standingOf } from "../../../rules/games/standing.ts";
import { signed } from "../../../rules/text/numerals.ts";
import type { Field } from "../../base/fields.ts";
import { standingNotes } from "../../standing-notes.ts";
import { amountText } from "../../words.ts";
import { abilityRows, type AbilityRow } from "./abilities-view.ts";
import { actionButtons, type ActionButton } from "./common-actions-view.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { explanationOf, itemRow, type ItemRow } from "./details.ts";
import { bySort } from "./item-clicks.ts";
import { movementLeft } from "./movement-left.ts";
import { skillNoteFields, skillRows, targetView, type SkillRow, type TargetView } from "./skills-view.ts";
import { traitFields } from "./traits-view.ts";

const UNARMED_ICON = "systems/realmspire/icons/fist.svg";

/** More skills than these would push the weapons out of sight. */
const SKILLS_ABOVE_WEAPONS = 20;

type ButtonView = Record<"label" | "explain", string>;

export interface PlayView {
  hasSkills: boolean;
  weaponsFirst: boolean;
  /** The attribute that a contest starts from, in a game with no skill to start one from. */
  contest: string | undefined;
  skills: SkillRow[];
  traits: Field[];
  notes: Field[];
  weapons: ItemRow[];
  abilities: AbilityRow[];
  spells: ItemRow[];
  commonActions: ActionButton[];
  uses: (ButtonView & { key: string })[];
  rests: ButtonView[];
  moves: ButtonView[];
  movementLeft: string;
  saves: ButtonView[];
  gameSession: ButtonView | false;
}

/** What a turn needs. */
export function playView(context: SheetContext): PlayView {
  const { actor, editing } = context;
  const { creature, skills } = actor.system;
  const { ruleset } = creature;
  const hasSkills = Object.keys(skills).length > 0;
  const named = (path: string): ButtonView => ({ label: term(ruleset, path), explain: term(ruleset, `hint.${path}`) });
  return {
    hasSkills,
    weaponsFirst: !editing && Object.keys(ruleset.skills).length > SKILLS_ABOVE_WEAPONS,
    contest: hasSkills ? undefined : Object.keys(ruleset.attributes)[0],
    skills: skillRows(context),
    traits: editing ? traitFields(context) : [],
    notes: editing ? skillNoteFields(context) : [],
    weapons: weaponRows(actor),
    abilities: abilityRows(actor),
    spells: spellRows(actor),
    commonActions: actionButtons(actor),
    uses: Object.entries(ruleset.uses).map(([key, { pool, burn, cost, icon }]) => {
      const least = burn
        ? t("Burn.burned", { cost: cost.min, attribute: term(ruleset, `attribute.${burn}`) })
        : amountText(ruleset, pool, cost.min);
      return { key, icon, ...named(`use.${key}`), cost: cost.min === cost.max ? least : t("Use.from", { least }) };
    }),
    rests: Object.entries(ruleset.rests).map(([key, gains]) => ({
      key,
      label: term(ruleset, `rest.${key}`),
      explain: [
        term(ruleset, `hint.rest.${key}`),
        ...Object.entries(gains).map(([pool, text]) =>
          [
            `${term(ruleset, `pool.${pool}`)} ${signed(Math.max(creature.evaluate(text), 0))}`,
            ...standingNotes(ruleset, `rests/${key}/${pool}`, standingOf(ruleset, `rests.${key}.${pool}`)),
          ].join(" · "),
        ),
      ].join("\n"),
    })),
    moves: Object.entries(ruleset.moves ?? {}).map(([key, { formula, standing, repeats }]) => ({
      key,
      label: term(ruleset, `move.${key}`),
      figure: t("Move.distance", { distance: creature.evaluate(formula) }),
      explain: [t(repeats ? "Move.repeats" : "Move.once"), ...standingNotes(ruleset, `moves/${key}`, standing)].join(
        "\n",
      ),
    })),
    movementLeft: movementLeft(actor),
    saves: savesDue(creature).map(([key, { attribute, dc }]) => ({
      key,
      label: term(ruleset, `save.${key}`),
      explain: hasTerm(ruleset, `hint.save.${key}`) ? term(ruleset, `hint.save.${key}`) : t("HouseRules.note"),
      figure: dc === undefined ? actor.system.skillLabel(attribute) : `${t("Test.dc")} ${creature.evaluate(dc)}`,
    })),
    gameSession: Object.values(ruleset.pools).some(({ refills }) => refills === "gameSession") && named("gameSession"),
  };
}

export function weaponRows(actor: PlayableActor): (ItemRow & TargetView)[] {
  const { ruleset } = actor.system.creature;
  if (!ruleset.combat) return [];
  const targets = new Map<string, TargetView>();
  const targetOf = (weapon: Weapon | null): TargetView => {
    const skill = attackSkillOf(actor, weapon);
    const target = targets.get(skill) ?? targetView(actor, skill);
    targets.set(skill, target);
    return target;
  };
  const weapons = weaponsOf(actor).map((item) => ({
    ...itemRow(item, ruleset),
    ...targetOf(item),
    explain: [targetOf(item).explain, explanationOf(item, ruleset)].filter(Boolean).join("\n"),
  }));
  const unarmed = { id: null, name: t("Strike.unarmed"), img: UNARMED_ICON, summary: ruleset.combat.unarmedDice };
  return [...weapons, { ...unarmed, ...targetOf(null) }];
}

/** The spells that can be cast without asking. */
export function spellRows(actor: PlayableActor): ItemRow[] {
  const all = !actor.system.creature.ruleset.magic?.memorised || hasSpelltome(actor);
  return actor.items.contents
    .filter((item) => item.isType("spell") && (all || item.system.memorised))
    .toSorted(bySort)
    .map((item) => itemRow(item, actor.system.creature.ruleset));
}
