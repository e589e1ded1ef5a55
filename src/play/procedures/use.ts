import { hasPassed, isSideOpen } from "../../data/card/exchange.ts";
import { fateOf, type UseState } from "../../data/card/use-card-data.ts";
import { throwDamage } from "../../dice/damage-roll.ts";
import type { PlayableActor } from "../../documents/actor.ts";
import { t } from "../../i18n.ts";
import { NO_TEST } from "../sides.ts";
import { answersItself, chooseForNpc, type Choice, type Procedure } from "./procedure.ts";

export const useProcedure: Procedure<UseState> = {
  choices: resistances,
  passSuffices: ({ working, sides }, index) =>
    sides[index]?.test?.dc !== null && (index > 0 || working.kind !== "none"),

  async advance(draft) {
    const { state } = draft;
    const { sides, working } = state;
    for (const [index, side] of sides.entries()) {
      const actor = side.choice === null && isSideOpen(state, index) ? draft.actor(side.actor) : null;
      const [choice] = actor && answersItself(actor) ? resistances(state, index, actor) : [];
      if (actor && choice) await chooseForNpc(draft, index, actor, choice);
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
  return [
    { key: skill, skill, label: system.skillLabel(skill), suggested: true },
    { key: NO_TEST, skill: null, label: t("Working.noResistance"), suggested: false },
  ];
}
