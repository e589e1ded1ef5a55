import { describe, expect, it } from "vitest";
import { readManifest } from "../../scripts/manifest.ts";
import { readPackSources } from "../../scripts/packs.ts";
import { readAbility } from "../../src/rules/abilities/ability.ts";
import { choicesOf } from "../../src/rules/abilities/choices.ts";
import { KINDS } from "../../src/rules/abilities/outcomes/index.ts";
import { problemsOf } from "../../src/rules/abilities/problems.ts";
import { GAMES } from "../../src/rules/games/index.ts";
import { lost } from "../support/lost.ts";
import { startWorld } from "../support/world.ts";
import { withItemNumbers } from "../../src/rules/abilities/own-numbers.ts";

const packs: any = readPackSources();
const held = readManifest().packs.flatMap(({ name, type, flags }: any) => {
  if (type === "Item") return packs[name].map((item) => ({ item, ruleset: GAMES[flags.realmspire.game] }));
  if (type !== "Actor") return [];
  return packs[name].flatMap(({ items, system }) => items.map((item) => ({ item, ruleset: GAMES[system.ruleset] })));
});

function faultsOf({ item: { name, system, effects }, ruleset }) {
  const ofAbilities = (system.abilities ?? []).flatMap((source) => {
    const ability = readAbility(source);
    if (!ability) return ["unreadable"];
    const problems = problemsOf(withItemNumbers(ability, { X: 1 }), { ruleset }).map(
      ({ path, problem }) => `${path} ${problem}`,
    );
    return [...lost(source, ability, "ability"), ...problems];
  });
  const keys = effects.flatMap(({ changes }) => changes.map(({ key }) => key));
  const strays = keys.filter((key) => !choicesOf("effects", { ruleset }).includes(key));
  const type = system.damageType && !ruleset.damageTypes.includes(system.damageType) ? [system.damageType] : [];
  return [...ofAbilities, ...strays, ...type].map((fault) => `${ruleset.id} ${name}: ${fault}`);
}

it("every ability and effect of the packs works in the game that it is shipped for", () => {
  expect(held.flatMap(faultsOf)).toEqual([]);
});

it("a misspelt field, and a skill of another game, are caught", () => {
  const abilities = [{ id: "a", test: { skill: "sleightOfHand" }, outcomes: [{ kind: "heal", amuont: "2" }] }];
  expect(faultsOf({ item: { name: "Pick", system: { abilities }, effects: [] }, ruleset: GAMES.uesrpg })).toEqual([
    expect.stringContaining("amuont"),
    "uesrpg Pick: test.skill lacks",
  ]);
});

it("every perk, spell and trait acts, and between them the packs show each kind of outcome", () => {
  const idle = [...packs.perks, ...packs.spells, ...packs.traits].filter(
    ({ system, effects }) => !system.abilities?.[0].outcomes.length && effects.length === 0,
  );
  expect(idle).toEqual([]);
  const outcomes = held.flatMap(({ item }) => item.system.abilities ?? []).flatMap((ability) => ability.outcomes ?? []);
  expect(new Set(outcomes.map(({ kind }) => kind))).toEqual(new Set(Object.keys(KINDS)));
});

it("all that the rules do not give is marked as ours", () => {
  const official = new Set([...packs.perks.map(({ name }) => name), "Spelltome"]);
  expect(held.filter(({ item }) => !item.system.starter && !official.has(item.name))).toEqual([]);
});

it("the Scholar starts with spells", async () => {
  await startWorld();
  const ada = await Actor.create({ name: "Ada", type: "character" });
  await game.realmspire.finishCreation(ada, "scholar");
  const spells = ada.items.filter(({ type }) => type === "spell").map(({ name }) => name);
  expect(spells.toSorted()).toEqual(["Ember Dart", "Knit Flesh", "Stone Ward", "Wisp Light"]);
});

it("monsters' traits are not for sale, even by a GM", async () => {
  await startWorld();
  const ada = await Actor.create({ name: "Ada", type: "character" });
  await game.realmspire.finishCreation(ada);
  const listed = async (search) => {
    await game.realmspire.openFinder({ actor: ada, type: "perk", search });
    return document.querySelector(".rs-finder .rs-row")?.textContent;
  };
  expect(await listed("Vanguard")).toMatch(/\d XP/);
  expect(await listed("Troll Blood")).toMatch(/Troll Blood/);
  expect(await listed("Troll Blood")).not.toMatch(/\d XP/);
});

it("a skill that the world's game lacks is shown by its name, not its key", async () => {
  await startWorld();
  await game.settings.set("realmspire", "ruleset", "threeRanks");
  const { sheet } = await Item.create({ name: "Knife", type: "weapon", system: { skill: "sleightOfHand" } });
  await sheet.render(true);
  expect(sheet.element.querySelector("option[value=sleightOfHand]").textContent).toBe("Sleight of Hand");
});

describe.each(Object.values(GAMES).filter(({ id }) => id !== "realmspire"))("in a world of $id", (ruleset) => {
  const pack = readManifest().packs.find(({ flags }: any) => flags?.realmspire.game === ruleset.id).name;
  async function start() {
    await startWorld();
    await game.settings.set("realmspire", "ruleset", ruleset.id);
  }

  it("Quick NPC names only what the game has", () => {
    const known = { ...ruleset.attributes, ...ruleset.skills, ...ruleset.pools, ...ruleset.stats };
    for (const { scores, growth, skills, entered, trained = [] } of Object.values(ruleset.npcs.roles)) {
      expect(scores).toHaveLength(Object.keys(ruleset.attributes).length);
      expect([...Object.keys({ ...growth, ...skills, ...entered }), ...trained].filter((key) => !known[key])).toEqual(
        [],
      );
    }
  });

  it("Quick NPC makes each role from the game's own gear, unburdened, and stronger at the top rank", async () => {
    await start();
    for (const role of Object.keys(ruleset.npcs.roles)) {
      const [low] = await game.realmspire.quickNpcs({ role });
      const [high] = await game.realmspire.quickNpcs({ role, powerRank: 5 });
      const group = await game.realmspire.quickNpcs({ role, powerRank: 3, count: 3 });
      for (const { system, items } of [low, high, ...group]) {
        expect([system.ruleset, system.powerRank, system.load.level]).toEqual([ruleset.id, 0, 0]);
        const sources = items.contents.flatMap(({ _stats }) => _stats.compendiumSource ?? []);
        expect(sources.filter((source) => !source.includes(`.${pack}.`))).toEqual([]);
      }
      const total = ({ system }) => Object.values<any>(system.attributes).reduce((sum, { score }) => sum + score, 0);
      expect(total(high)).toBeGreaterThan(total(low));
      if (ruleset.levels) expect(high.system.level).toBe(5);
    }
  });

  it("pasted gear is the game's own, and Realmspire's is not found", async () => {
    await start();
    const [brute] = await game.realmspire.quickNpcs({ role: "brute" });
    const text = (await game.realmspire.writeStatBlock(brute)).replace("Battleaxe", "Battleaxe, Spelltome");
    const { actors, problems } = await game.realmspire.readStatBlocks(text);
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining("Spelltome")]);
    expect(actors[0].items[0].system.damage).toBe(packs[pack].find(({ name }) => name === "Battleaxe").system.damage);
  });
});
