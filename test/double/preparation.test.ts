import { expect, test } from "vitest";
import { generation, takeErrors } from "../support/world.ts";
import { createHero, effect, startSample } from "./sample-system.ts";

test("the model goes before its document, and items before effects", async () => {
  await startSample();
  const steps = [];
  const trace = (target, method, label) => {
    const original = target.prototype[method];
    target.prototype[method] = function (...args) {
      steps.push([label, ...args].join(" "));
      original.apply(this, args);
    };
  };
  const hero = await createHero({}, { items: [{ name: "Rope", type: "gear" }] });
  for (const step of ["Base", "Derived"]) {
    trace(CONFIG.Actor.dataModels.hero, `prepare${step}Data`, `model${step}`);
    trace(Actor, `prepare${step}Data`, `actor${step}`);
  }
  trace(Item, "prepareDerivedData", "item");
  trace(Actor, "applyActiveEffects", "effects");
  hero.reset();
  expect(steps.join(", ")).toBe(
    generation === 13
      ? "modelBase, actorBase, item, effects, modelDerived, actorDerived"
      : "modelBase, actorBase, item, effects initial, modelDerived, actorDerived, effects final",
  );
});

test("effects change prepared data only, and stack until a reset", async () => {
  await startSample();
  const hero = await createHero({}, { effects: [effect("system.might", "2"), effect("system.lift", "100")] });
  expect([hero.system.lift, hero.toObject().system.might, hero.toObject(false).system.might]).toEqual([24, 10, 12]);
  expect(hero.overrides.system.might).toBe(12);
  hero.prepareData();
  expect(hero.system.might).toBe(14);
  hero.reset();
  expect(hero.system.might).toBe(12);
});

test("an item's effect applies from the item, in order of priority", async () => {
  await startSample();
  const effects = [
    effect("system.might", "1"),
    effect("system.might", "2", 1),
    effect("system.might", "9", 2, { transfer: false }),
  ];
  const hero = await createHero({}, { items: [{ name: "Belt", type: "gear", effects }] });
  expect([hero.system.might, hero.effects.size, hero.appliedEffects.length]).toEqual([21, 0, 2]);
  await hero.appliedEffects[1].update({ disabled: true });
  expect(hero.system.might).toBe(11);
});

test("a missing key in a record becomes a string on 13, and a custom change does nothing", async () => {
  await startSample();
  const hero = await createHero(
    {},
    { effects: [effect("system.pools.mana.max", "2"), effect("system.might", "5", 0)] },
  );
  expect([hero.system.pools.mana.max, hero.system.might]).toEqual([generation === 13 ? "2" : 2, 10]);
});

test("each generation has its own shape of effect, and only 14 validates the result", async () => {
  await startSample();
  const hero = await createHero(
    {},
    { effects: [effect("system.level", "50", 2, { duration: { rounds: 2, seconds: 12 } })] },
  );
  const [charm] = hero.effects;
  expect(hero.system.level).toBe(generation === 13 ? 51 : 1);
  if (generation === 13) return expect(charm.changes[0]).toMatchObject({ mode: 2, value: "50" });
  expect(charm.system.changes[0]).toMatchObject({ type: "add", value: 50, phase: "initial" });
  expect(charm.duration).toMatchObject({ value: 12, units: "seconds" });
  expect(() => charm.changes).toThrow("deprecated");
});

test("skipping super.prepareBaseData breaks effects on 14 only", async () => {
  await startSample({
    init: () =>
      (CONFIG.Actor.documentClass = class extends Actor {
        prepareBaseData() {}
      }),
  });
  (await createHero()).reset();
  expect(takeErrors().length).toBe(generation === 14 ? 1 : 0);
});

test("an error or a write in preparation, or an error in a hook, is reported", async () => {
  const { settle } = await startSample();
  const hero = await createHero();
  let attempt;
  CONFIG.Actor.dataModels.hero.prototype.prepareDerivedData = () => {
    attempt = hero.update({ name: "Bo" });
    throw new Error("Half prepared");
  };
  hero.reset();
  await expect(attempt).rejects.toThrow("during data preparation");
  await expect(settle()).rejects.toThrow("Half prepared");
  Hooks.on("sample", async () => Promise.reject(new Error("Late")));
  Hooks.callAll("sample");
  await expect(settle()).rejects.toThrow("Late");
});

test("translations arrive at i18nInit, and documents are prepared before ready", async () => {
  const { world } = await startSample();
  await createHero();
  const seen = [];
  const note = (hook) =>
    seen.push([
      hook,
      game.i18n.format("SAMPLE.Hello", { name: "A" }),
      game.actors?.contents[0].system.lift,
      game.ready,
    ]);
  const init = () => {
    note("init");
    for (const hook of ["i18nInit", "setup", "ready"]) Hooks.once(hook, () => note(hook));
  };
  await startSample({ world, init });
  expect(seen).toEqual([
    ["init", "SAMPLE.Hello", undefined, false],
    ["i18nInit", "Hello, A", undefined, false],
    ["setup", "Hello, A", 20, false],
    ["ready", "Hello, A", 20, true],
  ]);
});

test("toggleStatusEffect says what it did", async () => {
  await startSample();
  const hero = await createHero();
  expect(await hero.toggleStatusEffect("dead", { active: false })).toBeUndefined();
  expect(await hero.toggleStatusEffect("dead")).toBeInstanceOf(ActiveEffect);
  expect([await hero.toggleStatusEffect("dead", { active: true }), hero.statuses.has("dead")]).toEqual([true, true]);
  expect([await hero.toggleStatusEffect("dead"), hero.statuses.has("dead")]).toEqual([false, false]);
  await expect(hero.toggleStatusEffect("smug")).rejects.toThrow("smug");
});
