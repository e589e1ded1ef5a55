import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";

const TROLL = `Cave Troll
STR 18 END 16 AGI 6 PER 7 INT 3 WLP 8 CHA 2 LCK 4
HP 60  AR 3  Speed 9 m
Skills: Fighting Style III
Attacks: Claws 2d6, Bite (1d10)
Traits: Regeneration 5, Weakness (fire)`;

const ROWS = [
  ["Characteristics", "Attributes", "Skills"],
  ["Strength 42", "Hit Points 21", "Combat 61"],
  ["Endurance 38", "Wound Thr. 11", "Magic -"],
  ["Agility 47", "Magicka 12", "Evade 58"],
  ["Intelligence 12", "Stamina 3", "Observe 66"],
  ["Willpower 27", "Initiative +9", "Stealth 72"],
  ["Perception 44", "Action Pts. 3", "Knowledge -"],
  ["Personality 8", "Speed 13m", "Social -"],
  ["Morale 33", "Size Std.", "Physical 52"],
];
const cellsOf = (row) => row.flatMap((pair) => pair.split(/ (?=\S+$)/));

async function start(ruleset = "realmspire") {
  await startWorld();
  await game.settings.set("realmspire", "ruleset", ruleset);
}

async function imported(text) {
  const { actors, problems } = await game.realmspire.readStatBlocks(text);
  expect(problems).toEqual([]);
  return Actor.createDocuments(actors);
}

const figures = ({ items }) =>
  items.map(({ name, type, system }) => [name, type, system.damage ?? system.rating, system.natural, system.bulk]);

it("reads Health, armor, speed, attacks and traits, and copies them out", async () => {
  await start();
  const [troll] = await imported(TROLL);
  const { pools, stats, armor } = troll.system;
  expect([pools.health.max, armor.rating, stats.speed]).toEqual([60, 3, 9]);
  expect(figures(troll)).toEqual([
    ["Natural armor", "armor", 3, true, 0],
    ["Claws", "weapon", "2d6", true, 0],
    ["Bite", "weapon", "1d10", true, 0],
    ["Regeneration 5", "perk", undefined, undefined, undefined],
    ["Weakness (fire)", "perk", undefined, undefined, undefined],
  ]);
  const [copy] = await imported(await game.realmspire.writeStatBlock(troll));
  expect(figures(copy)).toEqual(figures(troll));
});

it("takes rending for physical damage", async () => {
  await start();
  const [troll] = await imported(`${TROLL.split("\nHP")[0]}\nClaws: 1d12 Rending`);
  expect(troll.items.getName("Claws").system).toMatchObject({ damage: "1d12", damageType: "physical" });
});

const changesOf = ({ effects }) =>
  effects.contents.flatMap((effect) =>
    (effect.system?.changes ?? effect.changes).map(({ key, value }) => `${key.replace("realmspire.", "")} ${value}`),
  );

it.each(["realmspire", "uesrpg"])("a printed trait acts with its own number or type, in %s", async (ruleset) => {
  await start(ruleset);
  const traits = {
    "Weakness (Fire, 5)": ["damageTaken.fire 5"],
    "Weakness (poison)": ["damageTaken.poison double"],
    "Resist Frost (8)": ["damageTaken.cold -8"],
    "Fire Resistance": ["damageTaken.fire half"],
    "Immunity (Poison, Prone)": ["damageTaken.poison immune", "immunity.prone immune"],
    "Natural Toughness (3)": ["damageTaken.all -3"],
    "Regeneration 5": [],
  };
  const example = game.i18n.localize(`REALMSPIRE.Games.${ruleset}.statBlock`);
  const [npc] = await imported(`${example}\nTraits: ${Object.keys(traits).join(", ")}`);
  const [copy] = await imported(await game.realmspire.writeStatBlock(npc));
  for (const { items } of [npc, copy]) {
    const perks = items.filter(({ type }) => type === "perk");
    expect(Object.fromEntries(perks.map((perk) => [perk.name, changesOf(perk)]))).toEqual(traits);
    expect(perks.at(-1).system).toMatchObject({
      x: 5,
      abilities: [{ when: "turnStart", outcomes: [{ amount: "X" }] }],
    });
  }
  const { guards } = npc.system.protection;
  expect(guards).toContainEqual(expect.objectContaining({ of: "cold", value: -8 }));
});

it("the world's own perk takes the number, and a trait that cannot be read whole stays text or is marked", async () => {
  await start();
  const abilities = [{ id: "mend", when: "turnEnd", outcomes: [{ kind: "heal", amount: "2" }] }];
  await Item.create({ name: "Regeneration", type: "perk", system: { abilities } });
  const { actors, problems } = await game.realmspire.readStatBlocks(
    TROLL.replace("Weakness (fire)", "Thick Hide 4, Resistance (Fire, 50%), Resistance, Immunity (Disease, Poison)"),
  );
  const perks = (await Actor.create(actors[0])).items.filter(({ type }) => type === "perk");
  expect(perks[0].system.abilities).toMatchObject([{ when: "turnEnd", outcomes: [{ amount: "5" }] }]);
  expect(perks.slice(1).map(changesOf)).toEqual([["system.adjust.armor 4"], [], [], ["damageTaken.poison immune"]]);
  expect(problems.map(({ message }) => message.replace("Cave Troll: ", ""))).toEqual([
    expect.stringContaining("“Resistance (Fire, 50%)” is not wholly"),
    "No perk acts on the figures in “Resistance (Fire, 50%)”.",
    "No perk acts on the figures in “Resistance”.",
    expect.stringContaining("Only a part of “Immunity (Disease, Poison)”"),
  ]);
});

it("copies out a home-made perk with its text, its abilities and its effects", async () => {
  await start();
  const [boss] = await imported(TROLL);
  const abilities = [{ id: "rage", when: "whenHit", outcomes: [{ kind: "heal", amount: "2 * END" }] }];
  const effects = [{ name: "Iron, [Will]", changes: [{ key: "system.adjust.armor", mode: 2, value: "3" }] }];
  const system = { description: '<p>It <b>rises</b>, "again".</p>', abilities };
  await boss.createEmbeddedDocuments("Item", [{ name: "Second Wind", type: "perk", system, effects }]);
  const [copy] = await imported(await game.realmspire.writeStatBlock(boss));
  expect(copy.items.getName("Second Wind").toObject()).toMatchObject({ system, effects: [{ name: "Iron, [Will]" }] });
  expect([boss, copy].map(({ system }) => system.protection.armor)).toEqual([6, 6]);
});

it("a dash is none, a counter is never fixed, and a wounded NPC keeps its wound", async () => {
  await start("uesrpg");
  const [beast] = await imported(
    `Reed Stalker\n${ROWS.map((row) => row.join(" ")).join("\n")}`
      .replace("Magicka 12", "Magicka -")
      .replace("Points 21", "Points 18/21"),
  );
  expect(beast.system.pools).toMatchObject({ magicka: { max: 0 }, health: { value: 18, max: 21 } });
  await game.settings.set("realmspire", "ruleset", "unboundTales");
  const [bandit] = await imported(`${game.i18n.localize("REALMSPIRE.Games.unboundTales.statBlock")}\nHit Points 0`);
  expect(bandit.system.overrides).toEqual({ health: 20 });
});

it("copies out the ability of an NPC's own spell, and refuses figures that no ability can have", async () => {
  await start();
  const { items } = await game.realmspire.readItems(
    "Name;Cost;Damage;Resist;Range\nBog Gas;2-4 Mana;2d6 poison;Endurance (half);8",
  );
  const [troll] = await imported(TROLL);
  const [spell] = await troll.createEmbeddedDocuments("Item", items);
  const [copy] = await imported(await game.realmspire.writeStatBlock(troll));
  expect(spell.system.abilities).toHaveLength(1);
  expect(copy.items.getName("Bog Gas").system.abilities).toEqual(spell.system.abilities);
  const spoilt = ["lots", "[1]", '[{"id":"a","when":"never"}]'].map((each) => `Zap [spell, abilities: ${each}]`);
  expect((await game.realmspire.readStatBlocks(`${TROLL}\nSpells: ${spoilt.join(", ")}`)).problems).toHaveLength(3);
});

it("gives a known weapon its printed dice, and counts a printed Armor Rating once", async () => {
  await start();
  const text = `${TROLL.replace(/Attacks.*/s, "Attacks: Longsword 2d8")}\nGear: leather armour`;
  const [same, tougher] = await imported(`${text.replace("AR 3", "AR 2")}\n\n${text}`);
  expect(figures(same)).toEqual([
    ["Longsword", "weapon", "2d8", false, 2],
    ["Leather Armor", "armor", 2, false, 3],
  ]);
  expect(figures(tougher)[1]).toEqual(["Leather Armor", "armor", 3, false, 3]);
  expect([same.system.armor.rating, tougher.system.armor.rating]).toEqual([2, 3]);
});

it.each(
  Object.entries({
    "three columns": ROWS.map((row) => row.join(" ")),
    "tabs between all cells": ROWS.map((row) => cellsOf(row).join("\t")),
    Markdown: ROWS.map((row) => `| ${cellsOf(row).join(" | ")} |`).toSpliced(1, 0, "|---|---|"),
    "one column": [0, 1, 2].flatMap((column) => ROWS.map((row) => row[column])),
  }),
)("reads a UESRPG table in %s, with its skills as target numbers", async (_, lines) => {
  await start("uesrpg");
  const text = `Reed Stalker\n${lines.join("\n")}`;
  const [first, second] = await imported(`${text}\n${text}`);
  const [copy] = await imported(await game.realmspire.writeStatBlock(first));
  for (const { name, system } of [first, second, copy]) {
    expect(name).toBe("Reed Stalker");
    expect(Object.values(system.attributes).map(({ score }) => score)).toEqual([42, 38, 47, 12, 27, 44, 8, 0]);
    expect(system.overrides).toEqual({
      health: 21,
      woundThreshold: 11,
      magicka: 12,
      stamina: 3,
      initiative: 9,
      actions: 3,
      speed: 13,
    });
    const fixed = Object.entries(system.skills).flatMap(([key, skill]) => (skill.fixed ? [[key, skill.fixed]] : []));
    expect(Object.fromEntries(fixed)).toEqual({
      combatStyle: 61,
      evade: 58,
      observe: 66,
      stealth: 72,
      morale: 33,
      physical: 52,
    });
    expect(system.size).toBe("standard");
  }
});

it("takes a low number in a UESRPG table for no rank, and doubts a table that follows another", async () => {
  await start("uesrpg");
  const table = ROWS.map((row) => row.join(" ")).join("\n");
  const { actors, problems } = await game.realmspire.readStatBlocks(`Giant\n${table.replace("72", "5")}\n${table}`);
  const skills = (fixed) => ({ stealth: { rank: 0, fixed }, physical: { fixed: 52 } });
  expect(actors).toMatchObject([{ system: { skills: skills(5) } }, { system: { skills: skills(72) } }]);
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining("There is no name")]);
});

it("tests a printed target number, with modifiers, until it is released", async () => {
  await start("uesrpg");
  const [npc] = await imported(`Reed Stalker\n${ROWS.map((row) => row.join(" ")).join("\n")}`);
  const { planTest } = await import("../../src/play/cards/questions.ts");
  const target = (skill) => npc.system.creature.ruleset.mechanic.rating(planTest(npc, { skill }).setup);
  expect([target("combatStyle"), target("morale")]).toEqual([61, 33]);
  await npc.toggleStatusEffect("wounded");
  expect(target("combatStyle")).toBe(41);
  await npc.update({ "system.skills.combatStyle.fixed": null });
  expect(target("combatStyle")).toBe(47 - 20 - 20);
});

it.each([
  ["MOD SAVE MOD SAVE\nStr 13 +1 +1 Dex 12 +1 +3 Con 12 +1 +1\nInt 8 −1 −1 Wis 10 +0 +0 Cha 9 –1 –1", ["Dex 12 +1 +3"]],
  ["STR\nDEX\nCON\nINT\nWIS\nCHA\n13 (+1) 12 (+1) 12 (+1) 8 (−1) 10 (+0) 9 (–1)", []],
])("reads the scores of Altered Realms: %#", async (scores, kept) => {
  await start("alteredRealms");
  const { actors, problems } = await game.realmspire.readStatBlocks(
    `Toll Guard\nHit Points 11 (2d8 + 2)\nSpeed 30 ft.\n${scores}\nSkills Stealth +5`,
  );
  expect(problems.map(({ message }) => /“(.*)”/.exec(message)[1])).toEqual(["Hit Points 11 (2d8 + 2)"]);
  expect(actors[0].system.biography).toBe(
    ["Hit Points 11 (2d8 + 2)", ...kept].map((text) => `<p>${text}</p>`).join(""),
  );
  expect(actors).toMatchObject([
    { name: "Toll Guard", system: { overrides: { health: 11, speed: 9 }, skills: { stealth: { fixed: 5 } } } },
  ]);
  const { strength, dexterity, constitution, intellect, wisdom, charisma } = actors[0].system.attributes;
  expect([strength, dexterity, constitution, intellect, wisdom, charisma].map(({ score }) => score)).toEqual([
    13, 12, 12, 8, 10, 9,
  ]);
});

it.each([
  ["AR +2\nGear: Leather Armor", "AR +2"],
  ["Traits: Regeneration 5, unless burned", "unless burned"],
  ["Traits: Immunity (poison), except holy", "except holy"],
])("doubts what only changes something else in %j", async (text, doubted) => {
  await start();
  const { problems } = await game.realmspire.readStatBlocks(`${TROLL.split("\nHP")[0]}\n${text}`);
  expect(problems.map(({ message }) => /“(.*)”/.exec(message)[1])).toEqual([doubted]);
});
