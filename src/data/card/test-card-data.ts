import type { TestRoll } from "../../dice/test-roll.ts";
import type { Test } from "../../rules/test.ts";
import {
  flag,
  json,
  number,
  text,
  type FlagField,
  type JsonField,
  type NumberField,
  type TextField,
} from "../fields.ts";

type TestCardSchema = {
  actor: TextField;
  /** What was tried, in words. */
  title: TextField;
  test: JsonField<Test>;
  /** The actor's game session when it rolled. Spending ends with the next. */
  gameSession: NumberField;
  settled: FlagField;
};

export class TestCardData extends foundry.abstract.TypeDataModel<TestCardSchema, ChatMessage.Implementation> {
  static override defineSchema(): TestCardSchema {
    return { actor: text(), title: text(), test: json<Test>(), gameSession: number(0), settled: flag() };
  }

  /** The Roll that stands: the last one thrown, with all that was spent on it since. */
  get roll(): TestRoll | undefined {
    return (this.parent.rolls.at(-1) as TestRoll | undefined)?.amended(this.test);
  }
}
