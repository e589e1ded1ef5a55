import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planAlteration, reversal } from "../../src/rules/creature/alteration.ts";
import { harmFrom } from "../../src/rules/combat/damage.ts";
import { realmspire } from "../../src/rules/games/realmspire.ts";
import { paymentFor } from "../../src/rules/creature/payment.ts";
import { refilling, resting } from "../../src/rules/creature/recovery.ts";
import { creature, payer } from "./creatures.ts";

const SEEDED = { seed: 7, numRuns: 500 };
const after = (before, alteration) =>
  creature({ ...before.state, pools: { ...before.state.pools, ...planAlteration(before, alteration).stored } });

const anyKey = fc.constantFrom("health", "stamina", "mana", "luck");
const anyScore = fc.integer({ min: 1, max: 30 });
const anyScores = fc.record({ endurance: anyScore, intellect: anyScore, luck: anyScore });
const anyAmount = fc.integer({ min: -60, max: 60 });

describe("pools", () => {
  it("stay between their ends, and report what really changed", () => {
    const property = fc.property(anyScores, fc.array(fc.tuple(anyKey, anyAmount)), (scores, shifts) => {
      let now = creature({ scores });
      for (const [key, amount] of shifts) {
        const { value, max } = now.pools[key];
        const expected = Math.min(Math.max(value + amount, key === "stamina" ? -5 : 0), max);
        expect(planAlteration(now, { shift: { [key]: amount } }).change.pools[key] ?? 0).toBe(expected - value);
        now = after(now, { shift: { [key]: amount } });
        expect(now.pools[key].value).toBe(expected);
        expect((now.state.pools[key] ?? null) === null).toBe(expected === max);
      }
    });
    fc.assert(property, SEEDED);
  });

  it("stay full when a maximum moves, and otherwise keep their value", () => {
    const property = fc.property(anyScores, anyScores, anyKey, anyAmount, (scores, moved, key, amount) => {
      const { pools, state } = after(creature({ scores }), { shift: { [key]: amount } });
      const { value, max } = creature({ ...state, scores: moved }).pools[key];
      expect(value).toBe(pools[key].value === pools[key].max ? max : Math.min(pools[key].value, max));
    });
    fc.assert(property, SEEDED);
  });

  it("come back when a change is reversed", () => {
    const property = fc.property(anyScores, anyKey, anyAmount, anyAmount, (scores, key, first, second) => {
      const before = after(creature({ scores }), { shift: { [key]: first } });
      const alteration = { shift: { [key]: second } };
      const undone = after(after(before, alteration), reversal(planAlteration(before, alteration).change));
      expect(undone.pools).toEqual(before.pools);
    });
    fc.assert(property, SEEDED);
  });

  it("lose from the value shown, not from a higher one that is stored", () => {
    const weakened = creature({ scores: { endurance: 6 }, pools: { health: 22 } });
    expect(planAlteration(weakened, { shift: { health: -4 } }).stored).toEqual({ health: 11 });
    expect(planAlteration(weakened, { shift: { stamina: -1 } }).stored).toEqual({ stamina: 2 });
  });
});

describe("rests", () => {
  const tired = creature({ scores: { endurance: 12 }, pools: { stamina: -2, health: 10, mana: 1, luck: 0 } });
  const values = ({ pools }) => [pools.stamina.value, pools.health.value, pools.mana.value, pools.luck.value];

  it("clear Fatigue first", () => {
    expect(values(after(tired, resting(tired, realmspire.rests.short)))).toEqual([-1, 10, 1, 0]);
    expect(values(after(tired, resting(tired, realmspire.rests.long)))).toEqual([4, 16, 25, 0]);
  });

  it("leave Luck to the next game session", () => {
    expect(values(after(tired, refilling(tired, "gameSession")))).toEqual([-2, 10, 1, 5]);
  });
});

describe("paying", () => {
  it.each([
    [{ pools: { stamina: -4 } }, "stamina", 1, { burns: null }],
    [{ pools: { stamina: -5 } }, "stamina", 1, null],
    [{ pools: { stamina: -3 } }, "stamina", 3, null],
    [{ pools: { luck: 1 } }, "luck", 1, { burns: null }],
    [{ pools: { luck: 1 } }, "luck", 2, null],
    [{ pools: { luck: 0 }, scores: { luck: 3 } }, "luck", 2, { burns: "luck" }],
    [{ pools: { luck: 0 }, scores: { luck: 3 } }, "luck", 3, null],
  ])("with %j, %s %i", (state, pool, cost, expected) => {
    expect(paymentFor(payer(state), pool, cost)).toEqual(expected && { pool, cost, ...expected });
  });
});

describe("damage", () => {
  const mail = { rating: 5, wards: false };
  const strike = (state, armor, blow) =>
    planAlteration(creature(state), harmFrom(creature(state), armor, blow).alteration).change;

  it("wounds only above the threshold, after armor", () => {
    expect(strike({}, mail, { amount: 20 })).toMatchObject({ pools: { health: -15 }, added: [] });
    expect(strike({}, mail, { amount: 21 })).toMatchObject({ pools: { health: -16 }, added: ["wounded"] });
  });

  it("stops at 0 Health, which is Unconscious until healed", () => {
    expect(strike({ pools: { health: 3 } }, null, { amount: 10 })).toMatchObject({
      pools: { health: -3 },
      added: ["unconscious"],
    });
    const down = creature({ pools: { health: 0 }, statuses: ["unconscious"] });
    expect(planAlteration(down, { shift: { health: 1 } }).change.removed).toEqual(["unconscious"]);
  });

  it.each([
    [mail, { amount: 3 }, 0],
    [mail, { amount: 8, ignoreArmor: true }, 8],
    [mail, { amount: 8, magic: true }, 8],
    [{ rating: 5, wards: true }, { amount: 8, magic: true }, 6],
  ])("through %j, %j takes %i", (armor, blow, taken) => {
    expect(harmFrom(creature(), armor, blow).taken).toBe(taken);
  });
});
