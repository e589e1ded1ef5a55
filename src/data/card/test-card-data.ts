import type { TestRoll } from "../../dice/test-roll.ts";
import type { Test } from "../../rules/tests/test.ts";
import { text, type TextField } from "../fields.ts";
import { rollSchema, Row, type RollSchema, type RollState } from "./roll-card.ts";

export interface TestState extends RollState {
  /** A condition that the actor loses unless the test passes, and the heavy blow that put it at stake. */
  keeps: string;
  cause: string;
  /** A condition that the actor gains unless the test passes. `cause` is then the key of the save. */
  risks?: string;
}

type Schema = RollSchema & { keeps: TextField; cause: TextField; risks: TextField };

/** A test that nobody opposes: one side, and no rows. */
export class TestCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { ...rollSchema(Row), keeps: text(), cause: text(), risks: text() };
  }

  get actor(): string | undefined {
    return this.sides[0]?.actor;
  }

  get test(): Test | undefined {
    return this.sides[0]?.test ?? undefined;
  }

  /** The test's present result: the last Roll thrown, with all that was spent on it since. */
  get roll(): TestRoll | undefined {
    return this.test && (this.parent.rolls.at(-1) as TestRoll | undefined)?.amended(this.test);
  }
}
