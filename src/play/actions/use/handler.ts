import { hasPassed, isSideOpen, newRollState, type Side } from "../../../data/card/roll-card.ts";
import { fateOf, type ItemUse, type UseState } from "../../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { throwDamage } from "../../../dice/damage-roll.ts";
import { t } from "../../../i18n.ts";
import { isDown } from "../../../rules/combat/damage.ts";
import { own } from "../../../rules/records.ts";
import { readDice } from "../../../rules/text/dice.ts";
import { worldRuleset } from "../../../settings.ts";
import { answersItself, chooseForNpc, type CardHandler, type Choice } from "../../cards/handler.ts";
import { nameFor, shownAs } from "../../cards/names.ts";
import { requireGame } from "../../cards/same-game.ts";
import { addSide, NO_TEST, sideAt, sideFor } from "../../cards/sides.ts";
import { Refusal } from "../../commands/refusal.ts";

export const useHandler: CardHandler<UseState> = {
  choices: resistances,
  passSuffices: ({ use, sides }, index) => sides[index]?.test?.dc !== null && (index > 0 || use.kind !== "none"),

  async advance(draft) {
    const { state } = draft;
    const { sides, use } = state;
    for (const [index, side] of sides.entries()) {
      const actor = side.choice === null && isSideOpen(state, index) ? draft.actor(side.actor) : null;
      const [choice, other] = actor ? resistances(state, index, actor) : [];
      if (actor && choice && (!other || answersItself(actor))) await chooseForNpc(draft, index, actor, choice);
    }
    // Thrown whatever the targets do, so that the dice say nothing of a hidden resistance.
    if (use.kind === "none" || use.thrown || hasPassed(state, sides[0]) === false) return;
    const open = !sides[0]?.seenBy;
    const roll = await throwDamage(use.formula, { kind: use.kind, bonus: 0 }, draft.thrower(open ? null : []));
    use.thrown = roll.thrown;
    if (open) draft.addRoll(roll, sides[0]);
  },

  pendingDamage(state, index) {
    const { kind, formula, thrown, ignoreArmor, magic, free } = state.use;
    const row = state.rows[index];
    if (kind === "none" || !thrown || !row || fateOf(state, row) !== "affected") return null;
    const parts = [{ label: formula, value: thrown.sum, faces: thrown.faces }];
    return { kind, parts, amount: Math.max(thrown.sum, 0), ignoreArmor, magic, free };
  },
};

function resistances(state: UseState, index: number, { system }: PlayableActor): Choice[] {
  const [user] = state.sides;
  const skill = state.sides[index]?.preset.skill;
  if (!skill || (!user?.seenBy && hasPassed(state, user) === false)) return [];
  const none = { key: NO_TEST, skill: null, label: t("ItemUse.noResistance"), suggested: false };
  // A house rule may have removed the skill since.
  return isDown(system.creature) || !own(system.skills, skill)
    ? [none]
    : [{ key: skill, skill, label: system.skillLabel(skill), suggested: true }, none];
}

interface Outline extends Omit<ItemUse, "thrown"> {
  readonly title: string;
  readonly source: PlayableActor | null;
  readonly seenBy: Side["seenBy"];
  readonly targets: readonly PlayableActor[];
}

/** A card of damage or healing before any die is thrown. */
export function newUseState({ title, source, seenBy, targets, ...use }: Outline): UseState {
  const formula = use.kind === "none" ? "" : readDice(use.formula);
  if (formula === null) throw new Refusal("notDice", { label: title });
  const state: UseState = {
    ...newRollState((source ?? targets[0])?.system.ruleset ?? worldRuleset().id, title),
    sides: [{ ...sideFor(source), choice: NO_TEST, seenBy }],
    use: { ...use, formula, thrown: null },
    key: "",
  };
  const living = targets.filter(({ system }) => use.kind !== "heal" || !system.creature.conditions.has("dead"));
  if (targets[0] && living.length === 0) throw new Refusal("dead", { name: nameFor(targets[0], null) });
  for (const target of living) addTarget(state, target);
  if (targets.length === 0) state.rows.push({ by: 0, against: null });
  return state;
}

/** Gives a target its side and its row, whose index is returned. */
export function addTarget(state: UseState, target: PlayableActor): number {
  const { use, rows } = state;
  if (use.resist ?? use.against) requireGame(state.ruleset, shownAs(sideAt(state, 0), null).name, target);
  const side = resists(use, target) ? sideFor(target, use.resist) : { ...sideFor(target), choice: NO_TEST };
  if (use.against) use.dcs = [...rows.map((_, row) => use.dcs?.[row] ?? null), defenceOf(use, target)];
  return rows.push({ by: 0, against: addSide(state, side) }) - 1;
}

/** Whether a test of its own, or a defence, could spare an actor. */
export function mayEscape(use: ItemUse, target: PlayableActor): boolean {
  return resists(use, target) || defenceOf(use, target) !== null;
}

function resists({ resist }: ItemUse, { system }: PlayableActor): boolean {
  return own(system.skills, resist?.skill ?? "") !== undefined;
}

function defenceOf({ against = "" }: ItemUse, { system }: PlayableActor): number | null {
  return own(system.stats, against) ?? null;
}
