// Foundry sends a list whole whenever it changes, but of a record only the keys that differ. So a long task stores its
// closed attempts in a record, by their indexes among its sides, and a write does not grow with the number of attempts.

import * as v from "valibot";
import { Side } from "../../rules/cards/state.ts";

export interface StoredSides {
  readonly sides: readonly Side[];
  /** Each is JSON, because Foundry would merge an object with the one that it replaces. */
  readonly closedAttempts?: Readonly<Record<string, string>> | undefined;
}

export const ClosedAttempt = v.pipe(v.string(), v.parseJson(), Side);

/** All of a card's sides, in their order. */
export function allSides({ sides, closedAttempts = {} }: StoredSides): Side[] {
  const all = [...sides];
  // Keys that are whole numbers come in ascending order.
  for (const [index, text] of Object.entries(closedAttempts)) all.splice(Number(index), 0, JSON.parse(text) as Side);
  return all;
}

/** The update that stores these sides. It leaves out the closed attempts that are stored already. */
export function sidesToStore({ sides, closedAttempts: stored = {} }: StoredSides): StoredSides {
  const closed = sides.flatMap((side, index) => (side.closed ? [[index, JSON.stringify(side)] as const] : []));
  return {
    sides: sides.filter((side) => !side.closed),
    closedAttempts: Object.fromEntries(closed.filter(([index, text]) => stored[index] !== text)),
  };
}

export function hasClosedAttempts(state: object): state is StoredSides {
  return "closedAttempts" in state;
}
