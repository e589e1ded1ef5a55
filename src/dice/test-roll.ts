import type { Mechanic, Outcome, Test, TestSetup } from "../rules/test.ts";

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

  get targetNumber(): number {
    return this.outcome.targetNumber;
  }

  /** Whether the test succeeded, any Successes required included. */
  get passed(): boolean {
    return this.outcome.passed;
  }

  get successes(): number {
    return this.outcome.successes;
  }

  get critical(): Outcome["critical"] {
    return this.outcome.critical;
  }

  /** Which die a boon or bane keeps depends on the outcome, which no dice modifier of Foundry's can express. */
  override get total(): ReturnType<() => Roll["total"]> {
    if (!this._evaluated) return super.total;
    const { dice } = this.test;
    return this.outcome.kept.reduce((sum, index) => sum + (dice[index] ?? 0), 0);
  }

  /** The same dice under a setup that a spend has changed. */
  amended(test: TestSetup): this {
    const data = JSON.parse(JSON.stringify(this)) as Roll.Data;
    return (this.constructor as typeof Roll).fromData({
      ...data,
      options: { ...this.options, test },
    } as Roll.Data) as this;
  }
}
