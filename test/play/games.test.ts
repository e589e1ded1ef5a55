import { beforeEach, describe, expect, it } from "vitest";
import { createCharacter, effectData } from "../support/actors.ts";
import { drawn, pool, withDice } from "../support/cards.ts";
import { createCombat } from "../support/fight.ts";
import { startWorld } from "../support/world.ts";
import { spellOf } from "../support/example-abilities.ts";

const OTHERS = ["uesrpg", "alteredRealms", "threeRanks", "unboundTales"];

let api;
let settle;
beforeEach(async () => {
  ({ settle } = await startWorld());
  api = game.realmspire;
});

async function ready(ruleset, pack = "characters", changes = null) {
  const source = (await game.packs.get(`realmspire.${pack}`).getDocuments()).find(
    ({ system }) => system.ruleset === ruleset,
  );
  const actor = await Actor.create(source.toObject());
  if (changes) await actor.update({ system: changes });
  return actor;
}

const novice = (ruleset) => Actor.create({ name: "Ada", type: "character", system: { ruleset } });
const roll = (faces, actor, options) => withDice(faces, () => api.test(actor, options));
const result = ({ system: { roll: thrown } }) => [
  thrown.targetNumber,
  thrown.total,
  thrown.passed,
  thrown.successes,
  thrown.critical,
];
const score = ({ system }, key) => system.attributes[key].score;

async function fight(...fighters) {
  const scene = await Scene.create({ name: "Ford" });
  const data = fighters.map(({ id, name, type }) => ({
    name,
    actorId: id,
    actorLink: true,
    disposition: type === "npc" ? -1 : 1,
  }));
  return createCombat(await scene.createEmbeddedDocuments("Token", data), { rolling: true });
}

describe("UESRPG", () => {
  it("rolls in degrees, rerolls once for a Luck Point, and adds a degree", async () => {
    const sera = await ready("uesrpg");
    const card = await roll([77], sera, { skill: "stealth" });
    expect([card.system.roll.constructor.name, ...result(card)]).toEqual(["PercentileRoll", 55, 77, false, 0, null]);
    expect(await drawn(card)).toMatchObject({
      text: expect.stringContaining("Failure 3 degrees"),
      buttons: expect.arrayContaining(["reroll", "burnReroll"]),
    });
    await withDice([43], () => api.spend(card, "reroll"));
    await api.spend(card, "degree");
    expect([...result(card), pool(sera, "luck")]).toEqual([55, 43, true, 5, null, 1]);
  });

  it("rerolls a critical failure only once it is cancelled by burning Luck", async () => {
    const sera = await ready("uesrpg");
    const card = await roll([85], sera, { skill: "stealth" });
    await expect(api.spend(card, "reroll")).rejects.toThrow("cannot be spent");
    await expect(api.spend(card, "burnCritical")).rejects.toThrow("cannot be spent");
    await api.spend(card, "burnCritical", { burn: true });
    expect([result(card).at(-1), score(sera, "luck"), pool(sera, "luck")]).toEqual([null, 32, 3]);
    await withDice([22], () => api.spend(card, "burnReroll", { burn: true }));
    expect([result(card).at(-1), score(sera, "luck")]).toEqual(["failure", 29]);
    expect(sera.system.fortuneIn(sera.system.creature).lucky).toEqual([7, 31]);
  });

  it("exerts, is wounded after armor, ignores the wound, and rests", async () => {
    const sera = await ready("uesrpg", "characters", { pools: { magicka: { value: 0 } } });
    expect(result(await roll([50], sera, { skill: "athletics", exert: true }))[0]).toBe(61);
    await expect(api.test(sera, { skill: "combatStyle", exert: true })).rejects.toThrow("Physical Exertion");
    await expect(api.use(sera, "ignoreWound", { burn: true })).rejects.toThrow("not Wounded");
    await api.damage(sera, 13);
    expect(result(await roll([50], sera, { attribute: "luck" }))[0]).toBe(17);
    await expect(api.use(sera, "ignoreWound")).rejects.toThrow("for good");
    await api.use(sera, "ignoreWound", { burn: true });
    expect([sera.statuses.has("wounded"), score(sera, "luck")]).toEqual([false, 27]);
    await api.rest(sera, "short");
    expect([pool(sera, "stamina"), pool(sera, "magicka"), pool(sera, "health")]).toEqual([4, 4, 10]);
    await api.rest(sera, "long");
    expect([pool(sera, "magicka"), pool(sera, "health")]).toEqual([42, 14]);
  });

  it("rolls distinct lucky numbers at creation, and gives NPCs theirs", async () => {
    const ada = await novice("uesrpg");
    await withDice([5, 5, 17, 80, 33, 17, 96], () => api.finishCreation(ada));
    expect(ada.system.fortune).toEqual({ lucky: [5, 17, 80, 33], unlucky: [96] });
    expect(result(await roll([80], ada, { attribute: "luck" }))).toEqual([40, 80, true, 8, "success"]);
    expect(result(await roll([3], await ready("uesrpg", "npcs"), { skill: "lore" })).at(-1)).toBe("success");
  });

  it("sells ranks and points, but not Luck", async () => {
    const sera = await ready("uesrpg");
    await api.awardXp(sera, 1000);
    const bought = [
      await api.buy(sera, { kind: "skill", key: "evade" }),
      await api.buy(sera, { kind: "attribute", key: "agility" }),
    ];
    expect(bought.map(({ xp }) => xp)).toEqual([300, 120]);
    await expect(api.buy(sera, { kind: "attribute", key: "luck" })).rejects.toThrow("cannot raise");
  });
});

describe("Altered Realms", () => {
  it.each([
    ["athletics", "might"],
    ["stealth", "focus"],
    ["lore", "brainstorms"],
    ["insight", "willpower"],
    ["deception", "panache"],
  ])("buys Advantage on %s with %s", async (skill, key) => {
    const ivo = await ready("alteredRealms");
    const before = pool(ivo, key);
    const card = await roll([3, 15], ivo, { skill, exert: true, dc: 14 });
    expect([card.system.roll.passed, before - pool(ivo, key)]).toEqual([true, 1]);
  });

  it("gives +2 where there is Advantage already, and rerolls once from the attribute's pool", async () => {
    const ivo = await ready("alteredRealms");
    const card = await roll([3, 6], ivo, {
      skill: "stealth",
      exert: true,
      dc: 14,
      modifiers: [{ label: "Dark", value: "boon" }],
    });
    expect(result(card)).toEqual([14, 13, false, 0, null]);
    await withDice([1, 2], () => api.spend(card, "focusReroll"));
    await expect(api.spend(card, "focusReroll")).rejects.toThrow("cannot be spent");
    expect([result(card)[1], pool(ivo, "focus")]).toEqual([9, 1]);
    await expect(api.test(ivo, { attribute: "dexterity", exert: true })).rejects.toThrow("Hyper-focus");
  });

  it("forbids a score of 0 unless someone assists", async () => {
    const ivo = await ready("alteredRealms", "characters", { attributes: { strength: { score: 0 } } });
    await expect(api.test(ivo, { skill: "athletics" })).rejects.toThrow("unless someone assists");
    expect(result(await roll([10], ivo, { skill: "athletics", assisted: true }))).toEqual([null, 7, null, 0, null]);
  });

  it("rushes, and rests and sleeps by the hour", async () => {
    const ivo = await ready("alteredRealms", "characters", { pools: { health: { value: 1 }, focus: { value: 0 } } });
    expect((await drawn(await api.use(ivo, "rush"))).text).toContain("Stamina −1Movement 2 m");
    await api.rest(ivo, "rest", { hours: 2 });
    expect([pool(ivo, "health"), pool(ivo, "focus")]).toEqual([7, 2]);
    await api.rest(ivo, "sleep");
    expect([pool(ivo, "health"), pool(ivo, "focus")]).toEqual([13, 3]);
    await expect(api.rest(ivo, "sleep", { hours: -1 })).rejects.toThrow("Hours must be");
  });

  it("rolls scores in chat, again only for a weak set", async () => {
    const ada = await novice("alteredRealms");
    const sets = (...faces) => Array.from({ length: 6 }, () => faces).flat();
    expect(await withDice(sets(1, 2, 3, 3), () => api.rollScores(ada))).toEqual([8, 8, 8, 8, 8, 8]);
    await withDice(sets(6, 1, 4, 2), () => api.rollScores(ada));
    expect((await drawn(game.messages.contents.at(-1))).text).toContain("12 (6, 1, 4, 2)");
    await expect(api.rollScores(ada)).rejects.toThrow("may not roll");
    await api.finishCreation(ada);
    expect([score(ada, "wisdom"), ada.system.ledger]).toEqual([12, []]);
  });

  it("keeps what point buy leaves, which buys only attributes", async () => {
    const ada = await novice("alteredRealms");
    await ada.update({ system: { attributes: { strength: { score: 18 } } } });
    await api.finishCreation(ada);
    expect([ada.system.ledger[0].xp, (await api.buy(ada, { kind: "attribute", key: "strength" })).xp]).toEqual([15, 4]);
    await expect(api.buy(ada, { kind: "skill", key: "lore" })).rejects.toThrow("cannot raise");
  });
});

describe("Three Ranks", () => {
  it("sums after modifiers, and stores no sum", async () => {
    const oda = await ready("threeRanks");
    await oda.createEmbeddedDocuments("Item", [
      { name: "Giant", type: "ancestry", system: { offsets: { strength: 2 } } },
    ]);
    await oda.createEmbeddedDocuments("ActiveEffect", [effectData("Haste", "system.attributes.agility.score", 1)]);
    expect([score(oda, "power"), score(oda, "body"), pool(oda, "health")]).toEqual([9, 16, 26]);
    expect(Object.keys(oda._source.system.attributes)).toHaveLength(12);
    const card = await roll([4], oda, { attribute: "body", dc: 20, save: true });
    expect([card.system.title, ...result(card)]).toEqual(["Body saving throw", 20, 20, true, 1, null]);
  });

  it("rerolls with a feature's Aptitude, and shows the rerolls", async () => {
    const oda = await ready("threeRanks", "characters", { level: 8 });
    await oda.createEmbeddedDocuments("ActiveEffect", [effectData("Keen", "realmspire.test.logic", "aptitude")]);
    const card = await roll([2, 6, 7], oda, { attribute: "logic" });
    expect((await drawn(card)).text).toMatch(/Total 8.*Rerolled: 2, 6/);
  });

  it("opposes attributes, and rolls a tie again", async () => {
    const [oda, warden] = [await ready("threeRanks"), await ready("threeRanks", "npcs")];
    const card = await withDice([10], () => api.contest(oda, warden, { attribute: "power" }));
    await withDice([13], () => api.answer(card, "finesse"));
    expect((await drawn(card)).text).toContain("A tie decides nothing");
    await withDice([10, 14], () => api.rollAgain(card));
    expect(card.system.verdicts[0].winner).toBe("opponent");
  });

  it("gives a point for each level gained, and holds creation to its budget", async () => {
    const oda = await ready("threeRanks", "characters", { level: 2 });
    await api.buy(oda, { kind: "attribute", key: "strength" });
    expect(score(oda, "body")).toBe(14);
    await expect(api.buy(oda, { kind: "attribute", key: "logic" })).rejects.toThrow("not enough Points");
    await expect(api.buy(oda, { kind: "attribute", key: "body" })).rejects.toThrow("no attribute");
    const ada = await novice("threeRanks");
    await ada.update({ system: { attributes: { logic: { score: 4 } } } });
    await expect(api.finishCreation(ada)).rejects.toThrow("outside");
  });
});

describe("Unbound Tales", () => {
  const state = (actor) => ["health", "injury", "recoveries"].map((key) => pool(actor, key));

  it("empties Stamina, then counts hit points against skill checks, and undoes both", async () => {
    const bram = await ready("unboundTales");
    const card = await api.damage(bram, 48);
    expect(state(bram)).toEqual([0, 3, 5]);
    expect(result(await roll([5, 5], bram, { skill: "athletics", dc: 12 }))).toEqual([12, 11, false, 0, null]);
    expect(result(await roll([5, 5], bram, { attribute: "body" }))[1]).toBe(13);
    await api.undo(card);
    expect(state(bram)).toEqual([45, 0, 5]);
  });

  it("heals for a recovery, fails without one, and lets a source pay", async () => {
    const bram = await ready("unboundTales", "characters", {
      pools: { health: { value: 10 }, recoveries: { value: 1 } },
    });
    await api.heal(bram, 5);
    await expect(api.heal(bram, 5)).rejects.toThrow("no Recoveries left");
    const card = await withDice([4], () => api.rollDamage(null, { formula: "1d6", kind: "heal", targets: [bram] }));
    await expect(api.apply(card)).rejects.toThrow("no Recoveries left");
    await api.heal(bram, 2, { free: true });
    expect(state(bram)).toEqual([17, 0, 0]);
  });

  it("attacks a defence, and a miss costs only Stamina", async () => {
    const [bram, raider] = [
      await ready("unboundTales"),
      await ready("unboundTales", "npcs", { pools: { health: { value: 1 } } }),
    ];
    const miss = () => withDice([4, 4], () => api.strike(bram, { targets: raider }));
    await api.apply(await miss());
    await api.apply(await miss());
    expect(state(raider)).toEqual([0, 0, 1]);
    const hit = await withDice([4, 3, 5, 1], () => api.strike(bram, { targets: raider, against: "bodyDefence" }));
    await api.apply(hit);
    expect([hit.system.results, state(raider)]).toEqual([["hit"], [0, 6, 1]]);
  });

  it("holds a spell's one roll against each target's defence", async () => {
    const [bram, raider, other] = [
      await ready("unboundTales"),
      await ready("unboundTales", "npcs"),
      await novice("unboundTales"),
    ];
    const system = spellOf(1, {
      test: { skill: "arcana", against: "agilityDefence" },
      outcomes: [{ kind: "damage", amount: "1d6", magic: true }],
    });
    const [spell] = await bram.createEmbeddedDocuments("Item", [{ name: "Spark", type: "spell", system }]);
    await api.apply(await withDice([6, 6, 4], () => api.useItem(spell, { targets: [raider, other] })));
    expect([pool(raider, "health"), pool(other, "health")]).toEqual([20, 41]);
  });

  it("gives a spell's caster nothing when it misses every defence", async () => {
    const [bram, raider] = [await ready("unboundTales"), await ready("unboundTales", "npcs")];
    const system = spellOf(1, {
      test: { skill: "arcana", against: "agilityDefence" },
      outcomes: [
        { kind: "damage", amount: "2" },
        { kind: "heal", to: "self", amount: "2", free: true },
      ],
    });
    const [spell] = await bram.createEmbeddedDocuments("Item", [{ name: "Leech", type: "spell", system }]);
    await api.setPool(bram, "health", 5);
    const other = await novice("unboundTales");
    await withDice([6, 6], () => api.useItem(spell, { targets: raider }));
    expect(pool(bram, "health")).toBe(5);
    await withDice([6, 6], () => api.useItem(spell, { targets: [raider, other] }));
    expect(pool(bram, "health")).toBe(7);
  });

  it("rolls initiative by side, allows one kind of move, and calls for saves at 0 Stamina", async () => {
    const [bram, ally, raider] = [
      await ready("unboundTales"),
      await novice("unboundTales"),
      await ready("unboundTales", "npcs"),
    ];
    const combat = await fight(bram, ally, raider);
    await withDice([9, 4], () => combat.rollAll());
    expect(combat.turns.map(({ initiative }) => initiative)).toEqual([9, 9, 4]);
    await combat.startCombat();
    const run = await api.move(bram, "run");
    expect((await drawn(run)).text).toContain("12 m");
    await expect(api.move(bram, "run")).rejects.toThrow("already used Run");
    await api.undo(run);
    await api.move(bram, "step");
    await api.move(bram, "step");
    await expect(api.move(bram, "walk")).rejects.toThrow("already used Step");

    await api.damage(raider, 26);
    await combat.nextTurn();
    await withDice([7, 7], async () => {
      await combat.nextTurn();
      await expect.poll(() => raider.statuses.has("incapacitated")).toBe(true);
      await settle();
    });
    expect(result(game.messages.contents.at(-1))).toEqual([16, 15, false, 0, null]);
    await withDice([2, 2], async () => {
      await combat.delete();
      await expect.poll(() => raider.statuses.has("dead")).toBe(true);
    });
  });

  it("takes five improvements to a level, after a rest, and refunds them", async () => {
    const bram = await ready("unboundTales", "characters", { attributes: { body: { score: 1 } } });
    await api.awardXp(bram, 31);
    const raise = (picks) => api.improve(bram, "attributes", { picks });
    await expect(raise(["body", "agility"])).rejects.toThrow("rest first");
    await api.rest(bram, "long");
    await expect(raise(["body", "dexterity"])).rejects.toThrow("Pick 2");
    await raise(["body", "agility"]);
    await expect(raise(["charisma", "foresight"])).rejects.toThrow("has been taken");
    await api.improve(bram, "physicalTraining", { picks: ["recovery"] });
    await api.improve(bram, "skillTraining", { picks: ["athletics"] });
    await api.improve(bram, "classFeature", { name: "Cleave" });
    const last = await api.improve(bram, "generalFeature", { name: "Tough" });
    expect([state(bram), bram.system.level, bram.system.stats.bodyDefence, bram.system.stats.lift]).toEqual([
      [57, 0, 7],
      2,
      14,
      14,
    ]);
    const next = await api.improve(bram, "physicalTraining", { picks: ["stamina"] });
    expect([next.xp, pool(bram, "health")]).toEqual([6, 69]);
    await expect(api.refund(bram, last.id)).rejects.toThrow("later purchase");
    await api.refund(bram, next.id);
    await api.refund(bram, last.id);
    expect([pool(bram, "health"), bram.system.level, bram.items.getName("Tough")]).toEqual([57, 1, undefined]);
  });
});

describe("several games in one world", () => {
  it("refuses a contest across games by name", async () => {
    const [ada, sera, ivo] = [await createCharacter(), await ready("uesrpg"), await ready("alteredRealms")];
    await expect(api.contest(ada, sera, { skill: "stealth" })).rejects.toThrow(
      "Sera Voln belongs to another game, UESRPG 3e, and Ada to Realmspire",
    );
    await expect(api.strike(sera, { targets: ivo })).rejects.toThrow("Altered Realms");
    expect(game.messages.size).toBe(0);
  });

  it("changes no stored actor with the setting, which icons and bars follow", async () => {
    const offered = () => CONFIG.statusEffects.filter(({ hud }) => hud !== false).map(({ id }) => id);
    await game.settings.set("realmspire", "ruleset", "unboundTales");
    expect([offered(), CONFIG.Actor.trackableAttributes.npc.bar]).toEqual([
      "blinded burning charmed frightened invisible paralyzed prone restrained slowed stunned bleeding grit warded incapacitated stable concentrating dead".split(
        " ",
      ),
      ["pools.health", "pools.injury", "pools.recoveries"],
    ]);
    const sera = await ready("uesrpg", "characters", { pools: { stamina: { value: -4 } } });
    await createCharacter({ ruleset: "realmspire" });
    await settle();
    expect([offered().includes("wounded"), [...sera.statuses], sera.prototypeToken.bar2.attribute]).toEqual([
      true,
      ["derived-unconscious", "derived-fatigue-4"],
      "pools.magicka",
    ]);
    expect((await novice("unboundTales")).prototypeToken.bar2.attribute).toBe("pools.recoveries");
    await settle();
    const stored = () => game.actors.map((actor) => actor.toObject());
    const before = stored();
    for (const id of [...OTHERS, "realmspire"]) await game.settings.set("realmspire", "ruleset", id);
    await settle();
    expect(stored()).toEqual(before);
  });

  it("keeps a module's status when the games in play change", async () => {
    CONFIG.statusEffects.push({ id: "modded", name: "Modded", img: "icons/svg/aura.svg" });
    await game.settings.set("realmspire", "ruleset", "threeRanks");
    expect(CONFIG.statusEffects.filter(({ id }) => id === "modded")).toHaveLength(1);
  });

  it.each(OTHERS)("reads the example stat block of %s, and its own NPC back", async (id) => {
    await game.settings.set("realmspire", "ruleset", id);
    expect((await api.readStatBlocks(game.i18n.localize(`REALMSPIRE.Games.${id}.statBlock`))).problems).toEqual([]);
    const npc = await ready(id, "npcs", id === "uesrpg" ? { size: "large" } : null);
    const { actors, problems } = await api.readStatBlocks(await api.writeStatBlock(npc));
    const essence = ({ system: { attributes, pools, stats, skills, level, size }, items }) => [
      attributes,
      pools,
      stats,
      skills,
      level,
      size,
      items.map(({ name }) => name),
    ];
    expect([problems, essence(await Actor.create(actors[0]))]).toEqual([[], essence(npc)]);
  });
});
