import { isRecord, isSame } from "../records.ts";

/**
 * How an entry of a book compares with the world.
 * - `new`: the world does not have it.
 * - `changed`: the book differs, and the world still has what an earlier import brought.
 * - `conflict`: both have changed, or the world's did not come from an import, so nothing says which is newer.
 * - `edited`: only the world's has changed.
 * - `blocked`: something of another type has its id.
 */
export const STATES = ["new", "changed", "conflict", "edited", "same", "blocked"] as const;
export type State = (typeof STATES)[number];

/** The fingerprints that one entry has had, oldest first. */
export interface Versions {
  /** As imports brought it. */
  readonly imported: readonly string[];
  /** As an actor's unchanged copy of it would be. */
  readonly copies: readonly string[];
}

export const NO_VERSIONS: Versions = { imported: [], copies: [] };

const VERSIONS_KEPT = 10;

export function stateOf(inBook: string, inWorld: string | undefined, { imported }: Versions): State {
  if (inWorld === undefined) return "new";
  if (inWorld === inBook) return "same";
  if (imported.includes(inWorld)) return "changed";
  return imported.includes(inBook) ? "edited" : "conflict";
}

/** Whether an import takes an entry when the GM says nothing. That never costs the world any work of its own. */
export function isTakenByDefault(state: State): boolean {
  return state === "new" || state === "changed";
}

export function canBeTaken(state: State): boolean {
  return state !== "same" && state !== "blocked";
}

export function withVersions(known: Versions, added: Versions): Versions {
  return { imported: latest(known.imported, added.imported), copies: latest(known.copies, added.copies) };
}

function latest(known: readonly string[], added: readonly string[]): string[] {
  return [...new Set([...known.filter((each) => !added.includes(each)), ...added])].slice(-VERSIONS_KEPT);
}

export interface Difference {
  readonly path: string;
  readonly before: unknown;
  readonly after: unknown;
}

/** The fields in which two documents differ. A list counts as one field. */
export function differencesBetween(before: unknown, after: unknown, path = ""): Difference[] {
  if (!isRecord(before) || !isRecord(after)) return isSame(before, after) ? [] : [{ path, before, after }];
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => differencesBetween(before[key], after[key], path ? `${path}.${key}` : key));
}
