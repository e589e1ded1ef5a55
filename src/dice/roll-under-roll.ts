import { rollUnder } from "../rules/tests/mechanics/roll-under.ts";
import { TestRoll } from "./test-roll.ts";

/** Realmspire's d20 test. Stored messages find this class by its name. */
export class RollUnderRoll extends TestRoll {
  static override readonly mechanic = rollUnder;
}
