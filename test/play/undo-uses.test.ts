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

it.each([1, 2])(
  "a rest that brought uses back has no Undo while %i of 2 wands are with someone else",
  async (count) => {
    const stack = await wands("Wand", 2);
    for (const _ of [1, 2, 3]) await api.useItem(stack);
    const rest = await api.rest(brenna, "long");
    const receipt = await api.give(stack, tamsin, count);
    await expect(api.undo(rest)).rejects.toThrow("rests on it");
    await api.undoTransfer(receipt);
    await api.undo(rest);
    expect(brenna.items.filter(({ name }) => name === "Wand").map(spent)).toEqual([3]);
  },
);

it.each(["split", "merged"])("a rest that brought uses back has no Undo once their stack is %s", async (how) => {
  const [stack, other] = [await wands("Wand", 2), await wands("Wand", 1)];
  await api.useItem(stack);
  const rest = await api.rest(brenna, "long");
  await (how === "split" ? api.split(stack, 1) : api.merge(stack, other));
  await expect(api.undo(rest)).rejects.toThrow("rests on it");
});

it("a rest can be undone after a wand that had spent nothing is handed on", async () => {
  const [wand, rod] = [await wands("Wand", 1), await wands("Rod", 1)];
  await api.useItem(wand);
  const rest = await api.rest(brenna, "long");
  await api.give(rod, tamsin);
  await api.undo(rest);
  expect(spent(wand)).toBe(1);
});

it("a journey that brought a wand's uses back has no Undo while the wand is with someone else", async () => {
  const wand = await wands("Wand", 1);
  await api.useItem(wand);
  const journey = await api.journey([brenna], { rations: false });
  await api.give(wand, tamsin);
  await expect(api.undo(journey)).rejects.toThrow("rests on it");
});
