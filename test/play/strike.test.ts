import { beforeEach, describe, expect, it } from "vitest";
import { become, conditions, drawn, pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";

let world, settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ world, settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const strike = (faces, attackers, targets, options = {}) =>
  withDice(faces, () => api.strike(attackers, { targets, ...options }));
const answer = (faces, card, key, options = {}) => withDice(faces, () => api.answer(card, key, options));
const text = async (card) => (await drawn(card)).text;
const begin = async () => {
  const combat = await (await createCombat(tokens)).startCombat();
  await settle();
  return combat;
};

describe("a Strike", () => {
  it("is defended by an NPC, rolls its damage, and hurts that token alone", async () => {
    const card = await strike([12, 4, 6], brenna, goblin);
    expect(await text(card)).toMatch(/Goblin Dodge .*Hit 13 damage taken 1d10 6 ?STR \+7/);
    expect(card.rolls.map((roll) => [roll.constructor.name, roll.total]).at(-1)).toEqual(["DamageRoll", 13]);
    await withDice([2], () => api.powerStrike(card));
    await expect(api.powerStrike(card)).rejects.toThrow("cannot be spent");
    await api.apply(card);
    expect([goblin, twin, tokens[2].baseActor].map((actor) => pool(actor, "health"))).toEqual([0, 15, 15]);
    expect([conditions(goblin), pool(brenna, "stamina")]).toEqual([["wounded", "unconscious"], 5]);
    await expect(api.spend(card, "luckySuccess", { side: 1 })).rejects.toThrow("cannot be spent");
    await api.undo(card, { entry: 1 });
    await expect(api.undo(card, { entry: 1 })).rejects.toThrow("already been undone");
    expect([pool(goblin, "health"), conditions(goblin)]).toEqual([15, []]);
    expect((await drawn(card)).buttons).toEqual(expect.arrayContaining(["apply", "luckySuccess"]));
  });

  it("waits for a player, takes off shield and armor, and keeps its damage through Luck", async () => {
    const card = await strike([9], goblin, brenna, { twoHanded: false });
    expect((await drawn(card)).buttons).toEqual(expect.arrayContaining(["dodge", "parry", "block", "none"]));
    await expect(api.apply(card)).rejects.toThrow("nothing for you to apply");
    await answer([8, 6], card, "block");
    expect(await text(card)).toMatch(/Hit 7 damage.*Brenna Ashdown could still spend Luck Points/);
    await api.spend(card, "luckySuccess", { side: 1 });
    expect(await text(card)).toMatch(/Blocked 2 damage dealt 1d6 6 ?STR \+4 ?Shield −5 ?Armor −3/);
    await api.apply(card);
    expect([pool(brenna, "health"), card.rolls.length]).toEqual([28, 3]);
  });

  it("is defended only once a reroll has made it pass", async () => {
    const card = await strike([19], brenna, goblin);
    expect(card.system.results).toEqual(["miss"]);
    await withDice([10, 11], () => api.spend(card, "reroll"));
    expect([card.system.results, card.system.sides[1].choice]).toEqual([["miss"], "dodge"]);
  });

  it("shoots at long range, uses up arrows, and cannot be parried", async () => {
    const arrows = tamsin.items.getName("Arrow");
    await arrows.update({ "system.quantity": 1 });
    const card = await strike([11], tamsin, brenna, { longRange: true });
    expect([card.rolls[0].targetNumber, arrows.system.quantity]).toEqual([11, 0]);
    await expect(api.answer(card, "parry")).rejects.toThrow("cannot answer");
    await expect(api.powerStrike(card)).rejects.toThrow("cannot be spent");
    await answer([3], card, "none");
    expect(await text(card)).toMatch(/7 damage 1d8 3 ?AGI \+7 ?Armor −3/);
    await expect(api.strike(tamsin, { targets: brenna })).rejects.toThrow("no ammunition");
    await api.undo(card);
    expect(arrows.system.quantity).toBe(1);
  });

  it("works unarmed, with no token and no target", async () => {
    const monk = await Actor.create({ name: "Monk", type: "character" });
    const card = await strike([5, 4], monk, undefined);
    await api.apply(card, { targets: goblin });
    await expect(api.apply(card, { targets: brenna })).rejects.toThrow("nothing for you to apply");
    expect([pool(goblin, "health"), pool(brenna, "health")]).toEqual([6, 30]);
  });

  it("meets no defence from the unconscious", async () => {
    await api.setPool(tamsin, "health", 0);
    expect((await strike([5, 2], goblin, tamsin)).system.results).toEqual(["hit"]);
  });

  it("is made by several NPCs on one card, which share out the targets", async () => {
    const card = await strike([5, 6], [goblin, twin], [brenna, tamsin]);
    await answer([2], card, "none");
    await answer([3], card, "none");
    await api.apply(card);
    expect([pool(brenna, "health"), pool(tamsin, "health")]).toEqual([27, 15]);
    await expect(api.strike(goblin, { targets: [brenna, tamsin] })).rejects.toThrow("one target");
  });

  it("looks the same to its target whether a hidden attack passed or failed", async () => {
    const cards = [
      await strike([12], goblin, brenna, { visibility: "gm" }),
      await strike([19], goblin, brenna, { visibility: "gm" }),
    ];
    await answer([3, 5], cards[0], "parry");
    await answer([3], cards[1], "parry");
    expect(cards.map(({ system, rolls }) => [system.results[0], rolls.length])).toEqual([
      ["hit", 1],
      ["miss", 1],
    ]);
    const [hit, miss] = await become("player1", world, ...cards);
    expect(await drawn(hit)).toEqual(await drawn(miss));
    expect(await text(hit)).toContain("Hidden");
    for (const card of [hit, miss]) await expect(game.realmspire.apply(card)).rejects.toThrow("nothing for you");
    await become("player2", world);
    expect(await text(hit)).toBe("");
  });

  it("costs nothing if its card cannot be saved, and an Apply that failed can be tried again", async () => {
    const isCard = ({ documentName }) => documentName === "ChatMessage";
    world.failNext(isCard);
    await expect(api.strike(tamsin, { targets: brenna })).rejects.toThrow();
    expect(tamsin.items.getName("Arrow").system.quantity).toBe(20);
    const card = await strike([12, 4, 6], brenna, goblin);
    world.failNext(isCard, "undefined");
    await expect(api.apply(card)).rejects.toThrow("could not be saved");
    expect([pool(goblin, "health"), conditions(goblin)]).toEqual([15, []]);
    await api.apply(card);
    expect(pool(goblin, "health")).toBe(2);
  });

  it("cannot reach another's actor from a card that a player wrote", async () => {
    const real = await strike([12, 4, 6], brenna, goblin);
    const { type, system } = real.toObject();
    await become("player1", world);
    const [forged, victim] = await become("gm", world, await ChatMessage.create({ type, system }), goblin);
    await expect(game.realmspire.apply(forged)).rejects.toThrow("nothing for you");
    expect([(await drawn(forged)).buttons.includes("apply"), pool(victim, "health")]).toEqual([false, 15]);
  });
});

describe("in combat", () => {
  it("spends Action Points, and goes past a limit only when told to", async () => {
    await begin();
    await strike([19], brenna, goblin);
    const second = await strike([19], brenna, goblin);
    await expect(api.strike(brenna, { targets: goblin })).rejects.toThrow("limit of 2 attacks");
    await api.undo(second);
    await strike([19], brenna, goblin);
    await strike([19], brenna, goblin, { anyway: true });
    expect([pool(brenna, "actions"), pool(goblin, "actions")]).toEqual([0, 3]);
    const card = await strike([5], goblin, brenna);
    await expect(api.answer(card, "parry")).rejects.toThrow("no Action Points");
    await answer([9], card, "parry", { anyway: true });
  });

  it("leaves an NPC undefended once its Action Points are gone", async () => {
    await begin();
    await api.setPool(goblin, "actions", 1);
    const cards = [await strike([5, 9], brenna, goblin), await strike([5, 2], brenna, goblin)];
    expect(cards.map(({ system }) => system.sides[1].choice)).toEqual(["dodge", "none"]);
  });

  it("refunds no Action Point of a round that is over", async () => {
    const combat = await begin();
    const card = await strike([19], brenna, goblin, { powerStrike: true });
    await combat.nextRound();
    await settle();
    await strike([19], brenna, goblin);
    await api.undo(card);
    expect([pool(brenna, "actions"), pool(brenna, "stamina")]).toEqual([2, 6]);
  });
});

describe("Apply all", () => {
  const blast = () => api.rollDamage(null, { formula: "4", targets: [goblin, twin, brenna], ignoreArmor: true });
  const healths = () => [goblin, twin, brenna].map((actor) => pool(actor, "health"));

  it("writes the card once, and calls the hooks for each blow", async () => {
    const card = await blast();
    const heard = [];
    Hooks.on("realmspire.preApply", (_, { row }) => void heard.push(`before ${row}`));
    Hooks.on("realmspire.apply", (_, { row }) => heard.push(`after ${row}`));
    const before = world.writes.length;
    await api.apply(card);
    // The second write only clears the journal.
    const written = world.writes.slice(before).filter(({ documentName }) => documentName === "ChatMessage");
    expect(written.map(({ data }) => "system" in data[0])).toEqual([true, false]);
    expect([healths(), heard.length, heard.slice(0, 3)]).toEqual([
      [11, 11, 26],
      6,
      ["before 0", "before 1", "before 2"],
    ]);
  });

  it("hurts nobody if the card cannot be saved", async () => {
    const card = await blast();
    world.failNext((write) => write.documentName === "ChatMessage", "undefined");
    await expect(api.apply(card)).rejects.toThrow("could not be saved");
    expect(healths()).toEqual([15, 15, 30]);
    await api.apply(card);
    expect(healths()).toEqual([11, 11, 26]);
  });
});
