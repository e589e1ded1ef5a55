import { beforeEach, expect, test } from "vitest";
import { generation } from "../support/world.ts";
import { createHero, effect, placeTokens, startSample } from "./sample-system.ts";

let world, base, first, second;
beforeEach(async () => {
  ({ world } = await startSample());
  base = await createHero({ pools: { health: { value: 8 } } }, { items: [{ name: "Rope", type: "gear" }] });
  [first, second] = await placeTokens(base, 2);
});

test("unlinked actors share the base's id and differ in uuid", async () => {
  expect([first.actor.id, first.actor.isToken, base.token]).toEqual([base.id, true, null]);
  expect(first.actor.uuid).toBe(`Scene.${first.parent.id}.Token.${first.id}.Actor.${base.id}`);
  expect(fromUuidSync(second.actor.uuid)).toBe(second.actor);
  const message = await ChatMessage.create({ speaker: ChatMessage.getSpeaker({ actor: second.actor }) });
  expect(message.speakerActor).toBe(second.actor);
});

test("untouched values follow the base, also after a reload", async () => {
  const { actor } = first;
  expect(await actor.update({ "system.might": 3 })).toBe(actor);
  await base.update({ system: { might: 12, level: 2 } });
  const values = () => game.scenes.active.tokens.map((token) => [token.actor.system.might, token.actor.system.level]);
  expect(values().flat()).toEqual([3, 2, 12, 2]);
  await startSample({ world });
  expect(values().flat()).toEqual([3, 2, 12, 2]);
});

test("an item follows the base until it is edited or deleted", async () => {
  await first.actor.items.getName("Rope").createEmbeddedDocuments("ActiveEffect", [effect("system.might", "1")]);
  await first.actor.createEmbeddedDocuments("Item", [{ name: "Lamp", type: "gear" }]);
  await base.items.getName("Rope").update({ name: "Cord" });
  const names = (actor) => actor.items.map(({ name }) => name);
  expect([first.actor, second.actor, base].map(names)).toEqual([["Rope", "Lamp"], ["Cord"], ["Cord"]]);
  expect([first.actor.system.might, base.system.might]).toEqual([11, 10]);
  await second.actor.items.getName("Cord").delete();
  expect([second.actor, base].map(names)).toEqual([[], ["Cord"]]);
});

test("a linked token has the actor itself, and a token can lose its actor", async () => {
  const [linked] = await placeTokens(base, 1, { actorLink: true });
  expect(linked.actor).toBe(base);
  expect([base.getActiveTokens().length, base.getActiveTokens(true).length]).toEqual([3, 1]);
  await base.delete();
  expect([linked.actor, first.actor]).toEqual([null, null]);
});

test("a bar in a keyed record is editable on 14 only, and an edit is clamped", async () => {
  expect(first.getBarAttribute("bar1")).toMatchObject({ type: "bar", value: 8, max: 10, editable: generation === 14 });
  await first.actor.modifyTokenAttribute("pools.health", 5, true, true);
  expect(first.actor.system.pools.health.value).toBe(10);
});

test("a deleted token is neither controlled nor targeted", async () => {
  first.object.control();
  first.object.setTarget(true);
  expect([canvas.tokens.controlled.length, game.user.targets.size]).toEqual([1, 1]);
  await first.delete();
  expect([canvas.tokens.controlled.length, game.user.targets.size, canvas.tokens.placeables.length]).toEqual([0, 0, 1]);
});
