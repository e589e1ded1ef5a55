import { beforeEach, describe, expect, it } from "vitest";
import { USER_IDS } from "../double/server.ts";
import { bag, gear, remote, stock } from "../inventory/table.ts";
import { effectData } from "../support/actors.ts";
import { become, drawn, pool, withDice } from "../support/cards.ts";
import { packed } from "../support/compendia.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { takeErrors } from "../support/world.ts";
import { runs } from "../support/runs.ts";

let world, settle, tokens, brenna, tamsin, goblin, twin, api;

beforeEach(async () => {
  ({ world, settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

async function as(user, ...documents) {
  await settle();
  const found = await become(user, world, ...documents);
  api = game.realmspire;
  return found;
}

const hurt = (actor, amount) => api.damage(actor, amount, { ignoreArmor: true });

async function startFight(fighters = tokens) {
  const combat = await createCombat(fighters);
  await combat.startCombat();
  await settle();
  return combat;
}

describe("Undo", () => {
  it("of a blow and a cure, oldest first, leaves full Health", async () => {
    for (const card of [await hurt(tamsin, 10), await api.heal(tamsin, 8)]) await api.undo(card);
    expect(pool(tamsin, "health")).toBe(20);
  });

  it("of the first of two blows leaves what the second would have taken", async () => {
    const [first] = [await hurt(goblin, 10), await hurt(goblin, 10)];
    await api.undo(first);
    expect([pool(goblin, "health"), goblin.statuses.has("unconscious"), pool(twin, "health")]).toEqual([5, false, 15]);
  });

  it("keeps the Health that a lowered maximum was hiding", async () => {
    await hurt(brenna, 9);
    const [curse] = await brenna.createEmbeddedDocuments("ActiveEffect", [
      effectData("Curse", "system.adjust.health", -10),
    ]);
    await api.undo(await hurt(brenna, 1));
    await curse.delete();
    expect(pool(brenna, "health")).toBe(21);
  });

  it("is a player's only for their actor's latest change, and never for a burned score", async () => {
    [brenna] = await as("player1", brenna);
    const first = await hurt(brenna, 9);
    await api.heal(brenna, 30);
    await api.beginGameSession(brenna);
    const latest = await hurt(brenna, 12);
    expect([(await drawn(first)).buttons, (await drawn(latest)).buttons]).toEqual([[], ["undo"]]);
    await expect(api.undo(first)).rejects.toThrow("Only a GM");
    expect(pool(brenna, "health")).toBe(18);

    await api.setPool(brenna, "luck", 0);
    let burned = await api.use(brenna, "wellActually", { burn: true });
    await expect(api.undo(burned)).rejects.toThrow("Only a GM");
    [brenna, burned] = await as("gm", brenna, burned);
    await api.undo(burned);
    expect(brenna.system.attributes.luck.score).toBe(8);
  });

  it("of a hand-over puts a backpack back on, and a torch back into it", async () => {
    const backpack = () => brenna.items.getName("Backpack");
    await api.pack(brenna.items.getName("Torch"), backpack());
    await api.undoTransfer(await api.give(brenna.items.getName("Torch"), tamsin));
    await api.undoTransfer(await api.give(backpack(), tamsin));
    expect([backpack().isInUse, brenna.items.getName("Torch").system.container]).toEqual([true, backpack().id]);
  });

  it("of a transfer card that a player made up is refused as giving would be", async () => {
    [brenna] = await as("player1", brenna);
    const goods = [{ id: brenna.items.getName("Torch").id, name: "Torch", img: "", quantity: 1, contents: [] }];
    const system = { from: { uuid: game.actors.getName("Goblin").uuid }, to: { uuid: brenna.uuid }, goods };
    const [card] = await as("gm", await ChatMessage.create({ type: "transfer", system }));
    expect(await remote(world, "player1")("handBack", card.id)).toBe("hasUnlinkedTokens");
  });
});

describe("a combat", () => {
  it("that was forgotten can be deleted without touching those who fight on in another", async () => {
    const system = { ruleset: "unboundTales", pools: { health: { value: 0 } } };
    const hero = await Actor.create({ name: "Bram", type: "character", system });
    const [token] = await canvas.scene.createEmbeddedDocuments("Token", [(await hero.getTokenDocument()).toObject()]);
    const [forgotten] = [await startFight([...tokens, token]), await startFight([...tokens, token])];
    await api.shiftPool(brenna, "actions", -2);
    await forgotten.delete();
    await settle();
    expect([pool(brenna, "actions"), game.messages.size]).toEqual([1, 0]);
  });

  it("counts an attack whose card was deleted, and not one that was undone", async () => {
    await startFight();
    const strike = () => withDice([19], () => api.strike(brenna));
    await (await strike()).delete();
    await api.undo(await strike());
    await strike();
    await expect(api.strike(brenna)).rejects.toThrow("limit of 2");
  });

  it.runIf(runs(false, true))("stores no more after 96 rounds than after 32", async () => {
    const combat = await startFight();
    await brenna.update({ "system.overrides.health": 5000 });
    const arrow = tamsin.items.getName("Arrow");
    await arrow.update({ system: { quantity: 999, description: "Fletched with goose. ".repeat(100) } });
    const sizeAfter = async (rounds) => {
      for (let round = 0; round < rounds; round++) {
        await hurt(brenna, 25);
        await api.strike(tamsin);
        await combat.nextRound();
        await settle();
      }
      return JSON.stringify([brenna, tamsin, combat]).length;
    };
    const early = await sizeAfter(32);
    expect(await sizeAfter(64)).toBeLessThan(early * 1.02);
    expect(JSON.stringify(game.messages.contents)).not.toContain("goose");
  });
});

describe("a card that a player wrote", () => {
  it("is refused if an entry is malformed", async () => {
    await as("player1");
    expect(await ChatMessage.create({ type: "action", system: { changes: [null] } })).toBeUndefined();
    expect(await ChatMessage.create({ type: "strike", system: { sides: [{ test: 20 }] } })).toBeUndefined();
    expect(takeErrors().map(({ name }) => name)).toEqual(Array(2).fill("DataModelValidationError"));
  });

  it("is marked when they edit its dice, and not when they spend on it", async () => {
    [brenna] = await as("player1", brenna);
    const card = await withDice([19, 18], async () => api.spend(await api.test(brenna, { skill: "focus" }), "reroll"));
    expect(card.system.edited).toBe(false);
    const { sides } = card.toObject().system;
    sides[0].test.dice = [20];
    await card.update({ system: { sides } });
    expect(card.system.edited).toBe(true);
  });

  it("is marked by the GM's client if they skip the hook", async () => {
    [brenna] = await as("player1", brenna);
    const [card] = await as("gm", await api.test(brenna, { skill: "focus" }));
    const data = [{ _id: card.id, system: { sides: card.toObject().system.sides } }];
    const operation = { action: "update", documentName: "ChatMessage", parentUuid: null, data, options: {} };
    world.connect("player1").send({ type: "write", id: 1, operation });
    await settle();
    expect(card.system.edited).toBe(true);
  });

  it("with no GM online and no target can be applied by a GM who returns", async () => {
    [brenna] = await as("player1", brenna);
    let card = await withDice([5, 4], () => api.strike(brenna, { twoHanded: false }));
    [card, goblin] = await as("gm", card, goblin);
    await api.apply(card, { targets: goblin });
    expect([pool(goblin, "health"), card.author.id]).toEqual([15 - (4 + 7), USER_IDS.gm]);
    await api.undo(card, { entry: 0 });
    expect(pool(goblin, "health")).toBe(15);
  });
});

describe.each(["dead", "unconscious"])("one who is %s", (condition) => {
  beforeEach(() => brenna.toggleStatusEffect(condition, { active: true }));

  it("starts a contest only if told to, and loses one with no roll", async () => {
    await expect(api.contest(brenna, tamsin, { skill: "focus" })).rejects.toThrow("is down");
    await api.contest(brenna, tamsin, { skill: "focus", anyway: true });
    const card = await withDice([5], async () =>
      api.answer(await api.contest(tamsin, brenna, { skill: "focus" }), "focus"),
    );
    expect([card.system.sides[1].test.dice, card.system.verdicts[0].winner]).toEqual([[], "starter"]);
  });

  it("is refused a March for that reason", () => expect(api.use(brenna, "march")).rejects.toThrow("is down"));
});

it("the dead are not healed, and the potion is kept", async () => {
  await hurt(brenna, 30);
  await brenna.toggleStatusEffect("dead", { active: true });
  const potion = tamsin.items.getName("Healing Potion");
  await expect(api.useItem(potion, { targets: brenna })).rejects.toThrow("is dead");
  await expect(api.heal(brenna, 5)).rejects.toThrow("is dead");
  expect([pool(brenna, "health"), potion.system.quantity]).toEqual([0, 1]);
});

it("a pile takes a weapon with no Bulk and no price, unless it is marked natural", async () => {
  const weapon = (name, natural) => ({ name, type: "weapon", system: { bulk: 0, natural } });
  await stock(goblin, weapon("Shiv", false), weapon("Bite", true));
  expect((await api.pileLoot([goblin.token])).items.map(({ name }) => name)).toEqual(["Spear", "Shiv"]);
});

it("a Power Strike is not sold once its target is gone", async () => {
  const card = await withDice([10, 19, 4], () => api.strike(brenna, { targets: goblin }));
  await goblin.token.delete();
  await expect(api.powerStrike(card)).rejects.toThrow("cannot be spent");
  expect(pool(brenna, "stamina")).toBe(6);
});

it("refunding one of two Pack Mules leaves one, though the other was deleted", async () => {
  await api.awardXp(brenna, 200);
  const perk = { kind: "perk", key: (await packed("perks", "Pack Mule")).uuid };
  const [first, second] = [await api.buy(brenna, perk), await api.buy(brenna, perk)];
  const count = () => brenna.items.filter(({ name }) => name === "Pack Mule").length;
  await brenna.items.get(first.id).delete();
  await api.refund(brenna, second.id);
  expect(count()).toBe(1);
  await api.refund(brenna, first.id);
  expect(count()).toBe(0);
});

it("a refusal gives its true reason", async () => {
  const [empty] = await stock(brenna, gear("Flask", 0), bag("Sack"));
  const stranger = await Actor.create({ name: "Ilse", type: "character", system: { ruleset: "alteredRealms" } });
  const card = await hurt(twin, 1);
  await twin.token.delete();
  const refusals = [
    [() => api.give(empty, tamsin), "has no Flask"],
    [() => api.awardXp(brenna, -5), "has only 0 unspent XP"],
    [() => api.groupAction([stranger], "rest", { kind: "long" }), "The game of Ilse has no such thing"],
    [() => api.undo(card), "That actor does not exist"],
    [() => api.rollDamage(null, { formula: "1000d1000" }), "at most 99 dice of 999 faces"],
    [() => api.rollDamage(null, { formula: "1", targets: Array(51).fill(goblin) }), "at most 50"],
  ];
  for (const [call, reason] of refusals) await expect.soft(call(), `${call}`).rejects.toThrow(reason);
});
