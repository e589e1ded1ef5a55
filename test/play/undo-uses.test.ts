import { beforeEach, expect, it } from "vitest";
import { startParty } from "../support/fight.ts";

let brenna, tamsin, api;
beforeEach(async () => {
  ({ brenna, tamsin } = await startParty());
  api = game.realmspire;
});

const spent = (item) => item.system.usesSpent.a0 ?? 0;

function wands(name, quantity) {
  const ability = { id: "a0", uses: { max: "2", back: "rest.long" }, outcomes: [{ kind: "reminder", text: "Zap" }] };
  return Item.create({ name, type: "gear", system: { quantity, abilities: [ability] } }, { parent: brenna });
}

it.each(["typed over", "handed on"])("Undo gives a use back after another item's uses were %s", async (how) => {
  const [wand, rod] = [await wands("Wand", 1), await wands("Rod", 1)];
  const card = await api.useItem(wand);
  await api.useItem(rod);
  await (how === "typed over" ? rod.update({ "system.usesSpent.a0": 2 }) : api.give(rod, tamsin));
  await api.undo(card);
  expect(spent(wand)).toBe(0);
});

it("Undo leaves uses that were typed since as they are", async () => {
  const wand = await wands("Wand", 1);
  const card = await api.useItem(wand);
  await wand.update({ "system.usesSpent.a0": 2 });
  await api.undo(card);
  expect(spent(wand)).toBe(2);
});

it.each([1, 2])("a use has no Undo while %i of 2 wands are with someone else", async (count) => {
  const stack = await wands("Wand", 2);
  await api.useItem(stack);
  const card = await api.useItem(stack);
  const receipt = await api.give(stack, tamsin, count);
  await expect(api.undo(card)).rejects.toThrow("rests on it");
  await api.undoTransfer(receipt);
  await api.undo(card);
  expect(brenna.items.filter(({ name }) => name === "Wand").map(spent)).toEqual([1]);
});
