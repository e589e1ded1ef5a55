import fc from "fast-check";
import { expect, test } from "vitest";
import { spentAtQuantity, spentBy, spentWithout } from "../../src/rules/inventory/stack-uses.ts";

test("a split keeps every use, and a smaller quantity never has more uses left", () => {
  const small = fc.integer({ min: 1, max: 9 });
  const property = fc.property(small, small, small, fc.nat(), (taken, kept, usesEach, seed) => {
    const quantity = taken + kept;
    const stack = { quantity, usesSpent: { a: seed % (usesEach * quantity + 1) } };
    const left = (pieces, { a }) => pieces * usesEach - a;
    const parts = [left(taken, spentBy(taken, stack)), left(kept, spentWithout(taken, stack))];
    expect(parts[0] + parts[1]).toBe(left(quantity, stack.usesSpent));
    expect(Math.min(...parts)).toBeGreaterThanOrEqual(0);
    expect(left(kept, spentAtQuantity(kept, stack))).toBeLessThanOrEqual(left(quantity, stack.usesSpent));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
