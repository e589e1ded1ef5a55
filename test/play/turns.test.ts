import { beforeEach, describe, expect, test, vi } from "vitest";
import { loadDice } from "../double/loaded-dice.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { startWorld } from "../support/world.ts";

let world, settle, tokens, brenna, tamsin, goblin, twin, combat;

beforeEach(async () => {
  ({ world, settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
});

async function step(...methods) {
  for (const method of methods) {
    await combat[method]();
    await settle();
    await vi.dynamicImportSettled();
    await settle();
  }
}

async function begin(fighters = tokens) {
  combat = await createCombat(fighters);
  await step("startCombat");
}

const order = () => combat.turns.map(({ name, initiative }) => `${name.split(" ")[0]} ${initiative}`);
const actions = (actor) => actor.system.pools.actions.value;
const health = (actor) => actor.system.pools.health.value;
const spend = (actor, points) => game.realmspire.shiftPool(actor, "actions", -points);

async function bless(parent, rounds, more = {}) {
  const changes = [{ key: "system.attributes.charisma.score", mode: 5, value: "30" }];
  const data = { name: "Blessed", duration: { rounds }, changes, ...more };
  return (await parent.createEmbeddedDocuments("ActiveEffect", [data]))[0];
}
const isBlessed = (actor) => actor.system.attributes.charisma.score === 30;

describe("initiative", () => {
  test("a tie goes to the higher Initiative, then the higher Luck score, and holds when scores change", async () => {
    // Initiative 8, 11, 7 and 8; Luck 8, 10, 4 and 9.
    await twin.update({ system: { attributes: { perception: { score: 8 }, luck: { score: 9 } } } });
    combat = await createCombat(tokens, { rolling: true });
    for (const combatant of combat.combatants) await combatant.update({ initiative: 12 });
    const actors = () => combat.turns.map(({ actor }) => actor.uuid);
    const expected = [tamsin, twin, brenna, goblin].map(({ uuid }) => uuid);
    expect(actors()).toEqual(expected);
    await brenna.update({ "system.attributes.luck.score": 40 });
    combat.setupTurns();
    expect(actors()).toEqual(expected);
  });

  test("like NPCs roll once", async () => {
    combat = await createCombat(tokens, { rolling: true });
    loadDice(1, 1, 3);
    await combat.rollAll();
    expect(order()).toEqual(["Tamsin 12", "Goblin 10", "Goblin 10", "Brenna 9"]);
    expect(game.messages.filter(({ rolls }) => rolls.length > 0)).toHaveLength(3);
  });

  test("a latecomer joins its kind without moving the turn, and one of them can roll again alone", async () => {
    await begin([tokens[2], tokens[0]]);
    await step("nextTurn");
    const { id, actorId, parent } = tokens[3];
    const [late] = await combat.createEmbeddedDocuments("Combatant", [{ tokenId: id, actorId, sceneId: parent.id }]);
    await combat.rollInitiative(late.id);
    expect(order()).toEqual(["Goblin 20", "Goblin 20", "Brenna 19"]);
    expect(combat.combatant.actor).toBe(brenna);
    loadDice(2);
    await combat.rollInitiative(late.id);
    expect(order()).toEqual(["Goblin 20", "Brenna 19", "Goblin 9"]);
  });

  test.each([
    [
      "the game says so",
      () => Object.assign(goblin.system.creature.ruleset.combat.automation, { sharedInitiative: false }),
    ],
    ["they are on different sides", () => tokens[3].update({ disposition: 1 })],
  ])("they roll apart if %s", async (_, part) => {
    await part();
    combat = await createCombat(tokens.slice(2), { rolling: true });
    loadDice(1, 6);
    await combat.rollAll();
    expect(order()).toEqual(["Goblin 13", "Goblin 8"]);
  });
});

describe("Action Points", () => {
  test("refill as a combat begins, each round and as it ends, but not each turn", async () => {
    await spend(brenna, 2);
    await begin();
    expect(actions(brenna)).toBe(3);
    await spend(brenna, 2);
    await spend(goblin, 3);
    await step("nextTurn", "nextTurn", "nextTurn");
    expect([brenna, goblin, twin].map(actions)).toEqual([1, 0, 3]);
    await step("nextTurn");
    expect([brenna, goblin, twin].map(actions)).toEqual([3, 3, 3]);
    await spend(goblin, 1);
    await step("delete");
    expect(actions(goblin)).toBe(3);
  });

  test("do not refill again after a rewind, even after a reload", async () => {
    await begin();
    await step("nextRound");
    await spend(brenna, 2);
    await step("previousTurn");
    ({ settle } = await startWorld({ world }));
    combat = game.combat;
    await step("nextTurn");
    expect([combat.round, actions(game.actors.get(brenna.id))]).toEqual([2, 1]);
  });

  test("with no GM online, a player's turn does not end", async () => {
    await begin();
    ({ settle } = await startWorld({ world, user: "player1" }));
    combat = game.combat;
    await step("nextTurn");
    expect(combat.turn).toBe(0);
    expect(document.body.textContent).toContain("This needs a GM to be online.");
  });
});

describe("defeat", () => {
  test("an NPC at 0 Health is skipped until it is healed, and a character is not", async () => {
    await begin();
    await game.realmspire.setPool(goblin, "health", 0);
    await game.realmspire.setPool(tamsin, "health", 0);
    expect(combat.turns.map(({ isDefeated }) => isDefeated)).toEqual([false, false, true, false]);
    await step("nextTurn", "nextTurn");
    expect(combat.combatant.actor).toBe(twin);
    await game.realmspire.shiftPool(goblin, "health", 1);
    await step("nextTurn", "nextTurn", "nextTurn");
    expect(combat.combatant.actor).toBe(goblin);
  });

  test("undoing the blow brings it back", async () => {
    await begin();
    const card = await game.realmspire.damage(goblin, 20);
    expect(combat.turns[2].isDefeated).toBe(true);
    await game.realmspire.undo(card);
    await settle();
    expect([combat.turns[2].isDefeated, goblin.effects.size]).toEqual([false, 0]);
  });
});

describe("Burning", () => {
  test("hurts through armor as each own turn starts, and not again after a rewind", async () => {
    await tamsin.toggleStatusEffect("burning", { active: true });
    await begin();
    expect(health(tamsin)).toBe(20);
    loadDice(3, 1);
    await step("nextTurn");
    expect(health(tamsin)).toBe(17);
    await step("previousTurn", "nextTurn", "nextTurn", "previousTurn");
    expect(health(tamsin)).toBe(17);
    await step("nextRound", "nextTurn");
    expect(health(tamsin)).toBe(16);
  });

  test("spares a turn that is skipped, until it is played after all", async () => {
    await goblin.toggleStatusEffect("burning", { active: true });
    await begin();
    loadDice(2);
    await step("nextRound");
    expect(health(goblin)).toBe(15);
    await step("previousTurn", "previousTurn", "previousTurn", "nextTurn");
    expect([goblin, twin].map(health)).toEqual([13, 15]);
  });

  test("keeps a hidden creature's card from the players", async () => {
    await goblin.toggleStatusEffect("burning", { active: true });
    await tokens[2].update({ hidden: true });
    await begin([tokens[2]]);
    const { whisper, system } = game.messages.contents.at(-1);
    expect([system.title, whisper.map((id) => game.users.get(id).isGM)]).toEqual(["Burning", [true, true]]);
  });

  test("for two rounds hurts twice", async () => {
    await begin([tokens[2]]);
    const effect = await goblin.toggleStatusEffect("burning", { active: true });
    await effect.update({ duration: { rounds: 2 } });
    loadDice(1, 2);
    await step("nextTurn", "nextTurn", "nextTurn");
    expect([health(goblin), goblin.effects.size]).toEqual([12, 0]);
  });
});

describe("an effect that lasts a number of rounds", () => {
  test.each([
    ["first", 0, 3],
    ["middle", 1, 3],
    ["last", 2, 3],
    ["only", 0, 1],
  ])("ends on time for the %s combatant", async (_, place, count) => {
    await begin(tokens.slice(0, count));
    await step(...Array(place).fill("nextTurn"));
    const { actor } = combat.combatant;
    await bless(actor, 1);
    await step(...Array(count - 1).fill("nextTurn"));
    expect(isBlessed(actor)).toBe(true);
    await step("nextTurn");
    expect([combat.round, combat.turn, isBlessed(actor)]).toEqual([2, place, false]);

    const written = world.writes.length;
    await step("previousTurn", "nextTurn");
    expect(world.writes.slice(written).map(({ documentName }) => documentName)).toEqual(["Combat", "Combat"]);
  });

  test("counts from the turn in which it was given, though that combatant is skipped or has left", async () => {
    await begin();
    await step("nextTurn", "nextTurn");
    await bless(brenna, 1);
    await bless(tamsin, 2);
    await game.realmspire.setPool(goblin, "health", 0);
    await step("nextRound", "nextTurn");
    expect(isBlessed(brenna)).toBe(true);
    await step("nextTurn");
    expect(isBlessed(brenna)).toBe(false);
    await step("nextRound");
    await combat.turns[2].delete();
    await step("nextTurn");
    expect(isBlessed(tamsin)).toBe(true);
    await step("nextTurn");
    expect(isBlessed(tamsin)).toBe(false);
  });

  test("waits for a combat, also on an item, and is not used up by a rewind", async () => {
    await bless(brenna.items.getName("Longsword"), 2);
    await begin();
    await step("nextRound", "previousRound", "nextRound", "nextTurn", "nextTurn", "nextTurn");
    expect(isBlessed(brenna)).toBe(true);
    await step("nextTurn");
    expect([combat.round, isBlessed(brenna)]).toEqual([3, false]);
  });

  test("starts again when switched on, and ends with the combat", async () => {
    await begin([tokens[0]]);
    const effect = await bless(brenna, 2);
    const untimed = await bless(brenna, null, { changes: [] });
    await step("nextTurn", "nextTurn");
    for (const disabled of [true, false]) await effect.update({ disabled });
    await step("nextTurn");
    expect(isBlessed(brenna)).toBe(true);
    await step("delete");
    expect([isBlessed(brenna), untimed.active]).toEqual([false, true]);
  });

  test("is set and cleared in the editor", async () => {
    await begin([tokens[0]]);
    const [kept, ended] = [await bless(brenna, null), await bless(brenna, null)];
    for (const { sheet } of [kept, ended]) await sheet.saveField("lasts.count", 1);
    await kept.sheet.saveField("lasts.count", null);
    await step("nextTurn");
    expect([kept.active, ended.active]).toEqual([true, false]);
  });

  test("leaves a condition that has another source", async () => {
    await begin([tokens[0]]);
    await bless(brenna, 1, { statuses: ["slowed"] });
    await bless(brenna, 2, { statuses: ["slowed"] });
    await step("nextTurn");
    expect(brenna.system.creature.conditions.has("slowed")).toBe(true);
    await step("nextTurn");
    expect(brenna.system.creature.conditions.has("slowed")).toBe(false);
  });

  test("does not take a real wound with it", async () => {
    await begin([tokens[0]]);
    await bless(brenna, 1, { statuses: ["wounded"] });
    await game.realmspire.damage(brenna, 20, { ignoreArmor: true });
    await step("nextTurn");
    expect(brenna.statuses.has("wounded")).toBe(true);
  });
});
