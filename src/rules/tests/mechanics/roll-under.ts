import {
  edgeOf,
  failsAutomatically,
  withSpends,
  type Mechanic,
  type Modifier,
  type Outcome,
  type Test,
  type TestSetup,
} from "../test.ts";
import { inSuccesses } from "../wording.ts";

const FACES = 20;

type Face = Pick<Outcome, "hit" | "successes" | "critical">;

/** Realmspire's test: a d20 at or under the target number, where a higher pass is a better one. */
export const rollUnder: Mechanic = {
  id: "rollUnder",
  aim: "under",
  hasEdges: true,
  helpGives: "boon",
  inputs: ["difficulty", "edge", "required", "limitedBy"],
  ratingText: String,
  breaksTies: true,
  wording: inSuccesses,
  counted,
  rating: targetNumber,
  targetNumber,

  dice(test) {
    if (failsAutomatically(test)) return { count: 0, faces: FACES };
    return { count: edgeOf(test.modifiers) ? 2 : 1, faces: FACES };
  },

  outcome(test) {
    const target = targetNumber(test);
    const index = keptIndex(test, target);
    const die = test.dice[index];
    if (die === undefined || failsAutomatically(test))
      return { targetNumber: target, total: 0, kept: [], hit: false, passed: false, successes: 0, critical: null };
    const face = judge(die, target);
    const successes = face.hit ? withSpends(face.successes, test) : 0;
    return {
      targetNumber: target,
      total: die,
      kept: [index],
      hit: face.hit,
      passed: face.hit && successes >= test.required,
      successes,
      critical: face.critical,
    };
  },

  compare(first, second) {
    if (first.passed && second.passed) return { lead: first.successes - second.successes, critical: false };
    if (!first.passed && !second.passed) return null;
    return { lead: first.passed ? 1 : -1, critical: true };
  },
};

function extremes(modifiers: readonly Modifier[]): { bonus: number; penalty: number } {
  let bonus = 0;
  let penalty = 0;
  for (const { value } of modifiers) {
    if (typeof value !== "number") continue;
    bonus = Math.max(bonus, value);
    penalty = Math.min(penalty, value);
  }
  return { bonus, penalty };
}

function counted(modifiers: readonly Modifier[]): Modifier[] {
  const { bonus, penalty } = extremes(modifiers);
  const winners = [bonus || null, penalty || null, edgeOf(modifiers), "fail"];
  return winners.flatMap((winner) => modifiers.find(({ value }) => value === winner) ?? []);
}

function targetNumber(test: TestSetup): number {
  const { bonus, penalty } = extremes(test.modifiers);
  return test.score + test.training + bonus + penalty;
}

/** Which die counts: the worst under a bane, and otherwise the best. */
function keptIndex({ dice, modifiers }: Test, target: number): number {
  if (dice.length < 2) return 0;
  const worths = dice.map((die) => worth(judge(die, target)));
  return worths.indexOf(edgeOf(modifiers) === "bane" ? Math.min(...worths) : Math.max(...worths));
}

function judge(die: number, target: number): Face {
  if (die === 1) return { hit: false, successes: 0, critical: "failure" };
  if (die === FACES) return { hit: true, successes: Math.max(target, 1), critical: "success" };
  return { hit: die <= target, successes: die <= target ? die : 0, critical: null };
}

/** Orders outcomes for boon and bane: by Successes, and between equals by the critical. */
function worth({ successes, critical }: Face): number {
  if (critical === "failure") return -1;
  return successes + (critical ? 0.5 : 0);
}
