import { beforeEach, expect, it } from "vitest";
import { startWorld } from "../support/world.ts";

const ORK = "Ork\nSTR 14, END 12, AGI 9, PER 8, INT 6, WLP 9, CHA 5, LCK 4";

let ada;
beforeEach(async () => {
  await startWorld();
  ada = await Actor.create({ name: "Ada", type: "character", system: { skills: { athletics: { rank: 2 } } } });
});

const stock = async (pack, name) =>
  (await game.packs.get(`realmspire.${pack}`).getDocuments()).find((item) => item.name === name);

/** Babele changes a name in the data that a compendium's document is built from. */
const translate = async (pack, name, translated) => (await stock(pack, name)).updateSource({ name: translated });

async function obstacleTo(perk) {
  const { learnerOf, perkOf } = await import("../../src/data/actor/learner.ts");
  const { offerFor } = await import("../../src/rules/advancement/advancement.ts");
  const learner = learnerOf(ada, ada.system.creature.ruleset.advancement);
  const { obstacle } = offerFor(learner, { kind: "perk", perk: perkOf(perk) });
  return obstacle === "needsPerk" || obstacle === "taken" ? obstacle : null;
}

const learn = async (item, changes = {}) =>
  (await ada.createEmbeddedDocuments("Item", [foundry.utils.mergeObject(item.toObject(), changes)]))[0];

it("knows a renamed perk, as a requirement and as one that is taken", async () => {
  const [sprint, charge] = [await stock("perks", "Sprint"), await stock("perks", "Charge")];
  expect(await obstacleTo(charge)).toBe("needsPerk");
  await learn(sprint, { name: "Рывок" });
  expect([await obstacleTo(charge), await obstacleTo(sprint)]).toEqual([null, "taken"]);
});

it("keeps a requirement on a GM's own perk through its renaming", async () => {
  const leap = await Item.create({ name: "Big Leap", type: "perk" });
  const vault = await Item.create({ name: "Vault", type: "perk", system: { requires: { perk: "big leap" } } });
  await leap.update({ name: "Bound" });
  await vault.update({ name: "Pole Vault" });
  expect([leap.system.identifier, vault.system.identifier]).toEqual(["big-leap", ""]);
  await learn(leap);
  expect(await obstacleTo(vault)).toBeNull();
});

it("reads a perk of format 1 as that release did", async () => {
  const old = (name, system) => new Item.implementation({ name, type: "perk", system: { format: 1, ...system } });
  const sprint = await stock("perks", "Sprint");
  // The GM made it from a copy of Sprint.
  await learn(old("Leap", { identifier: "sprint" }));
  expect(await obstacleTo(sprint)).toBeNull();
  expect(await obstacleTo(old("LEAP"))).toBe("taken");
  expect(await obstacleTo(old("Vault", { requires: { perk: "Leap" } }))).toBeNull();
  expect(await obstacleTo(old("Vault", { requires: { perk: "Climb" } }))).toBe("needsPerk");
});

it("makes a duplicate in the sidebar an item of its own", async () => {
  const sprint = await Item.create((await stock("perks", "Sprint")).toObject());
  const copy = await Item.create({
    ...sprint.toObject(),
    name: "Sprint (Copy)",
    _stats: { duplicateSource: sprint.uuid },
  });
  expect([sprint.system.identifier, copy.system.identifier]).toEqual(["sprint", ""]);
});

it("finds pasted gear in a translated compendium, by either name", async () => {
  await translate("equipment", "Spear", "Копьё");
  await translate("equipment", "Chain Shirt", "Кольчуга");
  const { actors, problems } = await game.realmspire.readStatBlocks(
    `${ORK}\nGear: Spear, копьё, 2 chain shirts, Копье`,
  );
  expect(actors[0].items.map(({ name }) => name)).toEqual(["Копьё", "Копьё", "Кольчуга"]);
  expect(problems).toMatchObject([{ message: expect.stringContaining("“Копье” matches no item") }]);
});

it("shoots ammunition that has been renamed, and never another word", async () => {
  const { ammunitionFor } = await import("../../src/play/actions/weapons.ts");
  const [bow, sling, stones] = await ada.createEmbeddedDocuments("Item", [
    (await stock("equipment", "Shortbow")).toObject(),
    { name: "Sling", type: "weapon", system: { ranged: true, ammunition: "かき" } },
    { name: "かぎ", type: "gear" },
  ]);
  const arrows = await learn(await stock("equipment", "Arrow"), { name: "Стрела" });
  expect(ammunitionFor(ada, bow)).toBe(arrows);
  expect(() => ammunitionFor(ada, sling)).toThrow("no ammunition");
  await stones.update({ name: "かき" });
  await stones.update({ name: "Pebbles" });
  expect(ammunitionFor(ada, sling)).toBe(stones);
});

it("requests a custom skill by its name, whatever its key on each actor", async () => {
  const skill = (label) => ({ label, rank: 1, attributes: ["strength"] });
  const actors = await Actor.createDocuments([
    { name: "Smith", type: "npc", system: { skills: { skill: skill("Ковка") } } },
    { name: "Singer", type: "npc", system: { skills: { skill: skill("Пение") } } },
    { name: "Both", type: "npc", system: { skills: { skill: skill("Пение"), skill2: skill("ковка") } } },
  ]);
  const asked = async (key) => {
    const { system } = await game.realmspire.groupTest(actors, { skill: key });
    return [system.sides.map(({ name, test }) => `${name} ${test.skill}`), system.skipped.map(({ name }) => name)];
  };
  expect(await asked("skill")).toEqual([["Smith skill", "Both skill2"], ["Singer"]]);
  expect(await asked("Пение")).toEqual([["Singer skill", "Both skill"], ["Smith"]]);
});
