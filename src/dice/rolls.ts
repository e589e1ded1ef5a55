import type { Mechanic, TestSetup } from "../rules/tests/test.ts";
import { plus } from "../rules/text/dice.ts";
import { DamageRoll } from "./damage-roll.ts";
import { PercentileRoll } from "./percentile-roll.ts";
import { RollOverRoll } from "./roll-over-roll.ts";
import { RollUnderRoll } from "./roll-under-roll.ts";
import type { TestRoll, TestRollOptions } from "./test-roll.ts";
import { throwUnasked } from "./throw.ts";

const TEST_ROLLS = [RollUnderRoll, PercentileRoll, RollOverRoll];

export function registerRolls(): void {
  // The first entry stays Foundry's: it is the class of every plain roll.
  CONFIG.Dice.rolls.push(...TEST_ROLLS, DamageRoll);
}

export function throwTest(mechanic: Mechanic, test: TestSetup, throwDice = throwUnasked): Promise<TestRoll> {
  const RollClass = TEST_ROLLS.find((candidate) => candidate.mechanic.id === mechanic.id);
  if (!RollClass) throw new Error(`No Roll class has the mechanic ${mechanic.id}`);
  const { count, faces } = mechanic.dice(test);
  const options: TestRollOptions = { test };
  const bonus = mechanic.aim === "over" ? mechanic.rating(test) : 0;
  return throwDice(new RollClass(count > 0 ? plus(`${count}d${faces}`, bonus) : "0", {}, options));
}
