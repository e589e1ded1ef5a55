import type { Mechanic, Outcome, Test, TestSetup } from "../rules/tests/test.ts";
import { withOptions } from "./throw.ts";

export interface TestRollOptions extends Roll.Options {
  test: TestSetup;
}

/** A test's dice. Only its options outlive a reload, so its whole setup is in them. */
export abstract class TestRoll extends Roll {
  declare static readonly mechanic: Mechanic;
  declare options: TestRollOptions;

  /** The test with the dice as they fell. */
  get test(): Test {
    return { ...this.options.test, dice: this.dice.flatMap((die) => die.results.map(({ result }) => result)) };
  }

  get outcome(): Outcome {
    return (this.constructor as typeof TestRoll).mechanic.outcome(this.test);
  }

  /** The TN, or the DC; null for a roll that was given no DC. */
  get targetNumber(): number | null {
    return this.outcome.targetNumber;
  }

  /** Whether the test succeeded, any Successes required included. Null where only a DC could say, and there is none. */
  get passed(): boolean | null {
    const { passed, targetNumber } = this.outcome;
    return passed && targetNumber === null ? null : passed;
  }

  get successes(): number {
    return this.outcome.successes;
  }

  get critical(): Outcome["critical"] {
    return this.outcome.critical;
  }

  /** Which die a boon or bane keeps depends on the outcome, which no dice modifier of Foundry's can express. */
  override get total(): ReturnType<() => Roll["total"]> {
    return this._evaluated ? this.outcome.total : super.total;
  }

  /** The same dice under a setup that a spend has changed. */
  amended(test: TestSetup): this {
    return withOptions(this, { ...this.options, test });
  }
}
