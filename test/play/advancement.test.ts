import { beforeEach, expect, it } from "vitest";
import { effectModifiersOf } from "../../src/rules/creature/effect-modifiers.ts";
import { USER_IDS } from "../double/server.ts";
import { startWorld } from "../support/world.ts";

let world, settle, ada;
beforeEach(async () => {
  ({ world, settle } = await startWorld());
  const system = { attributes: { strength: { score: 12 } }, skills: { athletics: { rank: 1 } } };
  ada = await Actor.create({ name: "Ada", type: "character", system, ownership: { [USER_IDS.player1]: 3 } });
});

const buy = (kind, key, free = false) => game.realmspire.buy(ada, { kind, key, free });
const refund = ({ id }) => game.realmspire.refund(ada, id);
const award = (xp) => game.realmspire.awardXp(ada, xp);
const perk = (name, free = false) =>
  buy("perk", game.packs.get("realmspire.perks").index.find((entry) => entry.name === name).uuid, free);
const ancestry = (name, strength) => ({ name, type: "ancestry", system: { offsets: { strength } } });

it("prices a point by the lasting score, and refunds the latest first", async () => {
  await award(3000);
  await ada.createEmbeddedDocuments("Item", [ancestry("Ork", 1)]);
  await ada.createEmbeddedDocuments("ActiveEffect", [
    { name: "Might", changes: [{ key: "system.attributes.strength.score", mode: 2, value: "4" }] },
  ]);
  const bought = [await buy("attribute", "strength"), await buy("attribute", "strength")];
  expect(bought.map(({ xp }) => xp)).toEqual([1300, 1400]);
  await expect(buy("attribute", "agility")).rejects.toThrow("not enough XP");
  await expect(buy("attribute", "luck")).rejects.toThrow("cannot raise");
  await expect(refund(bought[0])).rejects.toThrow("later purchase");
  await refund(bought[1]);
  await expect(refund(bought[1])).rejects.toThrow("already refunded");
  expect(ada._source.system.attributes.strength.score).toBe(13);
  expect((await buy("attribute", "agility")).xp).toBe(1000);
});

it("caps ranks by Power Rank, which a refund cannot get round", async () => {
  const xp = await award(5000);
  await expect(buy("skill", "athletics")).rejects.toThrow("Power Rank");
  const point = await buy("attribute", "agility");
  const rank = await buy("skill", "athletics");
  expect([rank.xp, ada.system.skills.athletics.rank]).toEqual([200, 2]);
  await expect(refund(point)).rejects.toThrow("Power Rank would fall");
  await expect(refund(xp)).rejects.toThrow("has been spent");
  for (const entry of [rank, point, xp]) await refund(entry);
  expect([ada.system.skills.athletics.rank, ada.system.attributes.agility.score]).toEqual([1, 10]);
});

it("buys once on a double click", async () => {
  await award(5000);
  await Promise.allSettled([buy("attribute", "agility"), buy("attribute", "agility")]);
  expect([ada.system.attributes.agility.score, ada.system.ledger.length]).toEqual([11, 2]);
});

it("sells Pack Mule once for each Athletics rank, and checks what perks need", async () => {
  await award(5000);
  await perk("Pack Mule");
  await expect(perk("Pack Mule")).rejects.toThrow("once for each rank");
  await expect(perk("Berserker")).rejects.toThrow("higher rank");
  const rank = await buy("skill", "athletics", true);
  const second = await perk("Pack Mule");
  expect(ada.system.stats.capacity).toBe(44);
  await expect(perk("Charge")).rejects.toThrow("another perk");
  await expect(perk("Adventurer")).rejects.toThrow("Power Rank");
  await expect(refund(rank)).rejects.toThrow("A perk needs this");
  await refund(second);
  expect([ada.system.stats.capacity, ada.items.size]).toEqual([39, 1]);
});

it("automates Hard to Look At, which is taken once", async () => {
  await award(200);
  await perk("Hard to Look At");
  await expect(perk("Hard to Look At")).rejects.toThrow("only once");
  const effectModifiers = effectModifiersOf(ada.system.creature);
  expect(effectModifiers.map(({ on, value }) => `${on[0]} ${value}`)).toEqual([
    "persuasion bane",
    "deception bane",
    "intimidation boon",
  ]);
});

it.each(["reject", "undefined"])("gives no perk if its price cannot be written (%s)", async (mode) => {
  await award(100);
  world.failNext(({ documentName }) => documentName === "Actor", mode);
  await expect(perk("Sprint")).rejects.toBeInstanceOf(Error);
  expect([ada.items.size, ada.system.ledger.length]).toEqual([0, 1]);
});

it("lets a player buy, but not award or give", async () => {
  const xp = await award(300);
  await startWorld({ world, user: "player1" });
  ada = game.actors.getName("Ada");
  for (const act of [() => award(100), () => buy("skill", "dodge", true), () => refund(xp)])
    await expect(act()).rejects.toThrow("Only a GM");
  await buy("skill", "dodge");
  await perk("Sprint");
  expect([ada.system.skills.dodge.rank, ada.items.size]).toEqual([1, 1]);
});

it("replaces one ancestry with the next, and loses no bought point", async () => {
  await ada.createEmbeddedDocuments("Item", [ancestry("Ork", 2)]);
  await buy("attribute", "strength", true);
  const [elf] = await ada.createEmbeddedDocuments("Item", [ancestry("Elf", -1)]);
  await settle();
  expect([ada.items.map(({ name }) => name), ada.system.attributes.strength.score]).toEqual([["Elf"], 12]);
  await elf.delete();
  expect(ada.system.attributes.strength.score).toBe(13);
});
