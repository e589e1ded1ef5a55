import { signed } from "../../text/numerals.ts";
import { edgeOf, failsAutomatically, summed, type Mechanic, type Test, type TestSetup } from "../test.ts";
import { asTotal } from "../wording.ts";

const D20 = { count: 1, faces: 20, edgeDice: 1 };

/** Dice and a bonus that must meet a DC. A boon or a bane throws more dice, and keeps the best or the worst. */
export const rollOver: Mechanic = {
  id: "rollOver",
  aim: "over",
  hasEdges: true,
  helpGives: "boon",
  inputs: ["dc", "edge", "difficulty"],
  ratingText: signed,
  breaksTies: false,
  wording: asTotal,
  rating: summed,
  targetNumber: ({ dc }) => dc ?? null,

  counted(modifiers) {
    const edge = edgeOf(modifiers);
    return modifiers.filter(({ value }) => (value !== "boon" && value !== "bane") || value === edge);
  },

  dice(test) {
    const { count, faces, edgeDice } = test.check ?? D20;
    return { count: failsAutomatically(test) ? 0 : count + (edgeOf(test.modifiers) ? edgeDice : 0), faces };
  },

  rejects: (test) => !failsAutomatically(test) && canBeatFloor(test) && thrown(test).total < floorOf(test),

  outcome(test) {
    const targetNumber = test.dc ?? null;
    const { kept, total: rolled } = failsAutomatically(test) ? { kept: [], total: 0 } : thrown(test);
    const total = kept.length === 0 || canBeatFloor(test) ? rolled : floorOf(test);
    const passed = kept.length > 0 && total >= (targetNumber ?? total);
    const successes = Number(passed && targetNumber !== null);
    return { targetNumber, total, kept, hit: passed, passed, successes, critical: null };
  },

  compare(first, second) {
    const [acts, answers] = [first.kept.length > 0, second.kept.length > 0];
    if (!acts && !answers) return null;
    return { lead: Number(acts) - Number(answers) || first.total - second.total, critical: false };
  },
};

function thrown(test: Test): { kept: number[]; total: number } {
  const { dice } = test;
  const order = edgeOf(test.modifiers) === "bane" ? 1 : -1;
  const kept = [...dice.keys()]
    .toSorted((a, b) => order * ((dice[a] ?? 0) - (dice[b] ?? 0)))
    .slice(0, (test.check ?? D20).count);
  return { kept, total: kept.reduce((sum, index) => sum + (dice[index] ?? 0), summed(test)) };
}

function floorOf({ check, modifiers }: TestSetup): number {
  return (modifiers.some(({ value }) => value === "aptitude") ? check?.floor : undefined) ?? -Infinity;
}

function canBeatFloor(test: TestSetup): boolean {
  const { count, faces } = test.check ?? D20;
  return count * faces + summed(test) > floorOf(test);
}
