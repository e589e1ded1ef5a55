import type { TestState } from "../../data/card/test-card-data.ts";
import { hasPassed } from "../../data/card/exchange.ts";
import type { Procedure } from "./procedure.ts";

export const testProcedure: Procedure<TestState> = {
  passSuffices: ({ keeps }) => keeps !== "",

  /** A condition that is at stake goes with a failure, and comes back if a reroll passes. */
  async advance(draft) {
    const { keeps, sides, changes } = draft.state;
    const actor = draft.actor(sides[0]?.actor);
    if (!keeps || !actor) return;
    const loss = changes.find(({ removed, undone }) => removed.includes(keeps) && !undone);
    const passed = hasPassed(draft.state, sides[0]);
    if (!passed && !loss) await draft.record(actor, { remove: [keeps] }, { side: 0 });
    if (passed && loss) {
      await draft.alter(actor, { add: [keeps] });
      loss.undone = true;
    }
  },
};
