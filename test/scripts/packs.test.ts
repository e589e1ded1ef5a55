import { join } from "node:path";
import { expect, test } from "vitest";
import { readBuiltFolders, readBuiltPacks, readPackFolders, readPackSources } from "../../scripts/packs.ts";
import { writeDatabase } from "../../scripts/packs/database.ts";
import { expandPacks } from "../../scripts/packs/expand.ts";
import { scratch } from "./scratch.ts";

const PACKS = { gear: "Item", foes: "Actor", guide: "JournalEntry" };

function project(files = {}) {
  return scratch({
    "system.json": JSON.stringify({
      id: "realmspire",
      version: "1.0.0",
      compatibility: { minimum: "13.351" },
      packs: Object.entries(PACKS).map(([name, type]) => ({ name, type, path: `built/${name}` })),
    }),
    "packs/gear/all.yml": `
      folder: Things
      defaults: { type: gear, system: { bulk: 1, price: 2 } }
      entries:
        boots: { name: Boots, icon: boots, system: { price: 5 }, effects: { quiet: { name: Quiet } } }
        sack: { name: Sack, type: container }`,
    "packs/foes/all.yml": `
      entries:
        thief:
          name: Thief
          type: npc
          icon: hood
          items:
            bag: { from: gear/sack }
            loot: { from: gear/boots, name: Stolen Boots, inside: bag, system: { quantity: 2 } }`,
    "packs/guide/all.yml": `
      entries:
        start: { name: Start, pages: { one: { name: One, text: { content: Hello } }, two: { name: Two } } }`,
    ...files,
  });
}

test("an item takes its file's defaults and folder, and its slug", () => {
  const root = project();
  expect(readPackSources(root).gear.find(({ name }) => name === "Boots")).toMatchObject({
    type: "gear",
    img: "systems/realmspire/icons/boots.svg",
    folder: readPackFolders(root).gear[0]._id,
    system: { identifier: "boots", bulk: 1, price: 5 },
    effects: [{ name: "Quiet", transfer: true, duration: {}, _stats: { coreVersion: "13.351" } }],
  });
});

test("an actor's item copies another pack's entry, with overrides", () => {
  const { foes, gear } = readPackSources(project());
  const [bag, loot] = foes[0].items;
  expect(foes[0].prototypeToken).toMatchObject({ name: "Thief", actorLink: false, texture: { src: foes[0].img } });
  expect(loot).toMatchObject({
    name: "Stolen Boots",
    folder: null,
    system: { identifier: "boots", price: 5, quantity: 2, container: bag._id },
    effects: [{ name: "Quiet" }],
    _stats: { compendiumSource: `Compendium.realmspire.gear.Item.${gear.find(({ name }) => name === "Boots")._id}` },
  });
  expect(Object.keys(loot).filter((key) => ["from", "icon", "inside"].includes(key))).toEqual([]);
});

test("journal pages keep their written order", () => {
  expect(readPackSources(project()).guide[0].pages).toMatchObject([
    { name: "One", type: "text", sort: 100_000, text: { format: 1, content: "Hello" } },
    { name: "Two", sort: 200_000 },
  ]);
});

test("every kind of pack comes back whole from LevelDB, to several readers at once", async () => {
  const root = project();
  for (const pack of expandPacks(root)) await writeDatabase(pack, join(root, pack.path));
  const read = await Promise.all([readBuiltPacks(root), readBuiltPacks(root), readBuiltFolders(root)]);
  expect(read).toEqual([readPackSources(root), readPackSources(root), readPackFolders(root)]);
});

test.each([
  ["entries: { boots: { name: Again } }", /more\.yml: boots is defined twice/],
  ["entries: { Big Hat: { name: Hat } }", /more\.yml: .*A slug is/],
  ["hat: { name: Hat }", /more\.yml: .*entries/s],
  ["entries: { hat: { type: gear } }", /gear\/hat: .*name/s],
  ["entries: { hat: { from: gear/cap } }", /gear\/hat: there is no entry gear\/cap/],
  ["entries: { hat: { from: gear/hat } }", /a copy of itself/],
  ["entries: { hat: { name: Hat, inside: box } }", /there is no box/],
  ["entries: { hat: { name: Hat, effects: [{ name: Warm }] } }", /gear\/hat\/effects: .*keyed by slug/],
])("refuses %s", (yaml, message) => {
  expect(() => readPackSources(project({ "packs/gear/more.yml": yaml }))).toThrow(message);
});
