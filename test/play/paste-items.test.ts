import fc from "fast-check";
import Papa from "papaparse";
import { beforeEach, expect, it } from "vitest";
import { readAbility } from "../../src/rules/abilities/ability.ts";
import { createWorld, startWorld } from "../support/world.ts";
import { GREETED } from "../support/greeted.ts";

let world, tool;
beforeEach(async () => {
  const compendia = [{ name: "book", label: "Book", type: "Item", documents: [] }];
  ({ world } = await startWorld({ world: createWorld({ snapshot: { ...GREETED, compendia } }) }));
  const names = ["catalogue", "import-items", "export-items", "places"];
  tool = Object.assign({}, ...(await Promise.all(names.map((name) => import(`../../src/tools/importer/${name}.ts`)))));
});

const read = (text) => game.realmspire.readItems(text);
const messages = ({ problems }) => problems.map(({ line, message }) => `${line} ${message}`);

async function paste(text, id = "", options = {}) {
  const place = tool.placeWith(id);
  const plan = tool.planItems(text, await tool.Catalogue.load(), await tool.itemsIn(place), options);
  await tool.saveItems(plan.items, place);
  return plan;
}

/** Abilities are compared with what they leave out filled in. */
const essence = (items) =>
  items
    .map((item) => {
      const { name, type, img, system } = item.toObject();
      return { name, type, img, system: { ...system, abilities: system.abilities.map(readAbility) } };
    })
    .toSorted((a, b) => (a.name < b.name ? -1 : 1));

it("reads every type, and creates nothing", async () => {
  const writes = world.writes.length;
  const reading =
    await read(`Name,Price,Bulk,Damage,Range,Ammo,AR,Capacity,Cost,Test,Resist,Healing,Rank,Needs skill,STR,Description
Elven Greataxe,"1,200 gl",1½,1d8 (1d10),,,,,,,,,,,,<b>Keen</b>
Horn Bow,30g,2,D6+1,80/320 ft.,Arrow
Fur Coat,free,3,,,,2
Crate,2,1/4,,,,,20 Bulk
Tonic,5 Galleons,—,,,,,,,,,2d4
Frostbolt,,,2d6,,,,,4 Mana,focus,Dodge -2
Climber,,,,,,,,,,,,II,Athletics III
Ork,,,,,,,,,,,,,,+2`);
  expect([messages(reading), world.writes.length]).toEqual([[], writes]);
  const use = { kind: "damage", formula: "2d6", skill: "focus", resist: "dodge", resistModifier: -2 };
  expect(await Item.createDocuments(reading.items)).toMatchObject([
    {
      type: "weapon",
      img: expect.stringContaining("battle-axe"),
      system: {
        identifier: "elven-greataxe",
        price: 1200,
        bulk: 1.5,
        damage: "1d8",
        twoHandedDamage: "1d10",
        hands: "versatile",
        description: "<p>&lt;b&gt;Keen&lt;/b&gt;</p>",
      },
    },
    { type: "weapon", system: { price: 30, damage: "1d6 + 1", ranged: true, range: { normal: 24, long: 96 } } },
    { type: "armor", system: { price: 0, rating: 2 } },
    { type: "container", system: { bulk: 0.25, capacity: 20 } },
    { type: "gear", system: { price: 5, bulk: 0, use: { kind: "heal", formula: "2d4" } } },
    { type: "spell", img: expect.stringContaining("ice-spear"), system: { cost: 4, use } },
    { type: "perk", system: { rank: 2, requires: { skill: "athletics", rank: 3 } } },
    { type: "ancestry", system: { offsets: { strength: 2 } } },
  ]);
});

it("reads Markdown tables under their headings", async () => {
  const { items, problems } = await read(`## Ranged weapons

| Name | Cost | Damage | Range |
|:--|--:|---|---|
| **Long \\| bow** | 5 gp | 1d8 | 30 |

| Armor | Cost | AR |
|---|---|---|
| *Heavy armor* | | |
| Plate | 300 | 6 |`);
  expect(items).toMatchObject([
    { name: "Long | bow", type: "weapon", system: { price: 5, ranged: true, range: { normal: 30, long: 30 } } },
    { name: "Plate", type: "armor", system: { price: 300, rating: 6, kind: "heavy" } },
  ]);
  expect(problems.map(({ line }) => line)).toEqual([1, 9]);
});

it("starts a new table at any Markdown header, and takes no type from prose", async () => {
  const { items, problems } = await read(`\`\`\`md
Anyone at all can put on a suit of armor, given time.
| Name | Cost |
|---|---|
| Rope | 5 |

| Mount | Pace |
|---|---|
| Mule | 8 |
\`\`\``);
  expect(items.map(({ name, type, system }) => [name, type, system.price])).toEqual([
    ["Rope", "gear", 5],
    ["Mule", "gear", 0],
  ]);
  expect(problems).toMatchObject([{ line: 2 }, { line: 9, message: expect.stringContaining("“Pace” is not known") }]);
});

it("names every cell that it does not understand", async () => {
  const reading = await read(`Name\tType\tPrice\tBulk\tDamage\tHealing\tAR\tColour\tImage
Axe\tWeapon\t5 sp\t3 lb.\t1d8 slashing\t\t2\tred\tx.exe
Orb\tRelic\t-1\t1.250\t\t\t\tblue
Zap\tSpell\t\t\t1d4\t1d6
Net\tWeapon\t0.5\t\t@str
\tGear\t4
Axe\tWeapon
Rope\tGear\t1\t1\t\t\t\t\t\t9`);
  expect(
    messages(reading).map((text) => text.replace(/^(\d+) (\w+: )?.*?(“.*?”|no damage|Line 2).*/, "$1 $2$3")),
  ).toEqual([
    "2 “Colour”",
    ...["5 sp", "3 lb.", "slashing", "2", "x.exe"].map((cell) => `2 Axe: “${cell}”`),
    ...["Relic", "-1", "1.250"].map((cell) => `3 Orb: “${cell}”`),
    "4 Zap: “1d6”",
    "5 Net: “0.5”",
    "5 Net: “@str”",
    "6 “Gear\t4”",
    "7 Axe: Line 2",
    "7 Axe: no damage",
    expect.stringMatching(/^8 “Rope/),
  ]);
  expect(reading.items.map(({ name, system }) => [name, system.price])).toEqual([
    ["Axe", 0],
    ["Orb", 0],
    ["Zap", undefined],
    ["Net", 0],
    ["Axe", 0],
  ]);
});

it("takes the GM's word for a column, in any language", async () => {
  const text = "Вещь;Цена;Цвет;Вид\nМеч;12;синий;длинный";
  expect(messages(await read(text))).toHaveLength(3);
  const plan = await paste(text, "", { columns: { Цена: "price", Цвет: "description", Вид: "" }, type: "container" });
  expect([plan.problems, game.items.contents]).toMatchObject([
    [],
    [{ name: "Меч", type: "container", system: { price: 12, description: "<p>синий</p>" } }],
  ]);
});

it.each(["folder", "compendium"])("updates the same items in a %s, and keeps what has no column", async (kind) => {
  const outside = await Item.create({ name: "Axe", type: "weapon" });
  const id = kind === "folder" ? (await Folder.create({ name: "Book", type: "Item" })).id : "world.book";
  const there = () => tool.itemsIn(tool.placeWith(id));
  await paste("Name,Price,Bulk,Damage,Healing,Description\nAxe,5,2,1d8,,Sharp\nTonic,3,1,,1d4,\nРог,1,4,,,", id);
  const [axe, tonic, horn] = await there();
  await axe.update({ name: "Beil", img: "a.png", "system.description": "<p><b>Sharp</b></p>", "system.reach": 2 });
  await axe.createEmbeddedDocuments("ActiveEffect", [{ name: "Keen" }]);

  const writes = world.writes.length;
  const corrected = "Name,Price,Bulk,Damage,Description\nAxe,7,heavy,1d10,Sharp\nTonic,4,1,,\nРог,1,,,\nРок,2,1,,";
  await paste(corrected, id);
  expect(world.writes).toHaveLength(writes + 2);
  expect((await there()).map(({ name }) => name)).toEqual(["Beil", "Tonic", "Рог", "Рок"]);
  const description = "<p><b>Sharp</b></p>";
  expect([axe.img, axe.effects.size, axe.system]).toMatchObject([
    "a.png",
    1,
    { price: 7, bulk: 2, reach: 2, description },
  ]);
  expect([tonic.system.use.formula, horn.system.bulk, outside.system.price]).toEqual(["1d4", 1, 0]);
  await paste(corrected, id);
  expect(world.writes).toHaveLength(writes + 2);
});

it("finishes a paste that was cut off, and refuses a locked compendium and a player", async () => {
  await paste("Name,Price\nRope,1");
  const text = "Name,Price\nRope,2\nCord,3";
  world.failNext(({ action }) => action === "create", "undefined");
  await expect(paste(text)).rejects.toThrow("not saved: 1");
  await paste(text);
  expect(game.items.map(({ name, system }) => [name, system.price])).toEqual([
    ["Rope", 2],
    ["Cord", 3],
  ]);
  await game.packs.get("world.book").configure({ locked: true });
  await expect(paste(text, "world.book")).rejects.toThrow("Book is locked");
  await startWorld({ world, user: "player1" });
  await expect(paste("Name,Price\nGem,9")).rejects.toThrow("Only a GM");
});

it("exports the compendia's items so that they read back the same", async () => {
  const packs = ["equipment", "spells", "perks"].map((name) => game.packs.get(`realmspire.${name}`));
  const items = [
    ...(await Promise.all(packs.map((pack) => pack.getDocuments()))).flat(),
    new Item.implementation({
      name: "Ork",
      type: "ancestry",
      system: { size: "Large", offsets: { strength: 2, charisma: -1 } },
    }),
  ];
  const text = tool.writeItems(items);
  expect((await paste(text)).problems).toEqual([]);
  expect(essence(game.items.contents)).toEqual(essence(items));
  const writes = world.writes.length;
  await paste(text);
  expect(world.writes).toHaveLength(writes);
  const tough = new Item.implementation({ name: "Tough", type: "perk", system: { abilities: [{ id: "own" }] } });
  const partly = tool.partlyWritten([...items, tough]).map(({ name }) => name);
  expect(partly).toEqual(expect.arrayContaining(["Pack Mule", "Tough"]));
  expect(partly).not.toContain("Ember Dart");
});

it("keeps any text as text, in a spreadsheet and on its way back", async () => {
  const catalogue = await tool.Catalogue.load();
  const scrap = fc.constantFrom(
    ..."=+-@'\",;|*_ <>&1/é火".split(""),
    "Name",
    "Type",
    "Shield",
    "TRUE",
    "Total",
    "Rope",
  );
  const line = fc
    .array(scrap, { minLength: 1, maxLength: 5 })
    .map((parts) => parts.join("").trim())
    .filter(Boolean);
  const check = (name, lines) => {
    const description = lines
      .map((each) => Object.assign(document.createElement("p"), { textContent: each }).outerHTML)
      .join("");
    const item = new Item.implementation({ name, type: "gear", system: { description } });
    const text = tool.writeItems([item]);
    const cells = Papa.parse(text, { delimiter: "," }).data.flat();
    expect(cells.filter((cell) => /^[=+@-]|^1+\/1+$/.test(cell))).toEqual([]);
    const { items, problems } = tool.planItems(text, catalogue, []);
    expect([problems, items]).toMatchObject([[], [{ data: { name, system: { description } } }]]);
  };
  fc.assert(fc.property(line, fc.array(line, { maxLength: 3 }), check), { seed: 1, numRuns: 300 });
});

it("has limits, and takes only text", async () => {
  const rows = (count) => `Name,Price\n${Array.from({ length: count }, (_, index) => `Gem ${index},1`).join("\n")}`;
  expect((await read(rows(5000))).items).toHaveLength(5000);
  await expect(read(rows(5001))).rejects.toThrow("5,000 rows");
  await expect(read("x".repeat(5_000_001))).rejects.toThrow("5 MB");
  await expect(read(`Name,Price${",x".repeat(99)}`)).rejects.toThrow("100 columns");
  await expect(read(null)).rejects.toThrow("must be text");
  expect(messages(await read("Just words"))).toEqual([expect.stringContaining("No header")]);
});
