import { expect, it, vi } from "vitest";
import { createPack } from "../book/library.ts";
import { createCharacter } from "../support/actors.ts";
import { startParty } from "../support/fight.ts";
import { generation, startWorld } from "../support/world.ts";

it("a token's bar is redrawn with the maximum that a house rule gives", async () => {
  const { tokens, brenna } = await startParty();
  const { object } = tokens[0];
  const redraw = generation >= 14 ? vi.spyOn(object, "animate") : vi.spyOn(object.renderFlags, "set");
  await game.realmspire.houseRules.set({ "pools/health/formula": "77" });
  expect(brenna.system.pools.health.max).toBe(77);
  expect(redraw.mock.lastCall).toMatchObject([generation >= 14 ? { bar1: { max: 77 } } : { refreshBars: true }]);
});

it("a player cannot take an item from a compendium that is hidden from them", async () => {
  const { world } = await startWorld();
  const { collection: pack } = await createPack("vault", "Item", { ownership: { PLAYER: "NONE" } });
  const { uuid } = await Item.create({ name: "Crown", type: "gear" }, { pack });
  const { id } = await createCharacter({ owner: "player1" });
  await startWorld({ world, user: "player1" });
  await expect(game.realmspire.acquire(await fromUuid(uuid), game.actors.get(id))).rejects.toMatchObject({
    reason: "noItem",
  });
});

it("Foundry's Import Data replaces an actor with an older export, but not with a newer one", async () => {
  await startWorld();
  const { readWorld } = await import("../storage/saved-worlds.ts");
  const old = readWorld(1, generation).documents.Actor.find(({ items }) => items.some(({ type }) => type === "spell"));
  const actor = await createCharacter({ items: [{ name: "Stray", type: "gear" }] });
  await actor.importFromJSON(JSON.stringify({ ...old, system: { ...old.system, format: 99 } }));
  expect(actor.name).toBe("Ada");
  await actor.importFromJSON(JSON.stringify(old));
  expect(actor.items.map(({ name }) => name)).toEqual(old.items.map(({ name }) => name));
  expect(actor.itemTypes.spell[0].system.abilities).toHaveLength(1);
});
