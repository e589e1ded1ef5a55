import type { TestRoll } from "../../dice/test-roll.ts";
import { Row } from "../../rules/cards/state.ts";
import type { Test } from "../../rules/tests/test.ts";
import { text, type TextField } from "../fields.ts";
import { rollSchema, type RollSchema } from "./roll-card.ts";

type Schema = RollSchema & { keeps: TextField; save: TextField; risks: TextField };

/** A test that nobody opposes: one side, and no rows. */
export class TestCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { ...rollSchema(Row), keeps: text(), save: text(), risks: text() };
  }

  get actor(): string | undefined {
    return this.sides[0]?.actor;
  }

  get test(): Test | undefined {
    return this.sides[0]?.test ?? undefined;
  }

  /** The test's present result: the last Roll thrown, with all that was spent on it since. */
  get roll(): TestRoll | undefined {
    return (
      this.test && (this.parent.rolls.findLast((roll) => "amended" in roll) as TestRoll | undefined)?.amended(this.test)
    );
  }
}
