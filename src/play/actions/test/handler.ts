import type { TestState } from "../../../data/card/test-card-data.ts";
import { hasPassed } from "../../../data/card/roll-card.ts";
import type { CardHandler } from "../../cards/handler.ts";

export const testHandler: CardHandler<TestState> = {
  passSuffices: ({ keeps }) => keeps !== "",

  /** A condition that is at stake goes or comes with a failure, which a reroll that passes takes back. */
  async advance(draft) {
    const { keeps, risks, sides, changes } = draft.state;
    const actor = draft.actor(sides[0]?.actor);
    const stake = keeps || risks;
    if (!stake || !actor) return;
    const loss = changes.find(({ added, removed, undone }) => (keeps ? removed : added).includes(stake) && !undone);
    const passed = hasPassed(draft.state, sides[0]);
    if (!passed && !loss) await draft.record(actor, { [keeps ? "remove" : "add"]: [stake] }, { side: 0 });
    const saves = Object.values(actor.system.creature.ruleset.harm.saves ?? {});
    const spares = saves.find(({ condition }) => condition === risks)?.spares;
    if (passed && spares && !changes.some(({ added }) => added.includes(spares)))
      await draft.record(actor, { add: [spares] }, { side: 0 });
    if (passed && loss) {
      await draft.alter(actor, { [keeps ? "add" : "remove"]: [stake] });
      loss.undone = true;
    }
  },
};
