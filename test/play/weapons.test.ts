import { beforeEach, expect, it } from "vitest";
import { withDice } from "../support/cards.ts";
import { packed } from "../support/compendia.ts";
import { startParty } from "../support/fight.ts";

let brenna, tamsin, goblin, api;
beforeEach(async () => {
  ({ brenna, tamsin, goblin } = await startParty());
  api = game.realmspire;
});

it("a weapon whose Ammunition is typed as a name shoots the Arrows that are carried", async () => {
  const bow = tamsin.items.getName("Shortbow");
  await bow.update({ "system.ammunition": " arrows" });
  await withDice([19], () => api.strike(tamsin, { weapon: bow, targets: goblin }));
  expect(tamsin.items.getName("Arrow").system.quantity).toBe(19);
});

it("gear made on the sheet can be ammunition", async () => {
  const [pipe, darts] = await tamsin.createEmbeddedDocuments("Item", [
    { name: "Blowpipe", type: "weapon", system: { ranged: true, ammunition: "dart" } },
    { name: "dart", type: "gear", system: { quantity: 5 } },
  ]);
  await withDice([19], () => api.strike(tamsin, { weapon: pipe, targets: goblin }));
  expect(darts.system.quantity).toBe(4);
});

it("a weapon of which none is left cannot strike", async () => {
  const dagger = brenna.items.getName("Dagger");
  await api.shiftQuantity(dagger, -1);
  await expect(api.strike(brenna, { weapon: dagger })).rejects.toThrow(/at hand/);
});

it("Block uses the better of two shields in use", async () => {
  await api.acquire(await packed("equipment", "Buckler"), tamsin);
  await api.acquire(await packed("equipment", "Round Shield"), tamsin);
  for (const name of ["Buckler", "Round Shield"]) await api.setCarry(tamsin.items.getName(name), "equipped");
  const { shieldOf } = await import("../../src/data/actor/at-hand.ts");
  expect(shieldOf(tamsin).system.rating).toBe(5);
});

it("the dagger, the handaxe and the spear can be both wielded and thrown", async () => {
  const all = await game.packs.get("realmspire.equipment").getDocuments();
  const { canThrow } = await import("../../src/play/actions/weapons.ts");
  expect(
    all
      .filter((item) => item.type === "weapon" && canThrow(item))
      .map(({ name }) => name)
      .toSorted(),
  ).toEqual(["Dagger", "Handaxe", "Spear"]);
});
