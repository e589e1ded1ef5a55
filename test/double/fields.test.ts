import { beforeEach, expect, test } from "vitest";
import { generation, takeErrors } from "../support/world.ts";
import { createHero, manifest, startSample } from "./sample-system.ts";
import { World } from "./server.ts";

let world;
beforeEach(async () => ({ world } = await startSample()));

test.each([
  ["level", 99, 20],
  ["level", 2.6, 3],
  ["might", "18", 18],
  ["age", null, null],
  ["title", "  Sir ", "Sir"],
  ["unknown", 1, undefined],
])("%s given %o is stored as %o", async (key, given, stored) => {
  const hero = await createHero();
  await hero.update({ [`system.${key}`]: given });
  expect(world.snapshot().documents.Actor[0].system[key]).toBe(stored);
  expect(hero.system[key]).toBe(stored);
});

test.each([
  ["might", "much"],
  ["might", null],
  ["size", 0],
  ["side", ""],
  ["side", "other"],
])("%s given %o is refused, with the rest of the update", async (key, given) => {
  const hero = await createHero();
  expect(await hero.update({ name: "Bo", [`system.${key}`]: given })).toBeUndefined();
  expect(takeErrors()).toEqual([expect.objectContaining({ message: expect.stringContaining(key) })]);
  expect(hero.name).toBe("Ana");
});

test("an array is replaced whole, and a set is stored as an array", async () => {
  const hero = await createHero({ debts: [{ to: "Bo", sum: 5 }], tags: ["a"] });
  await hero.update({ "system.debts.0.sum": 6 });
  expect(hero.system.debts).toEqual([{ to: "", sum: 6 }]);
  expect([hero.system.tags, hero.toObject().system.tags]).toEqual([new Set(["a"]), ["a"]]);
});

test("only Foundry 14 finds a field inside a keyed record", async () => {
  const { schema } = (await createHero()).system;
  expect(schema.getField("pools.health.value") !== undefined).toBe(generation === 14);
});

test("a key is deleted in each generation's own notation", async () => {
  const hero = await createHero({ pools: { health: {}, mana: {} } });
  const old = { "system.pools.-=mana": null };
  if (generation === 14) await expect(hero.update(old)).rejects.toThrow("deprecated");
  await hero.update(generation === 14 ? { "system.pools.mana": _del } : old);
  expect(hero.system.pools).toEqual({ health: { value: 0, max: 10 } });
  await hero.setFlag("sample", "a.b", 1);
  await hero.update(generation === 13 ? { "flags.sample.a.-=b": null } : { "flags.sample.a.b": _del });
  expect(hero.flags).toEqual({ sample: { a: {} } });
});

test("migrateData runs on deltas too", async () => {
  const hero = await createHero({ strength: 12 });
  expect(hero.system.might).toBe(12);
  await hero.update({ "system.strength": 14 });
  expect(hero.system.might).toBe(14);
});

test("construction is strict, and loading is lenient and in memory only", async () => {
  const items = [{ _id: "a".repeat(16), name: "Lost", type: "gone" }];
  const source = { _id: "b".repeat(16), name: "Ana", type: "hero", system: { might: "much", level: 4 } };
  expect(() => new Actor(source)).toThrow("might");
  const snapshot = { documents: { Actor: [{ ...source, items }] }, settings: {} };
  ({ world } = await startSample({ world: new World({ manifest, generation, snapshot }) }));
  const hero = game.actors.getName("Ana");
  expect([hero.system.might, hero.system.level, hero.items.size]).toEqual([10, 4, 0]);
  expect(world.snapshot().documents.Actor[0].system.might).toBe("much");
});

test("a clone is prepared, and leaves its original alone", async () => {
  const hero = await createHero();
  const copy = hero.clone({ "system.might": 3 });
  expect([copy.id, copy.system.lift, hero.system.lift]).toEqual([null, 6, 20]);
});

test("what is not modelled throws", async () => {
  const hero = await createHero();
  for (const read of [
    () => game.playlists,
    () => foundry.utils.duplicate,
    () => CONFIG.Actor.nope,
    () => hero.inCombat,
  ]) {
    expect(read).toThrow("not modelled");
  }
  if (generation === 14) expect(() => CONST.DICE_ROLL_MODES).toThrow("deprecated");
  else expect(() => foundry.data.operators).toThrow("not modelled");
});
