import type { LoadRule } from "../games/ruleset.ts";
import { factorOf, weigh, type Burden, type Carry, type Placement } from "./load.ts";

/** How deep containers may nest. */
export const DEPTH_LIMIT = 6;

/** How many items one drop may copy, contents included. */
export const COPY_LIMIT = 500;

type Placements = ReadonlyMap<string, Placement>;

export type PackingProblem =
  | { readonly kind: "cycle" | "tooDeep" }
  | { readonly kind: "full"; readonly container: string; readonly capacity: number; readonly filled: number };

/** The containers around an item, innermost first. */
export function containersAround(placements: Placements, id: string): string[] {
  const around: string[] = [];
  for (let parent = placements.get(id)?.parent; parent; parent = placements.get(parent)?.parent) around.push(parent);
  return around;
}

/** The Bulk inside each container that holds anything, at any depth, whether or not it is left behind. */
export function fillings(rule: LoadRule, items: readonly Burden[], placements: Placements): Map<string, number> {
  const hundredths = new Map<string, number>();
  for (const item of items) {
    const own = Math.round(item.bulk * 100 * item.quantity * factorOf(rule, item, false));
    for (const id of containersAround(placements, item.id)) hundredths.set(id, (hundredths.get(id) ?? 0) + own);
  }
  return new Map([...hundredths].map(([id, sum]) => [id, sum / 100]));
}

/** What a change would make worse. Stored data that is already past a limit may stay so, and may be eased. */
export function packingProblem(
  rule: LoadRule,
  before: readonly Burden[],
  after: readonly Burden[],
): PackingProblem | null {
  const was = weigh(rule, before).placements;
  const now = weigh(rule, after).placements;
  const stored = new Map(before.map(({ id, container }) => [id, container]));
  for (const { id, container } of after) {
    const isMoved = container !== null && container !== stored.get(id);
    if (isMoved && [container, ...containersAround(was, container)].includes(id)) return { kind: "cycle" };
  }
  for (const { id } of after) {
    const depth = containersAround(now, id).length;
    if (depth > DEPTH_LIMIT && depth > containersAround(was, id).length) return { kind: "tooDeep" };
  }
  const held = fillings(rule, before, was);
  const holds = fillings(rule, after, now);
  const capacities = new Map(before.map(({ id, capacity }) => [id, capacity]));
  for (const { id, capacity } of after) {
    const filled = holds.get(id) ?? 0;
    if (capacity === null || !was.has(id) || filled <= capacity) continue;
    if (filled > (held.get(id) ?? 0) || capacity < (capacities.get(id) ?? Infinity)) {
      return { kind: "full", container: id, capacity, filled };
    }
  }
  return null;
}

export const LOOSE: Place = { container: null, carry: "carried" };

/** Where an item is on its actor. What is packed is stored as carried. */
export interface Place {
  readonly container: string | null;
  readonly carry: Carry;
}
