// Each piece of a stack has its own uses, and the stack stores only how many are spent in all. Pieces that leave take
// their share of those with them. So no use is lost or gained, and no part has more spent than its pieces can have.
import { mapValues, own } from "../records.ts";

/** The uses that are spent over a whole stack, by ability id. */
export type UsesSpent = Readonly<Record<string, number>>;

interface Stack {
  readonly quantity: number;
  readonly usesSpent: UsesSpent;
}

/** The spent uses of some pieces that are taken from a stack, or copied from it. They are its fresher pieces. */
export function spentBy(pieces: number, { quantity, usesSpent }: Stack): UsesSpent {
  return mapValues(usesSpent, (spent) => (quantity === 0 ? 0 : Math.floor((spent * pieces) / quantity)));
}

/** The spent uses that stay behind when `spentBy` has taken some pieces away. */
export function spentWithout(pieces: number, stack: Stack): UsesSpent {
  const taken = spentBy(pieces, stack);
  return mapValues(stack.usesSpent, (spent, id) => spent - (taken[id] ?? 0));
}

/** The spent uses of a stack whose quantity is changed. New pieces are fresh, and the most used ones are thrown away first. */
export function spentAtQuantity(quantity: number, stack: Stack): UsesSpent {
  return spentBy(Math.min(quantity, stack.quantity), stack);
}

export function spentTogether(a: UsesSpent, b: UsesSpent): UsesSpent {
  return { ...a, ...mapValues(b, (spent, id) => spent + (own(a, id) ?? 0)) };
}

/** How many uses are spent in some stacks, of all abilities together. */
export function countSpent(stacks: readonly Stack[]): number {
  return stacks.flatMap(({ usesSpent }) => Object.values(usesSpent)).reduce((sum, spent) => sum + spent, 0);
}
