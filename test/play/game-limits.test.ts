import { beforeEach, expect, it } from "vitest";
import { conditions, drawn, pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { spellOf } from "../support/example-abilities.ts";

let brenna, api;
beforeEach(async () => {
  ({ brenna } = await startParty());
  api = game.realmspire;
});

const make = (ruleset) => Actor.create({ name: "Ada", type: "character", system: { ruleset, creating: false } });

it("a rest under load restores only what it gives", async () => {
  const ada = await make("uesrpg");
  await api.setPool(ada, "stamina", 0);
  const [anvil] = await ada.createEmbeddedDocuments("Item", [{ name: "Anvil", type: "gear", system: { bulk: 50 } }]);
  await api.rest(ada, "short");
  await api.rest(ada, "short");
  await anvil.delete();
  expect(pool(ada, "stamina")).toBe(2);
});

it("one who has collapsed from fatigue spends no more Stamina, and the dead neither rest nor move", async () => {
  const ada = await make("uesrpg");
  await api.setPool(ada, "stamina", -4);
  await api.setPool(ada, "actions", 0);
  await expect(api.test(ada, { attribute: "strength", exert: true })).rejects.toThrow(/cannot use/);
  await expect(api.use(ada, "regainAction")).rejects.toThrow(/is down/);
  await api.setPool(ada, "stamina", -5);
  const card = await api.groupAction([ada, brenna], "rest", { kind: "long" });
  expect([pool(ada, "stamina"), card.system.skipped[0].reason]).toEqual([-5, "Ada is dead."]);

  const fallen = await make("unboundTales");
  await fallen.toggleStatusEffect("dead", { active: true });
  await expect(api.move(fallen, "sprint")).rejects.toThrow(/is down/);
});

it("a save against death that was passed is not made again until more damage comes", async () => {
  const ada = await make("unboundTales");
  await api.damage(ada, 57);
  await withDice([9, 9], () => api.save(ada, "survive"));
  await expect(api.save(ada, "survive")).rejects.toThrow(/no save/);
  await api.damage(ada, 1);
  await withDice([1, 1], () => api.save(ada, "survive"));
  expect([...ada.statuses]).toEqual(["dead"]);
});

it("undoing the earlier of two blows takes back the hit points of the later, but no older ones", async () => {
  const ada = await make("unboundTales");
  await api.setPool(ada, "injury", 2);
  const state = () => [pool(ada, "health"), pool(ada, "injury")];
  const [first, second] = [await api.damage(ada, 40), await api.damage(ada, 10)];
  await api.undo(first);
  expect(state()).toEqual([35, 2]);
  await api.undo(second);
  expect(state()).toEqual([45, 2]);
});

it("Incapacitated allows no action, and healing from 0 ends it", async () => {
  const ada = await make("unboundTales");
  await api.damage(ada, 47);
  await withDice([1, 1], () => api.save(ada, "endure"));
  await expect(api.strike(ada)).rejects.toThrow("cannot take actions (Incapacitated)");
  const card = await api.heal(ada, 20);
  expect(card.system.changes[0].removed).toEqual(["incapacitated"]);
});

it("a house rule's rest takes hit points away", async () => {
  const ada = await make("unboundTales");
  await api.damage(ada, 52);
  await api.houseRules.set({ "rests/long/injury": "injury" }, "unboundTales");
  await api.rest(ada, "long");
  expect(pool(ada, "injury")).toBe(0);
});

it("undoing a blow and then the cure of its wound leaves no wound", async () => {
  const ada = await make("uesrpg");
  const blow = await api.damage(ada, 13);
  await api.undo(await api.use(ada, "ignoreWound", { burn: true }));
  expect(conditions(ada)).toEqual(["wounded"]);
  const cure = await api.use(ada, "ignoreWound", { burn: true });
  await api.undo(blow);
  await api.undo(cure);
  expect(conditions(ada)).toEqual([]);
});

it("a spell needs no memorising in a game without that rule", async () => {
  const ada = await make("threeRanks");
  const [zap] = await ada.createEmbeddedDocuments("Item", [
    { name: "Zap", type: "spell", system: { ...spellOf(1), memorised: false } },
  ]);
  expect((await api.useItem(zap)).system.title).toBe("Zap");
});

it("UESRPG's requests speak of degrees, and it has no boons", async () => {
  const ada = await make("uesrpg");
  expect((await drawn(await api.groupTest([ada], { attribute: "strength", required: 2 }))).text).toMatch(
    /Degrees required 2/i,
  );
  const modifiers = [{ label: "Luck", value: "boon" }];
  await expect(api.test(ada, { attribute: "strength", modifiers })).rejects.toThrow(/no use for the option “boon”/);
});

it("a use whose cost a house rule has made a range gains for each point", async () => {
  await api.houseRules.set({ "uses/rush/cost": { min: 1, max: 3 } }, "alteredRealms");
  const ada = await make("alteredRealms");
  await ada.update({ "system.overrides.stamina": 5 });
  expect((await api.use(ada, "rush", { points: 3 })).system.changes[0].distance).toBe(6);
});

it("a reroll that costs more Luck than is left can be burned for", async () => {
  await api.houseRules.set({ "spends/reroll/cost": 2 });
  await api.setPool(brenna, "luck", 1);
  const card = await withDice([19], () => api.test(brenna, { skill: "focus" }));
  await api.spend(card, "reroll", { burn: true });
  expect(card.system.changes[0].scores).toEqual({ luck: -2 });
});

it("a character advances from the lowest level that a house rule has raised", async () => {
  await api.houseRules.set({ levels: { min: 2, max: 5 } }, "unboundTales");
  const ada = await make("unboundTales");
  const choices = {
    attributes: { picks: ["body", "agility"] },
    classFeature: { name: "A" },
    generalFeature: { name: "B" },
    physicalTraining: { picks: ["stamina"] },
    skillTraining: { picks: ["stealth"] },
  };
  for (const [key, options] of Object.entries(choices)) await api.improve(ada, key, { ...options, free: true });
  expect(ada.system.creature.level).toBe(3);
});

it.each([
  ["uesrpg", "onePoolPerRoll", "default"],
  ["uesrpg", "fatigue/levels/4/tests", "ruling"],
  ["uesrpg", "fatigue/levels/5/tests", "ruling"],
  ["uesrpg", "fatigue/levels/3/tests", "site"],
  ["alteredRealms", "creation/scores", "default"],
  ["threeRanks", "training", "default"],
  ["unboundTales", "advancement/notForSale", "default"],
  ["unboundTales", "initiative/ties", "default"],
])("House Rules for %s gives %s the standing %s", async (id, path, standing) => {
  expect((await api.houseRules.list(id)).find((rule) => rule.path === path).standing).toBe(standing);
});
