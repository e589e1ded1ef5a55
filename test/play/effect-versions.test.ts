// Where Foundry 13 and 14 treat effects differently. The double cites the source of each behaviour.
import { expect, it } from "vitest";
import { tokenIcons } from "../double/documents/token-icons.ts";
import { become } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { open, type } from "../support/sheets.ts";
import { generation } from "../support/world.ts";

it("an unlinked NPC's lantern goes on shining after its actor is updated", async () => {
  const { goblin, tokens, settle } = await startParty();
  const abilities = [{ id: "a0", targets: "self", outcomes: [{ kind: "light", ofItem: true }] }];
  const lantern = await Item.create({ name: "Lantern", type: "gear", system: { abilities } }, { parent: goblin });
  await game.realmspire.useItem(lantern);
  await game.realmspire.damage(goblin, 1);
  await settle();
  expect(goblin.items.getName("Lantern").effects.size).toBe(1);
  expect(tokens[2].light.dim).toBeGreaterThan(0);
});

it("a condition that an ability gives with no duration has an icon on the token", async () => {
  const { brenna, world } = await startParty();
  const { dataOfEffect } = await import("../../src/data/given-effect.ts");
  const given = { name: "Blinded", changes: [], statuses: ["blinded"], lifetime: {}, source: "glare", from: "Tamsin" };
  await brenna.createEmbeddedDocuments("ActiveEffect", [dataOfEffect(given)]);
  expect(tokenIcons((await become("player1", world, brenna))[0])).toContain("Blinded");
});

it("emptying the duration of an effect from a compendium or a macro makes it endless", async () => {
  const { brenna, settle } = await startParty();
  const [effect] = await brenna.createEmbeddedDocuments("ActiveEffect", [{ name: "Ward", duration: { seconds: 60 } }]);
  if (generation >= 14) expect(effect.duration.expiry).toBe("turnStart");
  type(await open(effect), "lasts.count", "");
  await settle();
  expect(effect.isTemporary).toBe(false);
});

it("an effect that has no start gets a whole one when it is given a duration", async () => {
  const { brenna, settle } = await startParty();
  const charm = await Item.create({ name: "Charm", type: "gear", effects: [{ name: "Luck" }] }, { parent: brenna });
  const [effect] = charm.effects;
  await game.time.advance(100);
  type(await open(effect), "lasts.count", "5");
  await settle();
  expect(generation >= 14 ? effect.start.time : effect.duration.startTime).toBe(game.time.worldTime);
});

it("an effect that began on Foundry 13 keeps its start", async () => {
  await startParty();
  const { lifetimeOf } = await import("../../src/data/effect-lifetime.ts");
  const effect = new ActiveEffect.implementation({ name: "Ward", duration: { seconds: 60, startTime: 30 } });
  expect(lifetimeOf(effect)).toEqual({ start: 30, seconds: 60 });
});
