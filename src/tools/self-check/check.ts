import type { Scratch } from "./scratch.ts";

export type Findings = Record<string, unknown>;

/** One assumption about Foundry. Its key names it in the language file and in docs/foundry.md. */
export interface Check {
  /** What must be found. Any other finding is only reported, since the system works either way. */
  readonly expected: Findings;
  /** Null if this world has nothing to try it on. */
  readonly observe: (scratch: Scratch) => Promise<Findings | null> | Findings | null;
}

export type Checks = Record<string, Check>;

const PATIENCE_MS = 3000;
const STEP_MS = 20;

/** Whether something that no promise stands for comes true soon. */
export async function soon(isDone: () => unknown): Promise<boolean> {
  for (let waited = 0; waited < PATIENCE_MS && !isDone(); waited += STEP_MS) {
    await new Promise((resolve) => setTimeout(resolve, STEP_MS));
  }
  return Boolean(isDone());
}

export function firstKey(record: object): string {
  return Object.keys(record)[0] ?? "";
}

/** What is wrong with something drawn: nothing in it, a missing translation, or a value that was never there. */
export function flawsIn(name: string, drawn: Element | null): string[] {
  const text = drawn?.textContent.trim() ?? "";
  if (!drawn || text === "") return [`${name}: ∅`];
  const named = [...drawn.querySelectorAll("[aria-label], [data-tooltip-text]")];
  const labels = named.flatMap((each) => [each.getAttribute("aria-label"), each.getAttribute("data-tooltip-text")]);
  const flaws = [text, ...labels].join(" ").match(/(REALMSPIRE|TYPES)\.[\w.]+|\bundefined\b|\bNaN\b|\[object \w+]/g);
  return [...new Set(flaws)].map((flaw) => `${name}: ${flaw}`);
}

/** Draws one thing of many, so that one that throws does not hide the rest. */
export async function flawsOf(name: string, draw: () => Promise<string[]>): Promise<string[]> {
  try {
    return await draw();
  } catch (error) {
    return [`${name}: ${String(error)}`];
  }
}
