import { isNewer } from "../../data/format.ts";
import { t } from "../../i18n.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { Check, Checks, Findings } from "./check.ts";
import { CHAT_CHECKS } from "./checks/chat.ts";
import { COMBAT_CHECKS } from "./checks/combat.ts";
import { DOCUMENT_CHECKS } from "./checks/documents.ts";
import { DRAWING_CHECKS } from "./checks/drawing.ts";
import { EFFECT_CHECKS } from "./checks/effects.ts";
import { MAP_CHECKS } from "./checks/map.ts";
import { PACKAGE_CHECKS } from "./checks/package.ts";
import { TIME_CHECKS } from "./checks/time.ts";
import { WINDOW_CHECKS } from "./checks/windows.ts";
import { leftovers } from "./leftovers.ts";
import { removeLeftovers, Scratch } from "./scratch.ts";

const CHECK_TIMEOUT_MS = 60_000;

export const CHECKS: Checks = {
  ...PACKAGE_CHECKS,
  ...DOCUMENT_CHECKS,
  ...EFFECT_CHECKS,
  ...CHAT_CHECKS,
  ...COMBAT_CHECKS,
  ...MAP_CHECKS,
  ...TIME_CHECKS,
  ...WINDOW_CHECKS,
  ...DRAWING_CHECKS,
  // The last, since it looks at what the others have left.
  cleanUp: { expected: { left: 0 }, observe: () => ({ left: leftovers().length }) },
};

export interface Result {
  readonly key: string;
  readonly verdict: "passed" | "failed" | "skipped";
  readonly details: string[];
}

/** Runs the checks one by one, and removes each one's documents before the next, whatever became of it. */
export async function* runChecks(checks: Checks = CHECKS): AsyncGenerator<Result> {
  if (!game.user.isGM) throw new Refusal("gmOnly");
  if (isNewer()) throw new Refusal("newerFormat");
  await removeLeftovers();
  for (const [key, check] of Object.entries(checks)) {
    const scratch = new Scratch();
    const result = await inTime(async () => check.observe(scratch)).then(
      (found) => judge(check, found),
      (error: unknown) => ({ verdict: "failed" as const, details: [String(error)] }),
    );
    await inTime(() => scratch.clear()).catch(console.warn);
    await removeLeftovers();
    yield { key, ...result };
  }
}

function judge({ expected }: Check, found: Findings | null): Omit<Result, "key"> {
  if (!found) return { verdict: "skipped", details: [] };
  const text = (value: unknown): string => JSON.stringify(value) ?? "undefined";
  const mismatches = Object.keys(expected)
    .filter((name) => text(found[name]) !== text(expected[name]))
    .map((name) => t("SelfCheck.mismatch", { name, expected: text(expected[name]), found: text(found[name]) }));
  const notes = Object.keys(found)
    .filter((name) => !(name in expected))
    .map((name) => `${name}: ${text(found[name])}`);
  return { verdict: mismatches.length > 0 ? "failed" : "passed", details: [...mismatches, ...notes] };
}

function inTime<Value>(task: () => Promise<Value>): Promise<Value> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(t("SelfCheck.timedOut"))), CHECK_TIMEOUT_MS);
  });
  return Promise.race([task(), late]).finally(() => clearTimeout(timer));
}
