import { beforeEach, describe, expect, it } from "vitest";
import { become, conditions, drawn, pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { spellOf } from "../support/example-abilities.ts";

let world, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ world, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const learn = (ability = {}, { cost = 4, ...system } = {}) =>
  Item.create({ name: "Flare", type: "spell", system: { ...spellOf(cost, ability), ...system } }, { parent: tamsin });
const FLARE = {
  test: { skill: "focus" },
  resist: { skill: "dodge", modifier: "-2" },
  outcomes: [{ kind: "damage", amount: "2d6", magic: true }],
};

describe("a spell", () => {
  it("pays, tests, and throws once for all who fail to resist", async () => {
    const spell = await learn(FLARE);
    const card = await withDice([5, 12, 13, 3, 4], () => api.useItem(spell, { targets: [goblin, twin, brenna] }));
    await withDice([9], () => api.answer(card, "dodge"));
    await api.apply(card);
    expect([goblin, twin, brenna].map((actor) => pool(actor, "health"))).toEqual([15, 8, 23]);
    expect(pool(tamsin, "mana")).toBe(21);
    await api.undo(card);
    expect([pool(twin, "health"), pool(brenna, "health"), pool(tamsin, "mana")]).toEqual([15, 30, 25]);
  });

  it("costs its Mana when it fails, and works after a reroll", async () => {
    const spell = await learn({ ...FLARE, resist: null });
    const card = await withDice([15], () => api.useItem(spell, { targets: goblin }));
    expect([pool(tamsin, "mana"), (await drawn(card)).text]).toEqual([21, expect.stringContaining("No effect")]);
    await withDice([3, 1, 2], () => api.spend(card, "reroll"));
    expect((await drawn(card)).text).toContain("3 damage");
    await expect(api.spend(card, "luckySuccess")).rejects.toThrow("cannot be spent");
  });

  it("is refused without the Mana or with bad dice, and asks if it is not memorised", async () => {
    await expect(api.useItem(await learn({}, { cost: 26 }))).rejects.toThrow("enough Mana");
    await expect(api.useItem(await learn({ outcomes: [{ kind: "damage", amount: "@lots" }] }))).rejects.toThrow(
      "cannot be worked out",
    );
    const spell = await learn({}, { memorised: false });
    await expect(api.useItem(spell)).rejects.toThrow("not memorised");
    expect(pool(tamsin, "mana")).toBe(25);
    await api.useItem(spell, { anyway: true });
    expect(pool(tamsin, "mana")).toBe(21);
  });
});

it("a potion heals its user at once with no GM, is used up, and its player can undo only the healing", async () => {
  await api.setPool(tamsin, "health", 5);
  const [actor] = await become("player2", world, tamsin);
  const potion = actor.items.getName("Healing Potion");
  const card = await withDice([3, 4], () => game.realmspire.useItem(potion));
  expect([pool(actor, "health"), potion.system.quantity]).toEqual([14, 0]);
  await expect(game.realmspire.useItem(potion)).rejects.toThrow("no Healing Potion");
  await expect(game.realmspire.undo(card)).rejects.toThrow("Only a GM");
  await game.realmspire.undo(card, { entry: 1 });
  expect([pool(actor, "health"), potion.system.quantity]).toEqual([5, 0]);
});

it("rollDamage does nothing for an id that it has seen", async () => {
  const burn = () => api.rollDamage(null, { formula: "d4", targets: [goblin], applyAtOnce: true, id: "round 1" });
  const [first, second] = await withDice([3], () => Promise.all([burn(), burn()]));
  expect([second.id, pool(goblin, "health")]).toEqual([first.id, 12]);
});

describe("Undo", () => {
  it("works once, and keeps what happened later", async () => {
    const card = await api.damage(goblin, 4);
    await api.damage(goblin, 3);
    await Promise.allSettled([api.undo(card), api.undo(card)]);
    expect([pool(goblin, "health"), (await drawn(card)).buttons]).toEqual([12, []]);
  });

  it("leaves a wound that a later blow would have given, until that is undone too", async () => {
    const first = await api.damage(goblin, 11);
    await api.heal(goblin, 11);
    const second = await api.damage(goblin, 12);
    await api.undo(first);
    expect(conditions(goblin)).toEqual(["wounded"]);
    await api.undo(second);
    expect(conditions(goblin)).toEqual([]);
  });

  it("of healing knocks out only one who is left with no Health", async () => {
    await api.setPool(goblin, "health", 0);
    const [first, second] = [await api.heal(goblin, 3), await api.heal(goblin, 4)];
    await api.undo(first);
    expect([pool(goblin, "health"), conditions(goblin)]).toEqual([4, []]);
    await api.undo(second);
    expect(conditions(goblin)).toEqual(["unconscious"]);
  });

  it("of a roll's cost is the GM's, and of a march the player's", async () => {
    let [actor] = await become("player1", world, brenna);
    let card = await withDice([5], () => game.realmspire.test(actor, { skill: "athletics", exert: true }));
    await expect(game.realmspire.undo(card)).rejects.toThrow("Only a GM");
    await game.realmspire.undo(await game.realmspire.use(actor, "march", { points: 2 }));
    expect(pool(actor, "stamina")).toBe(5);
    [actor, card] = await become("gm", world, actor, card);
    await game.realmspire.undo(card);
    expect(pool(actor, "stamina")).toBe(6);
  });
});

describe("Concentrating", () => {
  beforeEach(() => brenna.toggleStatusEffect("concentrating", { active: true }));
  const lastTest = () => game.messages.contents.findLast(({ type }) => type === "test");

  it.each([
    ["a macro", [15], () => api.damage(brenna, 22)],
    ["the token HUD", [15], () => brenna.modifyTokenAttribute("pools.health", -19, true)],
    ["a card", [15], () => api.rollDamage(null, { formula: "22", targets: [brenna], applyAtOnce: true })],
  ])("is tested after heavy damage from %s, and follows a reroll", async (_, faces, hurt) => {
    await withDice(faces, hurt);
    expect(conditions(brenna)).toEqual(["wounded"]);
    await withDice([4], () => api.spend(lastTest(), "reroll"));
    expect(conditions(brenna)).toEqual(["wounded", "concentrating"]);
  });

  it("is not tested at the threshold, and comes back when the damage is undone", async () => {
    await api.undo(await api.damage(brenna, 21));
    expect(lastTest()).toBeUndefined();
    await api.undo(await withDice([15], () => api.damage(brenna, 22)));
    expect(conditions(brenna)).toEqual(["concentrating"]);
  });
});

it("a Long Rest offers to remove a wound that was there when it began", async () => {
  const early = await api.rest(brenna, "long");
  await api.damage(brenna, 22);
  const [short, long] = [await api.rest(brenna, "short"), await api.rest(brenna, "long")];
  for (const card of [early, short]) await expect(api.mend(card, brenna)).rejects.toThrow();
  expect((await drawn(long)).text).toContain("Remove Wounded");
  await api.mend(long, brenna);
  expect(conditions(brenna)).toEqual([]);
  await api.undo(long);
  expect([conditions(brenna), pool(brenna, "health")]).toEqual([["wounded"], 11]);
});
