import { beforeEach, expect, it, vi } from "vitest";
import { loadDice } from "../double/loaded-dice.ts";
import { become, drawn, pool, withDice } from "../support/cards.ts";
import { gain } from "../support/compendia.ts";
import { startParty } from "../support/fight.ts";

let world, settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ world, settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

async function asPlayer(user, ...documents) {
  await settle();
  const found = await become(user, world, ...documents);
  api = game.realmspire;
  return found;
}

it("an Unconscious goblin cannot Dodge a spell", async () => {
  const dart = await gain(tamsin, "spells", "Ember Dart");
  await goblin.toggleStatusEffect("unconscious", { active: true });
  loadDice(5, 5, 5);
  const card = await api.useItem(dart, { targets: goblin });
  expect([card.system.sides[1].test, (await drawn(card)).buttons.includes("apply")]).toEqual([null, true]);
});

it("an Unconscious actor outside combat is asked about, or stopped", async () => {
  await api.damage(goblin, 50);
  await expect(api.strike(goblin)).rejects.toThrow(/is down/);
  await expect(api.useItem(await gain(goblin, "equipment", "Caltrops"))).rejects.toThrow(/is down/);
  expect((await api.strike(goblin, { anyway: true })).type).toBe("strike");
});

it("a spell that was switched to healing in format 1 is not dodged", async () => {
  const blank = { ignoreArmor: false, magic: true, resistModifier: 0, against: "", free: false };
  const use = { ...blank, kind: "heal", formula: "1d8", skill: "focus", resist: "dodge" };
  const dart = await Item.create({ name: "Ember Dart", type: "spell", system: { cost: 2, use } }, { parent: tamsin });
  loadDice(5, 5, 5);
  expect((await drawn(await api.useItem(dart, { targets: goblin }))).text).not.toMatch(/Dodge/);
});

it("a card names an NPC by its token", async () => {
  await tokens[2].baseActor.update({ name: "Doppelganger" });
  await tokens[2].update({ name: "Innkeeper" });
  const card = await api.rollDamage(null, { formula: "2" });
  await api.apply(card, { targets: tokens[2].actor });
  await asPlayer("player1");
  expect((await drawn(card)).text).not.toMatch(/Doppelganger/);
});

it("Roll Again keeps a penalty switched off", async () => {
  await goblin.toggleStatusEffect("wounded", { active: true });
  const card = await withDice([1], () =>
    api.contest(goblin, twin, { skill: "athletics", switches: { "condition.wounded": false } }),
  );
  await withDice([1], () => api.answer(card, "athletics"));
  await withDice([5, 5], () => api.rollAgain(card));
  expect(card.rolls.map((roll) => roll.targetNumber)).toEqual([8, 8, 8, 8]);
});

it("Reveal after Roll Again shows the card to the table", async () => {
  const card = await withDice([1], () => api.contest(goblin, twin, { skill: "athletics", visibility: "gm" }));
  await withDice([1], () => api.answer(card, "athletics"));
  await withDice([5, 6], () => api.rollAgain(card));
  const { reveal } = await import("../../src/play/cards/reveal.ts");
  await reveal(card, card.system.rows[0].by);
  expect(card.whisper).toEqual([]);
});

it("a refusal names another's NPC by its token", async () => {
  await tokens[2].baseActor.update({ name: "Doppelganger" });
  await tokens[2].update({ name: "Innkeeper" });
  [goblin] = await asPlayer("player1", goblin);
  await expect(api.damage(goblin, 1)).rejects.toThrow("You do not own Innkeeper.");
});

it("whoever steps on a trap that was laid with no target may resist it, once", async () => {
  const caltrops = await gain(tamsin, "equipment", "Caltrops");
  const card = await withDice([3], () => api.useItem(caltrops));
  const health = pool(goblin, "health");
  await withDice([2], () => api.apply(card, { targets: goblin }));
  await withDice([19], () => api.apply(card, { targets: twin }));
  expect(pool(goblin, "health")).toBe(health);
  expect(pool(twin, "health")).toBeLessThan(health);
  await expect(api.apply(card, { targets: [goblin, twin] })).rejects.toThrow(/nothing for you to apply/);

  await api.apply(card, { targets: brenna });
  expect([card.system.changes.some(({ actor }) => actor === brenna.uuid), (await drawn(card)).buttons]).toEqual([
    false,
    expect.arrayContaining(["acrobatics", "none"]),
  ]);
});

it("a spell that can be resisted is refused against an actor of another game", async () => {
  const ada = await Actor.create({ name: "Ada", type: "character", system: { ruleset: "unboundTales" } });
  const dart = await gain(tamsin, "spells", "Ember Dart");
  await expect(api.useItem(dart, { targets: ada })).rejects.toThrow(/Ada belongs to another game/);
  await expect(api.useItem(await gain(ada, "spells", "Ember Dart"))).rejects.toThrow(/Choose another on its sheet/);
});

it("a card that waits for a resistance can be finished after that skill is removed", async () => {
  const abilities = [
    { id: "use", targets: "several", resist: { skill: "nature" }, outcomes: [{ kind: "damage", amount: "1" }] },
  ];
  const [trap] = await tamsin.createEmbeddedDocuments("Item", [
    { name: "Nettles", type: "gear", system: { abilities } },
  ]);
  const card = await api.useItem(trap, { targets: brenna });
  await api.houseRules.set({ "skills/nature": { removed: true } });
  expect((await drawn(card)).buttons).toContain("none");
});

it("a hidden token's own roll on a request stays with the GMs", async () => {
  await tokens[2].update({ hidden: true });
  const card = await api.request([brenna, goblin], { skill: "stealth" });
  await api.answer(card, "roll", { side: 1 });
  expect([card.rolls.length, card.system.sides[1].seenBy.every((id) => game.users.get(id).isGM)]).toEqual([0, true]);
});

it("a potion for a target that is marked Hostile asks whom it is for before it is drunk", async () => {
  for (const { actor } of tokens) await actor.update({ "system.pools.health.value": 10 });
  canvas.tokens.placeables.find(({ document }) => document === tokens[2]).setTarget(true);
  const potion = tamsin.items.getName("Healing Potion");
  const { activateItem: useItem } = await import("../../src/apps/sheets/item/activate-item.ts");
  const used = useItem(potion, { shiftKey: true });
  const choice = await vi.waitUntil(() => document.querySelector("select[name=whom]"), 10_000);
  expect([potion.system.quantity, [...choice.options].map(({ textContent }) => textContent.trim())]).toEqual([
    1,
    [tamsin.name, tokens[2].name],
  ]);
  choice.closest("form").requestSubmit();
  await used;
  expect(game.messages.contents.at(-1).system.sides[1].actor).toBe(tamsin.uuid);
});

it("one potion is for one drinker, whom the user picks among the friends that are targeted", async () => {
  for (const { actor } of tokens) await actor.update({ "system.pools.health.value": 10 });
  const potion = tamsin.items.getName("Healing Potion");
  await expect(api.useItem(potion, { targets: [brenna, goblin] })).rejects.toThrow("takes one target");
  await tokens[2].update({ disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY });
  for (const token of [tokens[0], tokens[2]])
    canvas.tokens.placeables.find(({ document }) => document === token).setTarget(true, { releaseOthers: false });
  const { activateItem } = await import("../../src/apps/sheets/item/activate-item.ts");
  const used = activateItem(potion, { shiftKey: true });
  const choice = await vi.waitUntil(() => document.querySelector("select[name=whom]"), 10_000);
  expect([...choice.options].map(({ textContent }) => textContent.trim())).toEqual([
    tamsin.name,
    brenna.name,
    "Goblin",
  ]);
  choice.value = "1";
  choice.dispatchEvent(new Event("input", { bubbles: true }));
  choice.closest("form").requestSubmit();
  await used;
  expect(game.messages.contents.at(-1).system.sides.map(({ actor }) => actor)).toEqual([tamsin.uuid, brenna.uuid]);
});

it("nothing is given to an actor whose unlinked tokens would each show a copy", async () => {
  const sword = brenna.items.getName("Longsword");
  const original = tokens[2].baseActor;
  const refused = /Select the one that is meant/;
  await expect(api.give(sword, original)).rejects.toThrow(refused);
  await expect(api.giveMoney(brenna, original, 1)).rejects.toThrow(refused);
  await expect(api.takeAll(brenna, original)).rejects.toThrow(refused);
  await expect(api.splitMoney(brenna, [tamsin, original])).rejects.toThrow(refused);
  const unplaced = await Actor.create({ name: "Smith", type: "npc" });
  await api.give(sword, unplaced);
  expect([brenna, original, unplaced].map(({ items }) => items.getName("Longsword")?.system.quantity ?? 0)).toEqual([
    0, 0, 1,
  ]);
});
