import fc from "fast-check";
import Papa from "papaparse";
import { beforeEach, expect, it } from "vitest";
import { readAbility } from "../../src/rules/abilities/ability.ts";
import { createWorld, startWorld } from "../support/world.ts";
import { GREETED } from "../support/greeted.ts";
import { runs } from "../support/runs.ts";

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
      return {
        name,
        type,
        img,
        system: { ...system, abilities: system.abilities.map((each) => ({ ...readAbility(each), id: "" })) },
      };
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
  const bolt = {
    action: "spell",
    prices: [{ pool: "magic", amount: 4 }],
    test: { skill: "focus" },
    resist: { skill: "dodge", modifier: "-2", half: false },
    outcomes: [{ kind: "damage", amount: "2d6", magic: true }],
  };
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
    { type: "gear", system: { price: 5, bulk: 0, abilities: [{ outcomes: [{ kind: "heal", amount: "2d4" }] }] } },
    { type: "spell", img: expect.stringContaining("ice-spear"), system: { abilities: [bolt] } },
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
Zap\tSpell\t\t\t1d4\tlots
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
    "4 Zap: “lots”",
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
  expect([tonic.system.abilities[0].outcomes[0].amount, horn.system.bulk, outside.system.price]).toEqual(["1d4", 1, 0]);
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
  const partly = tool.partlyWritten(items).map(({ name }) => name);
  const without = (list) =>
    essence(list).map((item) =>
      partly.includes(item.name) ? { ...item, system: { ...item.system, abilities: [] } } : item,
    );
  expect(without(game.items.contents)).toEqual(without(items));
  const writes = world.writes.length;
  await paste(text);
  expect(world.writes).toHaveLength(writes);
  const tough = new Item.implementation({ name: "Tough", type: "perk", system: { abilities: [{ id: "own" }] } });
  expect(tool.partlyWritten([tough])).toEqual([tough]);
  expect(partly).toContain("Pack Mule");
  expect(partly).not.toContain("Ember Dart");
});

const abilitiesOf = (name) => game.items.getName(name).toObject().system.abilities;
const ABILITIES = `Name\tType\tCost to use\tResist\tDamage\tHealing\tCondition\tDuration\tRange\tTargets
Flame Fan\tSpell\t2-6 Mana\tDodge -2, half\t(paid)d4 + INT fire\t\tBurning\t1 minute\t30 ft
Mend\tSpell\t3\t\t\t1d8\t\tInstant\tTouch\t1
War Cry\tPerk\t1 Stamina and 2 Luck\tFocus (half)\t1d4 psychic damage\t\tSlowed for 2 rounds
Catch Breath\tPerk\tStamina 1\t\t\t5\t\t\tSelf
Acid Flask\tPotion\t\tDodge\t2d4
Ice Blade\tWeapon\t\tEndurance+1\t1d8 (1d10) + 1d6 cold\t\tSlowed (1 round)
Brand\tWeapon\t\t\t1d6+1 fire`;

it("reads what spells, perks, gear and weapons do, and exports it the same", async () => {
  expect((await paste(ABILITIES)).problems).toEqual([]);
  const items = game.items.contents;
  const slowed = { kind: "condition", condition: "slowed", unit: "rounds" };
  expect(Object.fromEntries(items.map(({ name }) => [name, abilitiesOf(name)]))).toMatchObject({
    "Flame Fan": [
      {
        prices: [{ pool: "magic", amount: 2, upTo: 6 }],
        range: 9,
        targets: "several",
        resist: { skill: "dodge", modifier: "-2", half: true },
        outcomes: [
          { kind: "damage", amount: "(paid)d4 + INT", type: "fire", magic: true },
          { kind: "condition", condition: "burning", duration: "1", unit: "minutes" },
        ],
      },
    ],
    Mend: [{ prices: [{ pool: "magic", amount: 3 }], range: 1, targets: "one", outcomes: [{ kind: "heal" }] }],
    "War Cry": [
      {
        action: "action",
        prices: [
          { pool: "stamina", amount: 1 },
          { pool: "luck", amount: 2 },
        ],
        resist: { skill: "focus", modifier: "", half: true },
        outcomes: [
          { amount: "1d4", type: "psychic", magic: false },
          { ...slowed, duration: "2" },
        ],
      },
    ],
    "Catch Breath": [{ targets: "self", prices: [{ pool: "stamina" }], outcomes: [{ kind: "heal", amount: "5" }] }],
    "Acid Flask": [{ usesUpItem: true, action: "none", targets: "several" }],
    "Ice Blade": [
      {
        when: "onHit",
        tags: { all: ["item"] },
        resist: { skill: "endurance", modifier: "1" },
        outcomes: [
          { kind: "extraDamage", amount: "1d6", type: "cold" },
          { ...slowed, duration: "1" },
        ],
      },
    ],
    Brand: [],
  });
  expect(items.slice(-2).map(({ system }) => system)).toMatchObject([
    { damage: "1d8", twoHandedDamage: "1d10", damageType: "physical" },
    { damage: "1d6 + 1", damageType: "fire" },
  ]);

  const reading = await read(tool.writeItems(items));
  const copies = reading.items.map((data) => new Item.implementation(data));
  expect([reading.problems, tool.partlyWritten(items), essence(copies)]).toEqual([[], [], essence(items)]);
  const writes = world.writes.length;
  await paste(ABILITIES);
  expect(world.writes).toHaveLength(writes);
});

it("corrects one ability, and keeps the others and what has no column", async () => {
  const others = [
    { id: "use", when: "turnStart", outcomes: [{ kind: "heal" }] },
    { id: "later", outcomes: [{ kind: "fromALaterRelease" }] },
  ];
  await Item.create({ name: "Roar", type: "perk", system: { abilities: others } });
  await paste("Name,Cost\nRoar,1 Stamina");
  const added = abilitiesOf("Roar")[2];
  expect(added).toMatchObject({ id: "use2", targets: "self" });
  const backlash = { kind: "damage", to: "self", amount: "1" };
  await paste("Name,Damage,Type\nRoar,1d6,cold");
  const [damage] = abilitiesOf("Roar")[2].outcomes;
  const edited = {
    ...abilitiesOf("Roar")[2],
    name: "Bellow",
    uses: { back: "combat" },
    outcomes: [backlash, { ...damage, each: true }],
  };
  await game.items.getName("Roar").update({ "system.abilities": [...others, edited] });

  await paste("Name,Damage,Cost\nRoar,2d6,");
  expect(abilitiesOf("Roar")).toMatchObject([
    ...others,
    {
      id: "use2",
      name: "Bellow",
      targets: "several",
      uses: { back: "combat" },
      prices: [],
      outcomes: [backlash, { amount: "2d6", type: "cold", each: true }],
    },
  ]);
  expect(abilitiesOf("Roar").slice(0, 2)).toEqual(others);
  expect(tool.partlyWritten(game.items.contents)).toHaveLength(1);

  const critical = {
    id: "own",
    when: "onHit",
    tags: { all: ["item", "criticalWin"] },
    outcomes: [{ kind: "extraDamage" }],
  };
  await Item.create({ name: "Pick", type: "weapon", system: { abilities: [critical] } });
  await paste("Name,Extra damage\nPick,1d4");
  expect(abilitiesOf("Pick")).toMatchObject([critical, { outcomes: [{ amount: "1d4" }] }]);
  await paste("Name,Extra damage\nPick,-");
  expect(abilitiesOf("Pick")).toEqual([critical]);
});

it("names the cells that an ability cannot take", async () => {
  const { items, problems } = await read(`Name;Type;Cost;Damage;Resist;Condition;Duration;Resist modifier
A;Spell;2 Might;2d6 sonic;Dodge or fall;Sleepy
B;Spell;6-2;INT + WAT;;;1d4 rounds
C;Spell;1 Mana, 2 Mana;;;;1 hour;-2
D;Perk;50`);
  expect(problems.map(({ message }) => message.replace(/^(\w): “(.*?)”.*/, "$1 $2"))).toEqual([
    "A 2 Might",
    "A sonic",
    "A Dodge or fall",
    "A Sleepy",
    "B 6-2",
    "B INT + WAT",
    "B 1d4 rounds",
    "C 1 Mana, 2 Mana",
    "C -2",
    "C 1 hour",
    "D 50",
  ]);
  expect(items.flatMap(({ system }) => system.abilities.flatMap(({ prices }) => prices))).toEqual([]);
});

it("reads another game's pools and classes", async () => {
  await game.settings.set("realmspire", "ruleset", "alteredRealms");
  await paste('Name,Type,Cost\nLunge,Perk,"1 Might, 1 Focus"');
  expect(abilitiesOf("Lunge")[0].prices).toMatchObject([
    { pool: "might", amount: 1 },
    { pool: "focus", amount: 1 },
  ]);

  await game.settings.set("realmspire", "ruleset", "unboundTales");
  const { problems } = await paste("Class\tStamina\tRecoveries\tTrained\nWarden\t40 + Body\tmany\tBody, AGI");
  const warden = game.items.getName("Warden");
  expect([problems, warden.type, warden.system]).toMatchObject([
    [{ message: expect.stringContaining("“many”") }],
    "class",
    { numbers: { health: "40 + Body" }, trained: { bodyDefence: true, agilityDefence: true, charismaDefence: false } },
  ]);
  const { items } = await read(tool.writeItems([warden]));
  expect(essence([new Item.implementation(items[0])])).toEqual(essence([warden]));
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
  fc.assert(fc.property(line, fc.array(line, { maxLength: 3 }), check), { seed: 1, numRuns: runs(40, 300) });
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

it("takes frost for cold, and shock for lightning", async () => {
  const reading = await read("Name,Damage\nRime Axe,1d8 frost\nStorm Maul,1d10 shock");
  expect(messages(reading)).toEqual([]);
  expect(reading.items.map(({ system }) => system.damageType)).toEqual(["cold", "lightning"]);
});

it("a weapon's line has the extra damage of every hit, but not what must be paid for", async () => {
  const { itemSummary } = await import("../../src/apps/sheets/item/item-summary.ts");
  const { worldRuleset } = await import("../../src/settings.ts");
  await paste("Name,Damage,Cost to use\nBrand,1d8 + 1d4 fire,\nSpark,1d8 + 1d4 fire,1 Stamina");
  expect(["Brand", "Spark"].map((name) => itemSummary(game.items.getName(name), worldRuleset()))).toEqual([
    "1d8 · +1d4 fire · 1H · reach 1 m",
    "1d8 · 1H · reach 1 m",
  ]);
});
