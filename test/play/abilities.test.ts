import { beforeEach, expect, it } from "vitest";
import { effectData } from "../support/actors.ts";
import { become, drawn, pool, withDice } from "../support/cards.ts";
import { salveOf, spellOf } from "../support/example-abilities.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";

let world, settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ world, settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const lastCard = () => game.messages.contents.at(-1);
const health = (actor) => pool(actor, "health");
const affect = (actor, key, value) => actor.createEmbeddedDocuments("ActiveEffect", [effectData("Charm", key, value)]);

it.each([
  ["spell", spellOf(2)],
  ["gear", salveOf("1")],
])("the effect of a %s applies when it is used, once, and not before", async (type, system) => {
  const effects = [{ ...effectData("Swift", "system.adjust.speed", 3), transfer: true }];
  const item = await Item.create(
    { name: "Haste", type, effects, system: { ...system, quantity: 2 } },
    { parent: tamsin },
  );
  const speed = () => tamsin.system.stats.speed;
  const before = speed();
  expect(tamsin.appliedEffects.map(({ name }) => name)).not.toContain("Swift");
  const [first, second] = [await api.useItem(item), await api.useItem(item)];
  expect(speed()).toBe(before + 3);
  await api.undo(second);
  expect(speed()).toBe(before + 3);
  await api.undo(first);
  expect(speed()).toBe(before);
});

it("an effect gives a bane to those who strike its bearer, without naming itself", async () => {
  await affect(goblin, "realmspire.attackers", "bane");
  const card = await withDice([19, 19], () => api.strike(brenna, { targets: goblin }));
  expect(card.system.sides[0].test.modifiers).toEqual([{ id: "target.0", label: "Target", value: "bane" }]);
  await withDice([19], () => api.strike(brenna, { targets: twin }));
});

it("an immunity keeps a condition off, whether an ability or a wound would give it", async () => {
  for (const key of ["slowed", "wounded"]) await affect(goblin, `realmspire.immunity.${key}`, "immune");
  const hex = await give(tamsin, [
    { targets: "several", outcomes: [{ kind: "condition", condition: "slowed", duration: "2" }] },
  ]);
  const card = await api.apply(await api.useItem(hex, { targets: [goblin, twin] }));
  for (const actor of [goblin, twin]) await api.damage(actor, 11);
  const has = ({ statuses }) => ["slowed", "wounded"].filter((key) => statuses.has(key));
  expect([has(goblin), has(twin)]).toEqual([[], ["slowed", "wounded"]]);
  expect((await drawn(card)).text).toContain("Slowed immune");
});

it("abilities that set each other off end after three, and Undo takes them all back", async () => {
  for (const actor of [goblin, twin])
    await give(actor, [{ when: "whenHit", outcomes: [{ kind: "damage", amount: "1" }] }]);
  const card = await api.apply(await api.rollDamage(goblin, { formula: "2", targets: [twin] }));
  expect([health(goblin), health(twin), game.messages.size]).toEqual([13, 12, 4]);
  await api.undo(card);
  expect([health(goblin), health(twin)]).toEqual([15, 15]);
});

it("a bad formula loses its own outcome and stops no roll", async () => {
  await give(brenna, [
    { when: "beforeTest", outcomes: [{ kind: "modifier", value: "1 / 0" }] },
    {
      when: "onHit",
      outcomes: [
        { kind: "extraDamage", amount: "lots" },
        { kind: "extraDamage", amount: "2" },
      ],
    },
  ]);
  await api.apply(await withDice([10, 5, 1], () => api.strike(brenna, { targets: goblin })));
  expect(health(goblin)).toBe(15 - (1 + 7 + 2));
});

it.each([
  ["half", 12],
  ["double", 1],
  [-2, 10],
])("whoever applies 7 damage can adjust it by %s", async (adjust, left) => {
  const card = await api.apply(await api.rollDamage(null, { formula: "7", targets: [goblin] }), { adjust });
  expect([health(goblin), (await drawn(card)).text]).toEqual([left, expect.stringContaining(`${15 - left} damage`)]);
});

it("a link names a type of damage, and a misspelt one is refused", async () => {
  const { readLink } = await import("../../src/apps/links/read-link.ts");
  expect(readLink("damage", " 2d4 + 1 Fire magic", null)).toMatchObject({ dice: "2d4 + 1", type: "fire", magic: true });
  await expect(api.damage(goblin, 3, { type: "fier" })).rejects.toThrow("no type of damage “fier”");
});

it("an NPC rerolls for free by itself while it has uses, and is never made to pay", async () => {
  await give(goblin, [
    { when: "afterTest", uses: { back: "rest.long" }, outcomes: [{ kind: "reroll" }] },
    { when: "beforeTest", prices: [{ pool: "stamina" }], outcomes: [{ kind: "modifier" }] },
  ]);
  const card = await withDice([19, 4], () => api.test(goblin, { skill: "dodge" }));
  await withDice([19], () => api.test(goblin, { skill: "dodge" }));
  expect([card.system.roll.passed, pool(goblin, "stamina")]).toEqual([true, 3]);
});

it("a turn's end does what is free, and offers once what costs something", async () => {
  const { id } = await give(brenna, [
    { when: "turnEnd", outcomes: [{ kind: "pool", way: "lose", pool: "mana" }] },
    { when: "turnEnd", prices: [{ pool: "stamina" }], outcomes: [{ kind: "heal", amount: "3" }] },
  ]);
  await api.setPool(brenna, "health", 10);
  const combat = await createCombat(tokens);
  for (const step of ["startCombat", "nextTurn"]) await combat[step]().then(settle);
  const card = lastCard();
  expect([pool(brenna, "mana"), (await drawn(card)).buttons]).toEqual([19, expect.arrayContaining([`${id}.a1`])]);
  await api.spend(card, `${id}.a1`);
  expect([health(brenna), pool(brenna, "stamina")]).toEqual([13, 5]);
  await expect(api.spend(card, `${id}.a1`)).rejects.toThrow("cannot be spent");
});

it("an ability reads the Successes of its test, also those that Luck adds", async () => {
  const bolt = await give(tamsin, [
    { targets: "one", test: { skill: "focus" }, outcomes: [{ kind: "damage", amount: "successes" }] },
  ]);
  const card = await withDice([3], () => api.useItem(bolt, { targets: goblin }));
  await api.apply(await api.spend(card, "luckySuccess"));
  expect(health(goblin)).toBe(15 - 5);
});

it("a player does not read the names of an NPC's abilities and resistances", async () => {
  await give(goblin, "troll");
  await give(goblin, [
    {
      name: "Slime",
      when: "whenHit",
      outcomes: [
        { kind: "lessDamage", amount: "1" },
        { kind: "reminder", text: "Ooze" },
      ],
    },
  ]);
  const card = await api.rollDamage(brenna, { formula: "4", type: "fire", targets: [goblin] });
  expect((await drawn(card)).text).toMatch(/Ooze.*Troll.*Slime/);
  await become("player1", world);
  expect((await drawn(card)).text).toMatch(/^(?!.*(Ooze|Troll|Slime)).*7 damage/);
});

it("a Power Strike on a card of format 1 is applied, and not sold again", async () => {
  const source = (await withDice([10, 5, 1], () => api.strike(brenna, { targets: goblin }))).toObject();
  const [{ damageType: _, ...row }] = source.system.rows;
  const rows = [{ ...row, powerDice: "1d6", powerDamage: { faces: [4], sum: 4 } }];
  const { consequences: _records, taken: _taken, dice: _dice, applied: _applied, ...system } = source.system;
  const card = await ChatMessage.create({ ...source, system: { ...system, format: 1, rows } });
  await expect(api.powerStrike(card)).rejects.toThrow("cannot be spent");
  expect((await drawn(card)).text).toContain("Power Strike 1d6 +4");
  await api.apply(card);
  expect(health(goblin)).toBe(15 - 12);
});
