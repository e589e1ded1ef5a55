import { hasPassed, isSideOpen } from "../../../data/card/roll-card.ts";
import { fateOf, type ItemUse, type UseState } from "../../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { throwDamage } from "../../../dice/damage-roll.ts";
import { t } from "../../../i18n.ts";
import { isDown } from "../../../rules/combat/damage.ts";
import { own } from "../../../rules/records.ts";
import { answersItself, chooseForNpc, type CardHandler, type Choice } from "../../cards/handler.ts";
import { requireGame } from "../../cards/same-game.ts";
import { addSide, NO_TEST, sideFor } from "../../cards/sides.ts";

export const useHandler: CardHandler<UseState> = {
  choices: resistances,
  passSuffices: ({ working, sides }, index) =>
    sides[index]?.test?.dc !== null && (index > 0 || working.kind !== "none"),

  async advance(draft) {
    const { state } = draft;
    const { sides, working } = state;
    for (const [index, side] of sides.entries()) {
      const actor = side.choice === null && isSideOpen(state, index) ? draft.actor(side.actor) : null;
      const [choice, other] = actor ? resistances(state, index, actor) : [];
      if (actor && choice && (!other || answersItself(actor))) await chooseForNpc(draft, index, actor, choice);
    }
    // Thrown whatever the targets do, so that the dice say nothing of a hidden resistance.
    if (working.kind === "none" || working.thrown || hasPassed(state, sides[0]) === false) return;
    const open = !sides[0]?.seenBy;
    const roll = await throwDamage(working.formula, { kind: working.kind, bonus: 0 }, open && draft.asksForDice(null));
    working.thrown = roll.thrown;
    if (open) draft.rolls.push(roll);
  },

  landing(state, index) {
    const { kind, formula, thrown, ignoreArmor, magic, free } = state.working;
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

/** Gives a target its side and its row, whose index is returned. */
export function addTarget(state: UseState, target: PlayableActor): number {
  const { working, rows } = state;
  if (working.resist ?? working.against) requireGame(state.ruleset, state.sides[0]?.name ?? "", target);
  const side = resists(working, target) ? sideFor(target, working.resist) : { ...sideFor(target), choice: NO_TEST };
  if (working.against) working.dcs = [...rows.map((_, row) => working.dcs?.[row] ?? null), defenceOf(working, target)];
  return rows.push({ by: 0, against: addSide(state, side) }) - 1;
}

/** Whether a test of its own, or a defence, could spare an actor. */
export function mayEscape(working: ItemUse, target: PlayableActor): boolean {
  return resists(working, target) || defenceOf(working, target) !== null;
}

function resists({ resist }: ItemUse, { system }: PlayableActor): boolean {
  return own(system.skills, resist?.skill ?? "") !== undefined;
}

function defenceOf({ against = "" }: ItemUse, { system }: PlayableActor): number | null {
  return own(system.stats, against) ?? null;
}
