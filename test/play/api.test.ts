import { beforeEach, expect, it } from "vitest";
import { withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";

let settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const GAMES = ["realmspire", "uesrpg", "alteredRealms", "threeRanks", "unboundTales"];
/** These stand for the user's own click or redraw icons: they reject nothing. */
const NOT_ACTIONS = ["runShortcut", "refreshConditionIcons", "forecast"];
const WRONG = {
  missing: undefined,
  null: null,
  text: "no such",
  fraction: -0.5,
  object: { misspelt: 1 },
  list: [null],
};

/** A good call of each function. An argument in `may` lists the wrong values that are fine in its place. */
const may = (value, ...allowed) => Object.assign(() => value, { allowed });
const isMay = (place) => typeof place === "function";
const optional = (value) => may(value, "missing");

async function goodCalls() {
  const make = (ruleset, creating = false) =>
    Actor.create({ name: "Ada", type: "character", system: { ruleset, creating } });
  const [tales, novice] = [await make("unboundTales"), await make("realmspire", true)];
  await api.damage(tales, 50);
  const test = await withDice([19], () => api.test(brenna, { skill: "focus" }));
  const strike = await withDice([2], () => api.strike(brenna, { targets: tamsin }));
  const blast = await api.rollDamage(null, { formula: "1", targets: [twin] });
  const rest = await api.rest(brenna, "long");
  const [torch, dagger] = ["Torch", "Dagger"].map((name) => brenna.items.getName(name));
  const skill = { skill: "focus" };
  const none = optional({});
  return {
    test: [brenna, skill],
    spend: [test, "reroll", none],
    contest: [brenna, goblin, skill],
    rollAgain: [test],
    strike: [brenna, none],
    powerStrike: [strike, none],
    useItem: [tamsin.items.getName("Healing Potion"), none],
    rollDamage: [may(null, "null"), { formula: "1" }],
    answer: [strike, "dodge", none],
    apply: [blast, none],
    undo: [strike, none],
    use: [brenna, "march", none],
    rest: [brenna, "short", none],
    mend: [rest, brenna],
    beginGameSession: [brenna],
    damage: [brenna, 1, none],
    heal: [brenna, 1, none],
    setPool: [brenna, "mana", 1],
    setCondition: [brenna, "bleeding", 1],
    shiftCondition: [brenna, "bleeding", 1],
    useCommonAction: [brenna, "dash", none],
    shiftPool: [brenna, "mana", 1],
    groupAction: [[brenna], "damage", { amount: 1 }],
    journey: [[brenna], none],
    passDays: [[brenna], none],
    groupTest: [[brenna], skill],
    request: [[brenna], skill],
    rollForAbsent: [test],
    ruleOnUse: [rest, true],
    help: [test, brenna, brenna],
    offerBurn: [[brenna], 1, none],
    finishCreation: [novice, optional("warrior")],
    rollScores: [novice],
    rollLuckyNumbers: [novice],
    improve: [tales, "classFeature", { name: "Rage", free: true }],
    move: [tales, "walk"],
    save: [tales, "endure", none],
    awardXp: [brenna, 1, may("", "missing", "text")],
    buy: [brenna, { kind: "skill", key: "focus" }],
    refund: [brenna, "id"],
    setTier: [goblin, may("weak", "null")],
    setCompanion: [goblin, true],
    quickNpcs: [{ role: "brute" }],
    readItems: [may("", "text")],
    openFinder: [none],
    readStatBlocks: [may("", "text")],
    writeStatBlock: [goblin],
    give: [torch, tamsin, optional(1), optional(undefined)],
    giveStacks: [[torch], tamsin],
    sell: [[dagger], tamsin, none],
    giveMoney: [brenna, tamsin, 1],
    takeAll: [twin, goblin],
    splitMoney: [brenna, [tamsin], none],
    undoTransfer: [test],
    trade: [dagger, tamsin, none],
    acquire: [game.items.getName("Rope"), brenna, none],
    pay: [brenna, 1],
    setCarry: [dagger, "left"],
    pack: [dagger, may(null, "null")],
    split: [tamsin.items.getName("Arrow"), 1],
    merge: [torch, torch],
    shiftQuantity: [torch, 1],
    discard: [dagger, none],
    identify: [dagger],
    undoIdentify: [rest],
    pileLoot: [[tokens[2]]],
    "houseRules.list": [optional("uesrpg")],
    "houseRules.set": [{ "pools/health/formula": "6 * END" }, optional("realmspire")],
    "houseRules.reset": [["pools/health/formula"], optional("realmspire")],
    "houseRules.export": [],
    "houseRules.import": [""],
    "book.export": [],
    "book.import": [await api.book.export(), optional({ overwrite: true })],
  };
}

/** Counts every write from now on. */
function watchWrites() {
  const writes = [];
  for (const action of ["create", "update", "delete"]) {
    for (const name of ["Actor", "Item", "ActiveEffect", "ChatMessage", "Token", "Setting"])
      Hooks.on(action + name, () => void writes.push(action + name));
  }
  return writes;
}

it("every call refuses a missing, null or wrong argument in words, and writes nothing", async () => {
  const calls = await goodCalls();
  const names = Object.entries(api).flatMap(([name, member]) =>
    typeof member === "object" ? Object.keys(member).map((key) => `${name}.${key}`) : name,
  );
  expect([...Object.keys(calls), ...NOT_ACTIONS].toSorted()).toEqual(names.toSorted());
  await settle();
  const writes = watchWrites();
  const faults = [];
  for (const [name, places] of Object.entries(calls)) {
    const good = places.map((place) => (isMay(place) ? place() : place));
    for (const [at, place] of places.entries()) {
      for (const [label, wrong] of Object.entries(WRONG).filter(
        ([key]) => !(isMay(place) && place.allowed.includes(key)),
      )) {
        const error = await foundry.utils
          .getProperty(
            api,
            name,
          )(...good.with(at, wrong))
          .then(
            () => null,
            (thrown) => thrown,
          );
        const isReadable = error?.reason && !/REALMSPIRE|{\w+}/.test(error.message);
        if (!isReadable || writes.length > 0)
          faults.push(`${name}, argument ${at + 1} ${label}: ${error?.message} ${writes.splice(0).join()}`);
      }
    }
  }
  expect(faults).toEqual([]);
}, 60_000);

it("every call with options refuses a misspelt one by name", async () => {
  const calls = Object.entries(await goodCalls()).filter(([name]) => !name.includes("."));
  const messages = {};
  for (const [name, places] of calls) {
    const good = places.map((place) => (isMay(place) ? place() : place));
    if (good.at(-1)?.constructor !== Object) continue;
    const options = { ...good.at(-1), difficulty: -5 };
    messages[name] = await api[name](...good.with(-1, options)).catch(({ message }) => message);
  }
  expect(Object.keys(messages)).toHaveLength(31);
  expect(Object.keys(messages).filter((name) => !String(messages[name]).includes("no option “difficulty”"))).toEqual(
    [],
  );
});

it.each(GAMES)("a test in %s accepts every documented option", async (ruleset) => {
  const ada = await Actor.create({ name: "Ada", type: "character", system: { ruleset, creating: false } });
  const [attribute] = Object.keys(ada.system.creature.ruleset.attributes);
  const options = {
    skill: null,
    attribute,
    modifiers: [{ label: "Rain", value: -1 }],
    required: 1,
    limitedBy: null,
    exert: false,
    dc: 12,
  };
  const { roll } = (await api.test(ada, options)).system;
  const plain = (await api.test(ada, { attribute, modifiers: options.modifiers })).system.roll;
  expect(roll.targetNumber).toBe(plain.targetNumber ?? 12);
});

it("an unknown kit does not end creation", async () => {
  const ada = await Actor.create({ name: "Ada", type: "character", system: { creating: true } });
  await expect(api.finishCreation(ada, "Warrior")).rejects.toThrow(/no kit “Warrior”. There are: warrior/);
});

it("the small actions have both hooks too, and the first can stop them", async () => {
  const tie = await withDice([19], () => api.contest(goblin, twin, { skill: "athletics" }));
  await withDice([19], () => api.answer(tie, "athletics"));
  await brenna.toggleStatusEffect("wounded", { active: true });
  const calls = {
    setPool: [brenna, "mana", 1],
    shiftPool: [brenna, "mana", 1],
    setTier: [goblin, "weak"],
    quickNpcs: [{ role: "brute" }],
    shiftQuantity: [brenna.items.getName("Torch"), 1],
    rollAgain: [tie],
    mend: [await api.rest(brenna, "long"), brenna],
    finishCreation: [brenna],
  };
  const heard = [];
  for (const [name, args] of Object.entries(calls)) {
    Hooks.once(`realmspire.pre${name[0].toUpperCase()}${name.slice(1)}`, () => false);
    Hooks.on(`realmspire.${name}`, () => void heard.push(name));
    await expect(api[name](...args)).rejects.toThrow(/stopped this/);
    await api[name](...args);
  }
  expect(heard).toEqual(Object.keys(calls));
});
