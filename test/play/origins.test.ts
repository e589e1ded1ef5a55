import { beforeEach, describe, expect, it } from "vitest";
import { createCharacter } from "../support/actors.ts";
import { become, drawn } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { click, notice, open, type } from "../support/sheets.ts";
import { GREETED } from "../support/greeted.ts";
import { createWorld, startWorld } from "../support/world.ts";

let api, world, settle, ada;
beforeEach(async () => {
  ({ world, settle } = await startWorld());
  api = game.realmspire;
  ada = await createCharacter({ owner: "player1" });
});

const origin = (name, perks, system = {}, kind = "ancestry") => ({
  name,
  type: kind,
  ownership: { default: 2 },
  system: { ...system, features: perks.map((perk) => ({ name: perk, type: "perk" })) },
});
const ELF = origin("Elf", ["Keen Ears", "Light Step"], { offsets: { agility: 2 } });
const ORK = origin("Ork", ["Tusks"]);
const names = (actor) => actor.items.map(({ name }) => name).toSorted();
const lastCard = () => game.messages.contents.at(-1);

async function drop(item, onto) {
  const dataTransfer = { getData: () => JSON.stringify({ type: "Item", uuid: item.uuid }) };
  (await open(onto)).dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  await settle();
}

describe.each(
  Object.entries({
    acquire: async (actor, data) => api.acquire(await Item.create(structuredClone(data)), actor),
    createEmbeddedDocuments: (actor, data) => actor.createEmbeddedDocuments("Item", [data]),
    "Item.create": (actor, data) => Item.implementation.create(data, { parent: actor }),
  }),
)("an ancestry by %s", (_, give) => {
  it("brings its perks in place of the last one's, and Undo brings those back as they were", async () => {
    await give(ada, ELF);
    expect([names(ada), ada.system.attributes.agility.score]).toEqual([["Elf", "Keen Ears", "Light Step"], 12]);
    await ada.items.getName("Keen Ears").update({ name: "Sharp Ears" });
    await give(ada, ORK);
    expect(names(ada)).toEqual(["Ork", "Tusks"]);
    expect((await drawn(lastCard())).text).toMatch(/Tusks gained.*Sharp Ears removed/);
    await api.undo(lastCard());
    expect(names(ada)).toEqual(["Elf", "Light Step", "Sharp Ears"]);
    await ada.items.getName("Elf").delete();
    expect(names(ada)).toEqual([]);
  });
});

it("leaves a perk of the same name that was not its own, and a deletion can be undone", async () => {
  const made = await ada.createEmbeddedDocuments("Item", [{ name: "Tusks", type: "perk" }, ORK]);
  expect(made.map(({ name }) => name)).toEqual(["Tusks", "Ork"]);
  expect(await made[1].delete()).toBe(made[1]);
  expect(ada.items.contents).toEqual([made[0]]);
  await api.undo(lastCard());
  expect(names(ada)).toEqual(["Ork", "Tusks", "Tusks"]);
});

it("is undone only from the latest card back, so that there are never two", async () => {
  const cards = [];
  for (const data of [ELF, ORK, ELF]) {
    await ada.createEmbeddedDocuments("Item", [data]);
    cards.push(lastCard());
  }
  await expect(api.undo(cards[1])).rejects.toThrow("Undo the later card first");
  for (const card of cards.toReversed()) await api.undo(card);
  expect(names(ada)).toEqual([]);
});

it("is a player's to take and undo with no GM online, on a card that other players do not see", async () => {
  const [own] = await become("player1", world, ada);
  await own.createEmbeddedDocuments("Item", [ORK]);
  expect(lastCard().whisper.every((id) => game.users.get(id).isGM) && lastCard().whisper.length).toBe(2);
  await game.realmspire.undo(lastCard());
  expect(names(own)).toEqual([]);
});

it("comes whole with a new actor, and no copy of that actor or of its items doubles the perks", async () => {
  const ork = await createCharacter({ items: [ORK] });
  expect(names(await createCharacter({ items: [{ name: "Tusks", type: "perk" }, ORK] }))).toEqual(["Ork", "Tusks"]);
  const twin = await Actor.create(ork.toObject());
  await ada.createEmbeddedDocuments("Item", ork.toObject().items);
  expect([ork, twin, ada].map(names)).toEqual([0, 1, 2].map(() => ["Ork", "Tusks"]));
  for (const actor of [ork, twin, ada]) await actor.items.getName("Ork").delete();
  expect([ork, twin, ada].flatMap(names)).toEqual([]);
});

it("changes one unlinked token, and not its twin", async () => {
  const { goblin, twin } = await startParty();
  const before = names(twin);
  await goblin.createEmbeddedDocuments("Item", [ORK]);
  expect([names(goblin), names(twin)]).toEqual([[...before, "Ork", "Tusks"].toSorted(), before]);
  await game.realmspire.undo(lastCard());
  expect(names(goblin)).toEqual(before);
});

it("comes and goes with its perks on an actor in a compendium too", async () => {
  const compendia = [{ name: "folk", label: "Folk", type: "Actor", documents: [] }];
  await startWorld({ world: createWorld({ snapshot: { ...GREETED, compendia } }) });
  const packed = await Actor.create({ name: "Grub", type: "npc", items: [ELF] }, { pack: "world.folk" });
  await packed.createEmbeddedDocuments("Item", [ORK]);
  expect(names(packed)).toEqual(["Ork", "Tusks"]);
  await packed.items.getName("Ork").delete();
  expect(names(packed)).toEqual([]);
});

it("takes dropped perks, once each, and an actor that has it follows", async () => {
  const [elf, perk, rope] = await Item.createDocuments([
    origin("Elf", []),
    { name: "Trance", type: "perk" },
    { name: "Rope", type: "gear" },
  ]);
  for (const item of [perk, perk, rope]) await drop(item, elf);
  expect([elf.system.features.map(({ name }) => name), notice()]).toEqual([
    ["Trance"],
    expect.stringContaining("not a perk"),
  ]);
  await api.acquire(elf, ada);
  await perk.update({ name: "Deep Trance" });
  const held = ada.items.getName("Elf");
  await drop(perk, held);
  expect(names(ada)).toEqual(["Deep Trance", "Elf"]);
  click((await open(held)).querySelector("[data-action=removeFeature]"));
  await expect.poll(() => names(ada)).toEqual(["Elf"]);
  expect([held.system.features, elf.system.features.length]).toEqual([[], 1]);
});

describe("a class in Unbound Tales", () => {
  const WARDEN = origin(
    "Warden",
    ["Hold Fast"],
    {
      numbers: { health: "30 + 4 * Body", recoveries: "4 + Body" },
      trained: { bodyDefence: true, foresightDefence: true },
    },
    "class",
  );
  const DWARF = origin("Dwarf", [], { offsets: { body: 1 }, numbers: { health: "6", speed: "4" } });
  const figures = ({ system: { pools, stats } }) => [
    pools.health.max,
    pools.recoveries.max,
    stats.speed,
    stats.bodyDefence,
  ];

  it("sets Stamina, recoveries and defences with Body, and an improvement to Body counts once", async () => {
    const hero = await createCharacter({ ruleset: "unboundTales", scores: { body: 0 }, items: [WARDEN, DWARF] });
    expect(figures(hero)).toEqual([40, 5, 4, 12]);
    await api.improve(hero, "attributes", { picks: ["body", "agility"], free: true });
    expect(figures(hero)).toEqual([45, 6, 4, 13]);
    await hero.items.getName("Warden").delete();
    expect(figures(hero)).toEqual([56, 6, 4, 12]);
  });

  it("reads a formula as it is typed, and refuses one that names anything but attributes", async () => {
    await game.settings.set("realmspire", "ruleset", "unboundTales");
    const warden = await Item.create(origin("Warden", [], {}, "class"));
    type(await open(warden), "system.numbers.health", "20+3x body");
    await settle();
    type(await open(warden), "system.numbers.health", "speed");
    await settle();
    expect([warden.system.numbers.health, notice()]).toEqual([
      "20 + 3 * Body",
      expect.stringContaining("may name: Agility"),
    ]);
  });

  it("is refused in a game without classes", async () => {
    await expect(ada.createEmbeddedDocuments("Item", [WARDEN])).rejects.toThrow("Realmspire has no classes");
    expect(names(ada)).toEqual([]);
  });
});

describe("creation", () => {
  const novice = (ruleset) =>
    Actor.create({ name: "Bo", type: "character", ownership: { default: 3 }, system: { ruleset } });
  const offered = (sheet) =>
    [...sheet.querySelectorAll("[data-action=chooseOrigin] b")].map((each) => each.textContent);

  it("offers a player the ancestries that they may see, and classes only where the game has them", async () => {
    await Item.createDocuments([
      origin("Elf", []),
      { ...origin("Lich", []), ownership: { default: 0 } },
      origin("Warden", [], {}, "class"),
    ]);
    const [one, other] = await become("player1", world, await novice("threeRanks"), await novice("unboundTales"));
    expect([offered(await open(one)), offered(await open(other))]).toEqual([["Elf"], ["Elf", "Warden"]]);
  });

  it("adds a Three Ranks ancestry after the points, past their cap and outside their budget", async () => {
    await Item.create(origin("Giant", ["Tall"], { offsets: { strength: 2 } }));
    const bo = await novice("threeRanks");
    await bo.update({ "system.attributes.strength.score": 3 });
    click((await open(bo)).querySelector("[data-action=chooseOrigin]"));
    await expect.poll(() => names(bo)).toEqual(["Giant", "Tall"]);
    const sheet = await open(bo);
    expect(sheet.querySelector("[data-attribute=strength] small").textContent).toBe("+2 = 5");
    expect([sheet.querySelector(".rs-budget").textContent, bo.system.attributes.body.score]).toEqual([
      "17 of 20 left",
      5,
    ]);
    await api.finishCreation(bo);
    expect(bo.system.creating).toBe(false);
  });

  it("holds a UESRPG character to as many languages as Linguistics", async () => {
    const bo = await novice("uesrpg");
    type(await open(bo), "system.origin.languages", "Cyrodilic, Ta'agra and Jel");
    await settle();
    await expect(api.finishCreation(bo)).rejects.toThrow("more languages");
    await bo.update({ "system.attributes.intelligence.score": 50 });
    await api.finishCreation(bo);
    expect(bo.system.creating).toBe(false);
  });
});
