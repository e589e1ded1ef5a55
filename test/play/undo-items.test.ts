import { beforeEach, describe, expect, it } from "vitest";
import { pool } from "../support/cards.ts";
import { salveOf } from "../support/example-abilities.ts";
import { startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";

let brenna, tamsin, goblin, api;
beforeEach(async () => {
  ({ brenna, tamsin, goblin } = await startParty());
  api = game.realmspire;
});

async function changeItem(target, outcome) {
  const knack = await give(brenna, [{ targets: "one", outcomes: [{ kind: "item", ...outcome }] }]);
  const card = await api.useItem(knack, { targets: target });
  await api.apply(card);
  return card;
}

const count = (actor, name) =>
  actor.items.filter((item) => item.name === name).reduce((sum, { system }) => sum + system.quantity, 0);

describe("an item that an ability gave for good", () => {
  const giveBerry = () =>
    changeItem(tamsin, { way: "give", copy: { name: "Berry", type: "gear", system: salveOf("2") } });

  it("is taken back only after its use has been", async () => {
    await api.damage(tamsin, 5, { ignoreArmor: true });
    const gift = await giveBerry();
    const meal = await api.useItem(tamsin.items.getName("Berry"));
    await expect(api.undo(gift)).rejects.toMatchObject({ reason: "undo.inTheWay" });
    await api.undo(meal);
    await api.undo(gift);
    expect([count(tamsin, "Berry"), pool(tamsin, "health")]).toEqual([0, 15]);
  });

  it("is not taken back while it is with someone else", async () => {
    const gift = await giveBerry();
    const receipt = await api.give(tamsin.items.getName("Berry"), brenna);
    await expect(api.undo(gift)).rejects.toMatchObject({ reason: "undo.changedSince" });
    await api.undoTransfer(receipt);
    await api.undo(gift);
    expect([count(tamsin, "Berry"), count(brenna, "Berry")]).toEqual([0, 0]);
  });

  it("is taken back in any order with a second of its kind", async () => {
    const gifts = [await giveBerry(), await giveBerry()];
    for (const [index, gift] of gifts.entries()) {
      await api.undo(gift);
      expect(count(tamsin, "Berry")).toBe(1 - index);
    }
  });
});

it.each([
  ["dropped", { way: "drop" }],
  ["taken", { way: "take" }],
  ["taken for a while", { way: "take", duration: "5" }],
])("an ability that found no weapon rests on the card by which it was %s", async (_, outcome) => {
  const first = await changeItem(goblin, outcome);
  const second = await changeItem(goblin, { way: "drop" });
  await expect(api.undo(first)).rejects.toMatchObject({ reason: "undo.inTheWay" });
  await api.undo(second);
  await api.undo(first);
  expect([count(goblin, "Spear"), goblin.items.getName("Spear").isInUse]).toEqual([1, true]);
});

it("a perk that was given for good, and gear that was given for a while, are taken back", async () => {
  const perk = await changeItem(tamsin, { way: "give", copy: { name: "Blessing", type: "perk" } });
  const loan = await changeItem(tamsin, { way: "give", copy: { name: "Berry", type: "gear" }, duration: "5" });
  for (const card of [perk, loan]) await api.undo(card);
  expect(["Blessing", "Berry"].filter((name) => tamsin.items.getName(name))).toEqual([]);
});
