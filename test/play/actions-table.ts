// Every action that changes the game. A row has its trips to the server counted, and `LONG_TESTS` cuts it at every write.
// It uses only Foundry's globals, so that the benchmark can run it in a browser too.

/** The sample world as this client has it. `foes` are all the goblins of the scene: 2, unless more were placed. */
export function cast() {
  const tokens = game.scenes.active.tokens.contents;
  const foes = tokens.filter(({ actorLink }) => !actorLink).map(({ actor }) => actor);
  const [brenna, tamsin, chest, hero] = ["Brenna Ashdown", "Tamsin Reed", "Chest", "Hero"].map((name) =>
    game.actors.getName(name),
  );
  const card = game.messages.contents.at(-1);
  return { api: game.realmspire, tokens, brenna, tamsin, chest, hero, foes, card, combat: game.combats.contents[0] };
}

export interface Action {
  /** The player who may do it, if one may. A GM may do all. */
  player?: "player1" | "player2";
  /** Whether it acts on all the goblins, however many there are. */
  crowd?: boolean;
  /** Whether it begins with a write of Foundry's own, which the system cannot take back. */
  begunByFoundry?: boolean;
  /** Whether a token's move sets it off. Nothing stores the path, so it is lost if the GM drops out before its card. */
  followsMove?: boolean;
  /** Whether a shape is drawn after it, which may fail without harm to the action. */
  drawsShape?: boolean;
  /** The first dice of `prepare`, and of `run`. */
  preparedDice?: number[];
  dice?: number[];
  /** Run by a GM beforehand. */
  prepare?(table: ReturnType<typeof cast>): unknown;
  run(table: ReturnType<typeof cast>): Promise<unknown>;
}

const inCompendium = async (pack, name) =>
  (await game.packs.get(`realmspire.${pack}`).getDocuments()).find((item) => item.name === name);

export async function createCombat({ tokens }) {
  const combat = await Combat.create({ active: true });
  const combatants = tokens.map(({ id, actorId, parent }, index) => {
    return { tokenId: id, actorId, sceneId: parent.id, initiative: 99 - index };
  });
  await combat.createEmbeddedDocuments("Combatant", combatants);
  return combat;
}

async function startFight(table) {
  await (await createCombat(table)).startCombat();
}

/** A fight in which everyone has spent an Action Point. */
async function fightOn(table) {
  await startFight(table);
  for (const actor of [table.brenna, ...table.foes]) await table.api.shiftPool(actor, "actions", -1);
}

const createHero = (ruleset, system = {}) =>
  Actor.create({ name: "Hero", type: "character", ownership: { default: 3 }, system: { ruleset, ...system } });

const createChest = () =>
  Actor.create({
    name: "Chest",
    type: "loot",
    ownership: { default: 2 },
    system: { money: 500 },
    items: [{ name: "Anvil", type: "gear", system: { bulk: 60, price: 30 } }],
  });

const createMerchant = async () => (await createChest()).update({ "system.shop.isMerchant": true });
const sellSword = ({ api, chest, brenna }) => api.trade(brenna.items.getName("Longsword"), chest);

const failedTest = ({ api, brenna }) => api.test(brenna, { skill: "athletics" });
const blast = ({ api, foes }) => api.rollDamage(null, { formula: "15", targets: foes });
const cutGoblin = ({ api, brenna, foes }) => api.strike(brenna, { targets: foes[0] });
const hurtTamsin = ({ api, tamsin }) => api.damage(tamsin, 12, { ignoreArmor: true });
const drink = ({ api, tamsin }) => api.useItem(tamsin.items.getName("Healing Potion"));
const giveTorch = ({ api, brenna, tamsin }) => api.give(brenna.items.getName("Torch"), tamsin, 2);
const travel = ({ api, brenna, foes }) => api.journey([brenna, ...foes], { days: 3, points: 3 });
const stayInTown = ({ api, brenna, foes }) => api.passDays([brenna, ...foes], { days: 3, cost: 1, rations: true });
const lootFoes = ({ api, foes }) => api.pileLoot(foes.map(({ token }) => token));
const twoStacks = ({ items }) => ["Longsword", "Torch"].map((name) => items.getName(name));
const lightTorch = ({ api, brenna }) => api.useItem(brenna.items.getName("Torch"));
const award = ({ api, brenna }) => api.awardXp(brenna, 500);
const buyPerk = async ({ api, brenna }) =>
  api.buy(brenna, { kind: "perk", key: (await inCompendium("perks", "Pack Mule")).uuid });
const splitTorches = ({ api, brenna }) => api.split(brenna.items.getName("Torch"), 1);
const ancestry = (name, perk) => ({ name, type: "ancestry", system: { features: [{ name: perk, type: "perk" }] } });
async function createAncestries({ brenna }) {
  await Item.create({ ...ancestry("Ork", "Tusks"), ownership: { default: 2 } });
  await brenna.createEmbeddedDocuments("Item", [ancestry("Elf", "Keen Ears")]);
}
const takeOrk = ({ api, brenna }) => api.acquire(game.items.getName("Ork"), brenna);
const teach =
  (ability) =>
  ({ tamsin }) =>
    tamsin.createEmbeddedDocuments("Item", [
      { name: "Knack", type: "perk", system: { abilities: [{ id: "a", ...ability }] } },
    ]);

const inTurn =
  (...steps) =>
  async () => {
    for (const step of steps) await step(cast());
  };

const gust = inTurn(teach({ targets: "several", outcomes: [{ kind: "push" }] }), ({ api, tamsin, foes }) =>
  api.useItem(tamsin.items.getName("Knack"), { targets: foes }),
);

const learnFog = async ({ api, tamsin }) => api.acquire(await inCompendium("spells", "Choking Fog"), tamsin);
const castFog = ({ api, tamsin }) => api.useItem(tamsin.items.getName("Choking Fog"), { aim: { x: 150, y: 2550 } });
const stepIn = ({ tokens }) => tokens[2].update({ x: 100, y: 2500 });

async function setTrap() {
  const behaviors = [{ type: "trap", system: { item: (await inCompendium("equipment", "Hunting Trap")).uuid } }];
  const shapes = [{ type: "circle", x: 150, y: 2550, radius: 100 }];
  await game.scenes.active.createEmbeddedDocuments("Region", [{ name: "Pit", shapes, behaviors }]);
}

export const ACTIONS: Record<string, Action> = {
  "a test": { player: "player1", run: failedTest },
  "a test with Exertion": {
    player: "player1",
    run: ({ api, brenna }) => api.test(brenna, { skill: "athletics", exert: true }),
  },
  "a reroll": {
    player: "player1",
    preparedDice: [19],
    prepare: failedTest,
    run: ({ api, card }) => api.spend(card, "reroll"),
  },
  "a contest": {
    player: "player1",
    crowd: true,
    run: ({ api, brenna, foes }) => api.contest(brenna, foes, { skill: "athletics" }),
  },
  "a contest rolled again": {
    player: "player1",
    preparedDice: [1, 1],
    prepare: async ({ api, brenna, tamsin }) =>
      api.answer(await api.contest(brenna, tamsin, { skill: "focus" }), "focus"),
    run: ({ api, card }) => api.rollAgain(card),
  },
  "a shot in a fight": {
    player: "player2",
    dice: [10, 19],
    prepare: startFight,
    run: ({ api, tamsin, foes }) => api.strike(tamsin, { targets: foes[0] }),
  },
  "a crowd's Strike": {
    crowd: true,
    prepare: startFight,
    run: ({ api, brenna, foes }) => api.strike(foes, { targets: brenna }),
  },
  "a defence": {
    player: "player1",
    preparedDice: [5],
    prepare: inTurn(startFight, ({ api, brenna, foes }) => api.strike(foes[0], { targets: brenna })),
    run: ({ api, card }) => api.answer(card, "dodge"),
  },
  "an Action Surge with a defence": {
    player: "player1",
    preparedDice: [5],
    prepare: inTurn(
      startFight,
      ({ api, brenna }) => api.setPool(brenna, "actions", 0),
      ({ api, brenna, foes }) => api.strike(foes[0], { targets: brenna }),
    ),
    run: ({ api, card }) => api.answer(card, "dodge", { surge: true }),
  },
  "a Strike that lands the one before": {
    player: "player1",
    preparedDice: [10, 19, 1],
    prepare: inTurn(startFight, cutGoblin),
    run: cutGoblin,
  },
  "a turn's end that lands a light hit": {
    begunByFoundry: true,
    preparedDice: [10, 19, 1],
    prepare: inTurn(({ foes }) => foes[0].update({ "system.attributes.endurance.score": 16 }), startFight, cutGoblin),
    run: ({ combat }) => combat.nextTurn(),
  },
  "a turn's end that lands a hit with an icon": {
    begunByFoundry: true,
    preparedDice: [10, 19, 1],
    prepare: inTurn(startFight, cutGoblin),
    run: ({ combat }) => combat.nextTurn(),
  },
  "a Power Strike": {
    player: "player1",
    preparedDice: [10, 19],
    prepare: ({ api, brenna, foes }) => api.strike(brenna, { targets: foes[0] }),
    run: ({ api, card }) => api.powerStrike(card),
  },
  "a spell": {
    player: "player2",
    crowd: true,
    prepare: async ({ api, tamsin }) => api.acquire(await inCompendium("spells", "Cinder Burst"), tamsin),
    run: ({ api, tamsin, foes }) => api.useItem(tamsin.items.getName("Cinder Burst"), { targets: foes }),
  },
  "an area": {
    player: "player2",
    drawsShape: true,
    dice: [2],
    prepare: async ({ api, tamsin }) => api.acquire(await inCompendium("spells", "Cinder Burst"), tamsin),
    run: ({ api, tamsin, tokens }) => api.useItem(tamsin.items.getName("Cinder Burst"), { aim: tokens[3] }),
  },
  "a zone": { player: "player2", drawsShape: true, prepare: learnFog, run: castFog },
  "a step into a zone": {
    begunByFoundry: true,
    followsMove: true,
    dice: [19, 1],
    prepare: inTurn(learnFog, castFog),
    run: stepIn,
  },
  "a step into a trap": { begunByFoundry: true, followsMove: true, dice: [19, 1, 1], prepare: setTrap, run: stepIn },
  "a push": { crowd: true, prepare: gust, run: ({ api, card }) => api.apply(card) },
  "the Undo of a push": {
    prepare: inTurn(gust, ({ api, card }) => api.apply(card)),
    run: ({ api, card }) => api.undo(card),
  },
  "a potion": { player: "player2", prepare: hurtTamsin, run: drink },
  "the Undo of a potion": { prepare: inTurn(hurtTamsin, drink), run: ({ api, card }) => api.undo(card) },
  "lighting a torch": { player: "player1", run: lightTorch },
  "the Undo of lighting a torch": { prepare: lightTorch, run: ({ api, card }) => api.undo(card) },
  "filling a lantern": {
    player: "player1",
    async prepare({ api, brenna }) {
      for (const name of ["Lantern", "Oil Flask"]) await api.acquire(await inCompendium("equipment", name), brenna);
    },
    run: ({ api, brenna }) => api.useItem(brenna.items.getName("Lantern")),
  },
  "a roll of damage": { crowd: true, run: blast },
  "Apply all": { crowd: true, prepare: blast, run: ({ api, card }) => api.apply(card) },
  "the Undo of Apply all": {
    crowd: true,
    prepare: inTurn(blast, ({ api, card }) => api.apply(card)),
    run: ({ api, card }) => api.undo(card),
  },
  "heavy damage while Concentrating": {
    player: "player1",
    dice: [19],
    prepare: ({ brenna }) => brenna.toggleStatusEffect("concentrating", { active: true }),
    run: ({ api, brenna }) => api.damage(brenna, 25),
  },
  healing: { player: "player2", prepare: hurtTamsin, run: ({ api, tamsin }) => api.heal(tamsin, 9) },
  "a typed pool": { player: "player1", run: ({ api, brenna }) => api.setPool(brenna, "health", 0) },
  "a step of a pool": { player: "player1", run: ({ api, brenna }) => api.shiftPool(brenna, "mana", -1) },
  "a ward that rests on Concentration": {
    player: "player2",
    prepare: teach({ uses: { back: "rest.long" }, outcomes: [{ kind: "effect", duration: "3", concentration: true }] }),
    run: ({ api, tamsin }) => api.useItem(tamsin.items.getName("Knack")),
  },
  "applying a condition for some rounds": {
    crowd: true,
    prepare: inTurn(
      teach({ targets: "several", outcomes: [{ kind: "condition", condition: "slowed", duration: "2" }] }),
      ({ api, tamsin, foes }) => api.useItem(tamsin.items.getName("Knack"), { targets: foes }),
    ),
    run: ({ api, card }) => api.apply(card),
  },
  "an action that everyone has": {
    player: "player1",
    prepare: startFight,
    run: ({ api, brenna }) => api.useCommonAction(brenna, "takeCover"),
  },
  "a typed value of a condition": {
    player: "player1",
    run: ({ api, brenna }) => api.setCondition(brenna, "bleeding", 3),
  },
  "a March": { player: "player1", run: ({ api, brenna }) => api.use(brenna, "march", { points: 3 }) },
  "allowing a Well Actually": {
    prepare: ({ api, brenna }) => api.use(brenna, "wellActually"),
    run: ({ api, card }) => api.ruleOnUse(card, true),
  },
  "refusing a Well Actually": {
    prepare: ({ api, brenna }) => api.use(brenna, "wellActually", { points: 2 }),
    run: ({ api, card }) => api.ruleOnUse(card, false),
  },
  "a rest": { player: "player2", prepare: hurtTamsin, run: ({ api, tamsin }) => api.rest(tamsin, "long") },
  "mending a wound": {
    player: "player1",
    prepare: inTurn(
      ({ api, brenna }) => api.damage(brenna, 25),
      ({ api, brenna }) => api.rest(brenna, "long"),
    ),
    run: ({ api, card, brenna }) => api.mend(card, brenna),
  },
  "a new game session": { player: "player1", run: ({ api, brenna }) => api.beginGameSession(brenna) },
  "a move": {
    player: "player1",
    prepare: () => createHero("unboundTales"),
    run: ({ api, hero }) => api.move(hero, "run"),
  },
  "a save": {
    player: "player1",
    dice: [1, 1],
    prepare: () => createHero("unboundTales", { pools: { health: { value: 0 } } }),
    run: ({ api, hero }) => api.save(hero, "endure"),
  },
  "a new round": { crowd: true, begunByFoundry: true, prepare: fightOn, run: ({ combat }) => combat.nextRound() },
  "a turn that starts with Burning": {
    begunByFoundry: true,
    prepare: inTurn(startFight, ({ tamsin }) => tamsin.toggleStatusEffect("burning", { active: true })),
    run: ({ combat }) => combat.nextTurn(),
  },
  "the end of a combat": { crowd: true, begunByFoundry: true, prepare: fightOn, run: ({ combat }) => combat.delete() },
  "damage to a group": { crowd: true, run: ({ api, foes }) => api.groupAction(foes, "damage", { amount: 15 }) },
  "a rest for a group": { crowd: true, run: ({ api, foes }) => api.groupAction(foes, "rest", { kind: "long" }) },
  "a journey": { crowd: true, run: travel },
  "the Undo of a journey": { crowd: true, prepare: travel, run: ({ api, card }) => api.undo(card) },
  "days in town": { crowd: true, run: stayInTown },
  "the Undo of days in town": { crowd: true, prepare: stayInTown, run: ({ api, card }) => api.undo(card) },
  "money for a group": { crowd: true, run: ({ api, foes }) => api.groupAction(foes, "money", { amount: 5 }) },
  "XP for a group": { run: ({ api, brenna, tamsin }) => api.groupAction([brenna, tamsin], "awardXp", { amount: 100 }) },
  "a request": { crowd: true, run: ({ api, foes }) => api.request(foes, { skill: "stealth" }) },
  "a test for a group": { crowd: true, run: ({ api, foes }) => api.groupTest(foes, { skill: "stealth" }) },
  "rolling for the absent": {
    crowd: true,
    prepare: ({ api, foes }) => api.request(foes, { skill: "stealth" }),
    run: ({ api, card }) => api.rollForAbsent(card),
  },
  "an attempt at a long task": {
    player: "player1",
    prepare: ({ api, brenna, foes }) => api.request(brenna, { skill: "athletics", goal: 30, rivals: foes }),
    run: ({ api, card }) => api.answer(card, "roll"),
  },
  "helping an answer": {
    player: "player1",
    prepare: ({ api, brenna, tamsin }) => api.request([brenna, tamsin], { skill: "athletics", help: true }),
    run: ({ api, card, brenna, tamsin }) => api.help(card, brenna, tamsin),
  },
  "a pool taken from a group": {
    crowd: true,
    run: ({ api, foes }) => api.groupAction(foes, "pool", { key: "stamina", amount: -4 }),
  },
  "accepting an offer to burn Luck": {
    player: "player1",
    prepare: ({ api, brenna }) => api.offerBurn(brenna, 2),
    run: ({ api, card }) => api.answer(card, "accept"),
  },
  "an award": { run: award },
  "buying a perk": { player: "player1", prepare: award, run: buyPerk },
  "a refund": {
    player: "player1",
    prepare: inTurn(award, buyPerk),
    run: ({ api, brenna }) => api.refund(brenna, brenna.system.ledger.at(-1).id),
  },
  "an improvement": {
    prepare: () => createHero("unboundTales"),
    run: ({ api, hero }) => api.improve(hero, "classFeature", { name: "Rage", free: true }),
  },
  "rolling scores": {
    player: "player1",
    prepare: () => createHero("alteredRealms"),
    run: ({ api, hero }) => api.rollScores(hero),
  },
  "finishing a character": {
    player: "player1",
    prepare: () => createHero("realmspire"),
    run: ({ api, hero }) => api.finishCreation(hero, "warrior"),
  },
  "finishing one with lucky numbers": {
    player: "player1",
    prepare: () => createHero("uesrpg"),
    run: ({ api, hero }) => api.finishCreation(hero),
  },
  "a hand-over": { player: "player1", run: giveTorch },
  "the Undo of a hand-over": { player: "player2", prepare: giveTorch, run: ({ api, card }) => api.undoTransfer(card) },
  "giving money": { player: "player1", run: ({ api, brenna, tamsin }) => api.giveMoney(brenna, tamsin, 5) },
  "taking all": {
    player: "player1",
    prepare: createChest,
    run: ({ api, chest, brenna }) => api.takeAll(chest, brenna),
  },
  "splitting money": {
    player: "player1",
    crowd: true,
    prepare: createChest,
    run: ({ api, chest, foes }) => api.splitMoney(chest, foes),
  },
  "a purchase": {
    player: "player1",
    prepare: () => game.items.getName("Rope").update({ "ownership.default": 2 }),
    run: ({ api, brenna }) => api.acquire(game.items.getName("Rope"), brenna, { pay: true }),
  },
  "buying from a merchant": {
    player: "player1",
    prepare: createMerchant,
    run: ({ api, chest, brenna }) => api.trade(chest.items.getName("Anvil"), brenna),
  },
  "selling to a merchant": { player: "player1", prepare: createMerchant, run: sellSword },
  "selling several stacks": {
    player: "player1",
    prepare: createMerchant,
    run: ({ api, brenna, chest }) => api.sell(twoStacks(brenna), chest),
  },
  "giving several stacks": {
    player: "player1",
    run: ({ api, brenna, tamsin }) => api.giveStacks(twoStacks(brenna), tamsin),
  },
  "the Undo of a sale": {
    player: "player1",
    prepare: inTurn(createMerchant, sellSword),
    run: ({ api, card }) => api.undoTransfer(card),
  },
  "a new ancestry": { player: "player1", prepare: createAncestries, run: takeOrk },
  "deleting an ancestry": {
    player: "player1",
    prepare: createAncestries,
    run: ({ brenna }) => brenna.items.getName("Elf").delete(),
  },
  "undoing a new ancestry": { prepare: inTurn(createAncestries, takeOrk), run: ({ api, card }) => api.undo(card) },
  "a payment": { player: "player1", run: ({ api, brenna }) => api.pay(brenna, 5) },
  "packing an item": {
    player: "player1",
    run: ({ api, brenna }) => api.pack(brenna.items.getName("Dagger"), brenna.items.getName("Backpack")),
  },
  "splitting a stack": { player: "player1", run: splitTorches },
  "merging stacks": {
    player: "player1",
    prepare: splitTorches,
    run: ({ api, brenna }) => api.merge(...brenna.items.filter(({ name }) => name === "Torch")),
  },
  "identifying an item": {
    prepare: ({ brenna }) => brenna.items.getName("Dagger").update({ "system.identified": false }),
    run: ({ api, brenna }) => api.identify(brenna.items.getName("Unidentified weapon")),
  },
  "discarding a full bag": {
    player: "player1",
    prepare: ({ api, brenna }) => api.pack(brenna.items.getName("Dagger"), brenna.items.getName("Backpack")),
    run: ({ api, brenna }) => api.discard(brenna.items.getName("Backpack")),
  },
  "looting the defeated": { crowd: true, run: lootFoes },
  "the Undo of a pile": { crowd: true, prepare: lootFoes, run: ({ api, card }) => api.undo(card) },
  "making a token a companion": { run: ({ api, foes }) => api.setCompanion(foes[0], true) },
};
