import { failsAutomatically, withSpends, summed, type Mechanic, type Outcome, type Test } from "../test.ts";
import { inSuccesses } from "../wording.ts";

const FACES = 100;

/** A d100 at or under the target number, in degrees, with lucky and unlucky numbers for criticals. */
export const percentile: Mechanic = {
  id: "percentile",
  aim: "under",
  hasEdges: false,
  helpGives: 10,
  inputs: ["difficulty", "required", "limitedBy"],
  ratingText: String,
  breaksTies: false,
  wording: inSuccesses,
  counted: (modifiers) => modifiers.filter(({ value }) => typeof value === "number" || value === "fail"),
  rating: summed,
  targetNumber: summed,
  dice: (test) => ({ count: failsAutomatically(test) ? 0 : 1, faces: FACES }),

  outcome(test) {
    const targetNumber = summed(test);
    const [total] = failsAutomatically(test) ? [] : test.dice;
    const failed = { targetNumber, hit: false, passed: false, successes: 0 };
    if (total === undefined) return { ...failed, total: 0, kept: [], critical: null };
    const critical = criticalOf(test, total);
    const thrown = { total, kept: [0], critical };
    if (critical ? critical === "failure" : total > targetNumber) {
      return { ...failed, ...thrown, failures: 1 + tens(total - targetNumber) };
    }
    const rolled = Math.max(tens(total), 1) + tens(targetNumber - FACES);
    const successes = withSpends(rolled, test);
    return { ...thrown, targetNumber, hit: true, passed: successes >= test.required, successes };
  },

  compare(first, second) {
    if (!first.passed && !second.passed) return null;
    const critical = isCriticalPass(first) - isCriticalPass(second);
    const lead = critical || Number(first.passed) - Number(second.passed) || first.successes - second.successes;
    return { lead, critical: critical !== 0 };
  },
};

function tens(value: number): number {
  return Math.max(Math.floor(value / 10), 0);
}

/** A pardon is for the die that it was bought for, and not for a reroll after it. */
function criticalOf({ fortune, spends }: Test, die: number): Outcome["critical"] {
  if (fortune?.lucky.includes(die)) return "success";
  const isPardoned = spends.findLast(({ kind }) => kind === "pardon" || kind === "reroll")?.kind === "pardon";
  return fortune?.unlucky.includes(die) && !isPardoned ? "failure" : null;
}

function isCriticalPass({ passed, critical }: Outcome): number {
  return Number(passed && critical === "success");
}
