import { failsAutomatically, type Outcome, type Phrase, type Test, type Wording } from "./test.ts";

/** For dice that are judged as they fall, and give Successes or degrees. */
export function inSuccesses(test: Test, outcome: Outcome): Wording {
  return { verdict: verdictOf(test, outcome), margin: marginOf(test, outcome), bonus: null };
}

/** For dice that are added to a bonus. With no DC the total is the whole verdict. */
export function asTotal(test: Test, outcome: Outcome): Wording {
  const { kept, total, passed, targetNumber } = outcome;
  const thrown = kept.reduce((sum, index) => sum + (test.dice[index] ?? 0), 0);
  return {
    verdict: passed && targetNumber === null ? { key: "Test.total", blanks: { total } } : verdictOf(test, outcome),
    margin: null,
    bonus: kept.length > 0 ? total - thrown : null,
  };
}

function verdictOf(test: Test, { passed, hit, critical }: Outcome): Phrase {
  if (failsAutomatically(test)) return { key: "Test.verdict.automatic" };
  if (passed) return { key: critical ? "Test.verdict.criticalSuccess" : "Test.verdict.success" };
  if (hit) return { key: "Test.verdict.short" };
  return { key: critical ? "Test.verdict.criticalFailure" : "Test.verdict.failure" };
}

function marginOf(test: Test, { hit, successes, failures }: Outcome): Phrase | null {
  const { required } = test;
  if (failsAutomatically(test)) return null;
  if (required > 0 && failures === undefined) return { key: "Test.successesOf", blanks: { successes, required } };
  const count = failures ?? successes;
  return hit || failures
    ? { key: count === 1 ? "Test.successes.one" : "Test.successes.other", blanks: { count } }
    : null;
}
