import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { resolveHit } from "../../src/rules/combat/hit.ts";
import { paymentFor } from "../../src/rules/creature/payment.ts";
import { realmspire } from "../../src/rules/games/realmspire.ts";
import { applyChange } from "../../src/rules/history/apply-change.ts";
import { restChange } from "../../src/rules/history/change.ts";
import { FRESH_VITALS } from "../../src/rules/history/vitals.ts";
import { creature, payer } from "./creatures.ts";

const SEEDED = { seed: 7, numRuns: 500 };
const vitalsOf = ({ state }) => ({ ...FRESH_VITALS, pools: state.pools, conditions: state.statuses });
const applied = (before, change) => applyChange(before, vitalsOf(before), change);
const after = (before, change) => creature({ ...before.state, pools: applied(before, change).vitals.pools });
const shift = (key, amount) => ({ kind: "shift", pools: { [key]: amount } });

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
        expect(applied(now, shift(key, amount)).result.pools[key] ?? 0).toBe(expected - value);
        now = after(now, shift(key, amount));
        expect(now.pools[key].value).toBe(expected);
        expect((now.state.pools[key] ?? null) === null).toBe(expected === max);
      }
    });
    fc.assert(property, SEEDED);
  });

  it("stay full when a maximum moves, and otherwise keep their value", () => {
    const property = fc.property(anyScores, anyScores, anyKey, anyAmount, (scores, moved, key, amount) => {
      const { pools, state } = after(creature({ scores }), shift(key, amount));
      const { value, max } = creature({ ...state, scores: moved }).pools[key];
      expect(value).toBe(pools[key].value === pools[key].max ? max : Math.min(pools[key].value, max));
    });
    fc.assert(property, SEEDED);
  });

  it("lose from the value shown, not from a higher one that is stored", () => {
    const weakened = creature({ scores: { endurance: 6 }, pools: { health: 22 } });
    expect(applied(weakened, shift("health", -4)).vitals.pools).toEqual({ health: 11 });
    expect(applied(weakened, shift("stamina", -1)).vitals.pools).toEqual({ health: 22, stamina: 2 });
  });
});

describe("rests", () => {
  const tired = creature({ scores: { endurance: 12 }, pools: { stamina: -2, health: 10, mana: 1, luck: 0 } });
  const values = ({ pools }) => [pools.stamina.value, pools.health.value, pools.mana.value, pools.luck.value];

  it("clear Fatigue first", () => {
    expect(values(after(tired, restChange(tired, realmspire.rests.short)))).toEqual([-1, 10, 1, 0]);
    expect(values(after(tired, restChange(tired, realmspire.rests.long)))).toEqual([4, 16, 25, 0]);
  });

  it("leave Luck to the next game session", () => {
    expect(values(after(tired, { kind: "gameSession", number: 1 }))).toEqual([-2, 10, 1, 5]);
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
  const damageChange = (armor, blow) => {
    const protection = { armor: armor?.rating ?? 0, wards: armor?.wards ?? false, guards: [] };
    return {
      kind: "damage" as const,
      amount: resolveHit({ parts: [{ type: "physical", ...blow }] }, protection).taken,
    };
  };
  const strike = (state, armor, blow) => applied(creature(state), damageChange(armor, blow)).result;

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
    expect(applied(down, shift("health", 1)).result.removed).toEqual(["unconscious"]);
  });

  it.each([
    [mail, { amount: 3 }, 0],
    [mail, { amount: 8, ignoreArmor: true }, 8],
    [mail, { amount: 8, magic: true }, 8],
    [{ rating: 5, wards: true }, { amount: 8, magic: true }, 6],
  ])("through %j, %j takes %i", (armor, blow, taken) => {
    expect(damageChange(armor, blow).amount).toBe(taken);
  });
});
