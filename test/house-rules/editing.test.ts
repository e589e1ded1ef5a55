import { beforeEach, describe, expect, it, vi } from "vitest";
import { withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { startWorld } from "../support/world.ts";

let world, settle, brenna, goblin, twin, house;
beforeEach(async () => {
  ({ world, settle, brenna, goblin, twin } = await startParty());
  house = game.realmspire.houseRules;
});

const HEALTH = "pools/health/formula";
const stored = () => game.settings.get("realmspire", "houseRules").games;
const store = (games, houseRules = 1) => game.settings.set("realmspire", "houseRules", { houseRules, games });
const maxima = () => [brenna, goblin, twin].map(({ system }) => system.pools.health.max);

async function warnings() {
  await settle();
  await vi.dynamicImportSettled();
  await settle();
  return (await import("../double/applications/notifications.ts")).notices.map(({ message }) => message);
}

describe("a change", () => {
  it("reaches linked and unlinked actors at once, writes to none, and is stored as a difference", async () => {
    const sources = JSON.stringify([brenna, goblin]);
    await house.set({ [HEALTH]: "6x end", "pools/mana/formula": "5 × int", "initiative/dice": "D6" });
    expect([maxima(), stored()]).toEqual([[36, 18, 18], { realmspire: { [HEALTH]: "6 * END" } }]);
    await house.reset([HEALTH]);
    expect([maxima(), stored(), JSON.stringify([brenna, goblin])]).toEqual([[30, 15, 15], {}, sources]);
  });

  it("brings the token icons along", async () => {
    await game.realmspire.setPool(goblin, "health", 10);
    await house.set({ "conditions/bloodied/healthShare": 0.75 });
    await settle();
    expect([goblin, twin].map(({ statuses }) => statuses.has("derived-bloodied"))).toEqual([true, false]);
  });

  it("is explained as a house rule, and no longer as our default", async () => {
    const { explainNumber } = await import("../../src/apps/explain.ts");
    const last = () => explainNumber(brenna, "stat", "woundThreshold").split("\n").at(-1);
    expect(last()).toBe("Our default, not an official rule.");
    await house.set({ "stats/woundThreshold/formula": "2 * END" });
    expect(last()).toBe("A house rule.");
  });

  it.each([
    ["5 * (END", "not a formula"],
    ["5 * ENDD", "“ENDD” is not a known name"],
    ["health + 1", "depends on itself: Health → Health"],
    ["END / (STR - 5)", "divides by zero"],
    ["9999999", "beyond 999999"],
    ["1+".repeat(200), "at most 200 characters"],
    [null, "wrong kind of value"],
  ])("(%#) is refused, and so is all that came with it", async (typed, cause) => {
    await house.set({ [HEALTH]: "6 * END" });
    await expect(house.set({ "creation/points": 90, [HEALTH]: typed })).rejects.toThrow(cause);
    expect([maxima(), stored()]).toEqual([[36, 18, 18], { realmspire: { [HEALTH]: "6 * END" } }]);
  });

  it("is refused to a player, and reported when it was not saved", async () => {
    world.failNext(({ documentName }) => documentName === "Setting", "undefined");
    await expect(house.set({ [HEALTH]: "1" })).rejects.toThrow(/save/);
    await startWorld({ world, user: "player1" });
    await expect(game.realmspire.houseRules.set({ [HEALTH]: "1" })).rejects.toThrow("Only a GM");
    expect(stored()).toEqual({});
  });
});

describe("skills", () => {
  it("keep their ranks while removed", async () => {
    const { rank } = brenna.system.skills.athletics;
    expect(rank).toBeGreaterThan(0);
    await house.set({ "skills/athletics": { removed: true } });
    await brenna.update({ name: "Bren" });
    expect(brenna.system.skills.athletics).toBeUndefined();
    await house.reset(["skills/athletics"]);
    expect(brenna.system.skills.athletics.rank).toBe(rank);
  });

  it("can be added and renamed, but not to a name that is taken", async () => {
    await house.set({ "skills/riding": { name: " Riding ", attributes: ["luck"] }, "skills/focus": { name: "Grit" } });
    await brenna.update({ "system.skills.riding.rank": 2 });
    const card = await withDice([3], () => game.realmspire.test(brenna, { skill: "riding" }));
    expect(card.system.roll.targetNumber).toBe(8 + 4);
    expect(["riding", "focus"].map((key) => brenna.system.skillLabel(key))).toEqual(["Riding", "Grit"]);
    await expect(house.set({ "skills/nature": { name: "grit" } })).rejects.toThrow("already called");
  });
});

describe("a rule that does not hold", () => {
  it("gives way to the default, tells the GM, and outlives the next save", async () => {
    const stale = { [HEALTH]: "5 * VIG", "gone/rule": 3 };
    await store({ realmspire: { ...stale, "pools/actions/formula": "4" }, sixthGame: { a: 1 } });
    await vi.dynamicImportSettled();
    ({ settle } = await startWorld({ world }));
    const { pools } = game.actors.get(brenna.id).system;
    expect([pools.health.max, pools.actions.max]).toEqual([30, 4]);
    expect(await warnings()).toEqual([expect.stringMatching(/“Health”.*“VIG”/), expect.stringMatching(/no such rule/)]);
    await game.realmspire.houseRules.reset(["pools/actions/formula"]);
    expect(stored()).toEqual({ realmspire: stale, sixthGame: { a: 1 } });
    await vi.dynamicImportSettled();
    ({ settle } = await startWorld({ world, user: "player1" }));
    expect(await warnings()).toEqual([]);
  });

  it("for one actor gives that actor the default, and tells the GM once", async () => {
    await house.set({ [HEALTH]: "60 / (END - 3)" });
    await brenna.update({ "system.attributes.endurance.score": 14 });
    await goblin.update({ "system.money": 3 });
    expect(maxima()).toEqual([15, 15, 15]);
    await goblin.update({ "system.attributes.endurance.score": 8 });
    expect(maxima()).toEqual([15, 60, 15]);
    const told = (await warnings()).filter((text) => text.includes(`for ${goblin.name},`));
    expect(told).toEqual([expect.stringMatching(/“Health” fails.*divides by zero/)]);
  });

  it("in a later format is never saved over", async () => {
    await store({ realmspire: { [HEALTH]: "1" } }, 2);
    expect([maxima(), await warnings()]).toEqual([[30, 15, 15], [expect.stringContaining("cannot read")]]);
    await expect(house.set({ [HEALTH]: "2" })).rejects.toThrow("cannot read");
  });
});

it("words every rule of every game, and each control reads back what it shows", async () => {
  const { GAMES } = await import("../../src/rules/games/index.ts");
  const { placesOf } = await import("../../src/rules/house-rules/slots.ts");
  const { NEWCOMER } = await import("../../src/rules/house-rules/sample.ts");
  const { entriesOf } = await import("../../src/tools/house-rules/listing.ts");
  const { loadEquipment } = await import("../../src/tools/house-rules/edit.ts");
  const { editorFor } = await import("../../src/tools/house-rules/editors.ts");
  const { sampleFor } = await import("../../src/tools/house-rules/examples.ts");
  const { ruleView, tryOut } = await import("../../src/tools/house-rules/rule-view.ts");
  const equipment = await loadEquipment();
  for (const shipped of Object.values(GAMES)) {
    const sample = sampleFor({ game: shipped, ruleset: shipped, equipment }, NEWCOMER);
    const entries = entriesOf(shipped);
    expect(entries.map(({ path }) => path)).toEqual([...placesOf(shipped).keys()]);
    expect(new Set(entries.map(({ title }) => title)).size).toBe(entries.length);
    for (const entry of entries) {
      const shown = JSON.stringify([entry.heading, ruleView(entry, undefined, sample)]);
      expect(shown).not.toMatch(/REALMSPIRE|undefined|NaN|{\w+}/);
      const lines = editorFor(entry, sample).write(entry.value);
      expect(tryOut(entry, { lines }, sample).value, `${shipped.id} ${entry.path}`).toEqual(entry.shipped);
    }
  }
});

it.each([
  ["100,200,300", [100, 200, 300]],
  ["800, 1,200,", [800, 1200]],
  ["+5; −5", [5, -5]],
])("reads the list %s", async (typed, numbers) => {
  expect((await import("../../src/tools/house-rules/cells.ts")).numbersIn(typed)).toEqual(numbers);
});

describe("a rule that could do nothing", () => {
  it.each([
    ["uesrpg", { "spends/exertion/value": "boon" }],
    ["uesrpg", { "conditions/wounded/tests": [{ value: "bane" }] }],
    ["realmspire", { "spends/exertion/value": "fail" }],
    ["unboundTales", { "creation/scores": { min: 7, max: 10 } }],
  ])("is refused in %s: %j", async (id, rules) => {
    await expect(house.set(rules, id)).rejects.toThrow(/number from/);
    expect(stored()).toEqual({});
  });
});

it("takes another number of ranks where ours are a default, and keeps ranks above it", async () => {
  const system = { ruleset: "alteredRealms", skills: { athletics: { rank: 4 } } };
  const actor = await Actor.create({ name: "Ada", type: "npc", system });
  expect(actor.system.skills.athletics.rank).toBe(3);
  await house.set({ training: [0, 1, 2, 3, 5] }, "alteredRealms");
  expect(actor.system.skills.athletics.rank).toBe(4);
  await expect(house.set({ training: [0, 2] }, "realmspire")).rejects.toThrow("6");
});
