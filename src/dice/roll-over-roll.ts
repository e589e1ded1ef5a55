import { rollOver } from "../rules/tests/mechanics/roll-over.ts";
import { TestRoll } from "./test-roll.ts";

/** Dice and a bonus against a DC. Stored messages find this class by its name. */
export class RollOverRoll extends TestRoll {
  static override readonly mechanic = rollOver;
}
