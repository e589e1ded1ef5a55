import type { Audience } from "../../../compat/visibility.ts";
import { costsOf } from "../../../data/card/card-changes.ts";
import { hasPassed, newRollState } from "../../../data/card/roll-card.ts";
import type { TestState } from "../../../data/card/test-card-data.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { own } from "../../../rules/records.ts";
import { createCard } from "../../cards/draft.ts";
import type { CardHandler } from "../../cards/handler.ts";
import { rollSide } from "../../cards/roll-side.ts";
import { sideFor } from "../../cards/sides.ts";
import type { Transaction } from "../../changes/transaction.ts";
import type { TestRequest } from "./plan-test.ts";

export const testHandler: CardHandler<TestState> = {
  passSuffices: ({ keeps }) => keeps !== "",

  /** A failure loses or gains the condition at stake. A reroll that passes takes that back. */
  advance(draft) {
    const { state, transaction } = draft;
    const { keeps, risks, sides } = state;
    const actor = draft.actor(sides[0]?.actor);
    const stake = keeps || risks;
    if (!stake || !actor) return;
    const costs = costsOf(state, 0);
    const loss = costs.find(({ added, removed }) => (keeps ? removed : added).includes(stake));
    if (!hasPassed(state, sides[0])) {
      if (!loss) draft.charge(0, actor, { kind: "shift", [keeps ? "remove" : "add"]: [stake] });
      return;
    }
    if (loss) {
      const plan = transaction.of(actor);
      if (!plan.undo(loss.id)) plan.change({ kind: "shift", [keeps ? "add" : "remove"]: [stake] });
      loss.undone = true;
    }
    const { saves = {} } = actor.system.creature.ruleset.harm;
    // A card of format 1 does not name its save.
    const save = state.cause
      ? own(saves, state.cause)
      : Object.values(saves).find(({ condition }) => condition === risks);
    const spares = save?.spares;
    if (spares && !costs.some(({ added }) => added.includes(spares)))
      draft.charge(0, actor, { kind: "shift", add: [spares] });
  },
};

interface TestCard extends Partial<Pick<TestState, "keeps" | "risks" | "cause">> {
  readonly title: string;
  readonly audience: Audience;
  readonly author: User.Implementation;
}

/** Plans a test that nobody opposes, on a card of its own. Resolves to the card's id. */
export function postTest(
  transaction: Transaction,
  actor: PlayableActor,
  { title, audience, author, ...stakes }: TestCard,
  request: TestRequest,
): Promise<string> {
  const sides = [sideFor(actor)];
  const state: TestState = { ...newRollState(actor.system.ruleset, title), sides, keeps: "", cause: "", ...stakes };
  return createCard(
    transaction,
    { type: "test", state, speaker: actor, fallback: title, audience, author },
    async (draft) => {
      await rollSide(draft, 0, request, null);
      await testHandler.advance?.(draft);
    },
  );
}
