import type { Carry } from "./load.ts";

export interface CursedStack {
  readonly quantity: number;
  readonly carry: Carry;
}

/** Whether a creature would be rid of a cursed piece, or would no longer wear one. It may still split and pack them. */
export function escapesCurse(before: readonly CursedStack[], after: readonly CursedStack[]): boolean {
  const isFewer = (counts: (carry: Carry) => boolean): boolean => {
    const count = (stacks: readonly CursedStack[]): number =>
      stacks.reduce((sum, { carry, quantity }) => sum + (counts(carry) ? quantity : 0), 0);
    return count(after) < count(before);
  };
  return isFewer(() => true) || isFewer((carry) => carry !== "left") || isFewer((carry) => carry === "equipped");
}
