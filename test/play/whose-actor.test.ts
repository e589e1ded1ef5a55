import { expect, it } from "vitest";
import { pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";

async function start() {
  const { brenna, tamsin, goblin, twin, tokens, settle } = await startParty();
  const loner = await Actor.create({ ...brenna.toObject(), name: "Loner" });
  const actors = { linked: brenna, unlinked: goblin, tokenless: loner, tamsin, twin, base: tokens[2].baseActor };
  const stored = () => Object.values(actors).map((actor) => JSON.stringify(actor.toObject().system));
  const before = stored();
  const changed = () => Object.keys(actors).filter((_, index) => stored()[index] !== before[index]);
  return { actors, tokens, changed, settle, api: game.realmspire };
}

it.each(["linked", "unlinked", "tokenless"])(
  "rolls and card buttons change only the %s actor (fault 7)",
  async (kind) => {
    const { actors, changed, settle, api } = await start();
    const actor = actors[kind];
    const [health, luck, stamina] = ["health", "luck", "stamina"].map((key) => pool(actor, key));
    const test = await withDice([19], () => api.test(actor, { skill: "athletics" }));
    await withDice([2], () => api.spend(test, "reroll"));
    const strike = await withDice([2, 1], () => api.strike(actor, {}));
    await withDice([1], () => api.powerStrike(strike));
    const blow = await api.rollDamage(actor, { formula: "2", ignoreArmor: true, targets: [actor] });
    await api.apply(blow);
    expect(["health", "luck", "stamina"].map((key) => pool(actor, key))).toEqual([health - 2, luck - 1, stamina - 1]);
    await api.undo(blow);
    await settle();
    expect([pool(actor, "health"), changed()]).toEqual([health, [kind]]);
  },
);

it("the cards of a deleted token change nobody (fault 7)", async () => {
  const { actors, tokens, changed, api } = await start();
  const test = await withDice([19], () => api.test(actors.unlinked, { skill: "athletics" }));
  const strike = await withDice([2, 1], () => api.strike(actors.unlinked, {}));
  const blow = await api.rollDamage(null, { formula: "2", targets: [actors.unlinked] });
  await tokens[2].delete();
  for (const press of [() => api.spend(test, "reroll"), () => api.powerStrike(strike), () => api.apply(blow)]) {
    await expect(press(), `${press}`).rejects.toHaveProperty("reason");
  }
  expect(changed()).toEqual([]);
});
