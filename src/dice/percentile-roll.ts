import { percentile } from "../rules/tests/mechanics/percentile.ts";
import { TestRoll } from "./test-roll.ts";

/** A d100 test in degrees. Stored messages find this class by its name. */
export class PercentileRoll extends TestRoll {
  static override readonly mechanic = percentile;
}
