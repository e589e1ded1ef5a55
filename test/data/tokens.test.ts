import { expect, test } from "vitest";
import { startParty } from "../support/fight.ts";
import { generation, startWorld } from "../support/world.ts";

async function builtActors() {
  const { isBuilt } = await import("../double/documents/unlinked.ts");
  return game.scenes.contents.flatMap((scene) => scene.tokens.filter(isBuilt).map(({ id }) => id));
}

/** Of the two goblins, the first is hurt. */
async function joinAfterFight(user) {
  const { world, goblin } = await startParty();
  await game.realmspire.setPool(goblin, "health", 7);
  return startWorld({ world, user });
}

test.each(["gm", "player1"])("%s builds no unlinked token's actor at start-up, or when a user leaves", async (user) => {
  const { world, settle } = await joinAfterFight(user);
  for (const other of ["gm2", "player2"]) world.connect(other).close();
  await settle();
  expect(await builtActors()).toEqual([]);
});

test("a change to a base actor builds only the tokens that differ from it", async () => {
  const { settle } = await joinAfterFight("gm");
  await game.actors.getName("Goblin").update({ "system.attributes.endurance.score": 8 });
  await settle();
  expect(await builtActors()).toEqual([game.scenes.active.tokens.contents[2].id]);
});

test("a house rule reaches unlinked tokens, and on 14 builds none for a player", async () => {
  const { world, goblin } = await startParty();
  await game.realmspire.houseRules.set({ "pools/health/formula": "77" });
  expect(goblin.system.pools.health.max).toBe(77);
  const { data } = world.writes.findLast(({ documentName }) => documentName === "Setting");
  await game.realmspire.houseRules.reset(["pools/health/formula"]);

  const { settle } = await startWorld({ world, user: "player1" });
  const operation = { action: "update", documentName: "Setting", parentUuid: null, data, options: {} };
  world.connect("gm").send({ type: "write", id: 1, operation });
  await settle();
  if (generation >= 14) expect(await builtActors()).toEqual([]);
  expect(game.scenes.active.tokens.contents[2].actor.system.pools.health.max).toBe(77);
});

test("a pool edited on the token HUD calls Foundry's hook, which may stop or alter the change", async () => {
  const { brenna } = await startParty();
  const edit = async (listener) => {
    Hooks.once("modifyTokenAttribute", listener);
    await brenna.modifyTokenAttribute("pools.health", -2, true, true);
    return [brenna.system.pools.health.value, brenna.system.money];
  };
  let heard;
  expect(await edit((data, updates, { uuid }) => void (heard = [data, updates, uuid]))).toEqual([28, 42]);
  const data = { attribute: "pools.health", value: -2, isDelta: true, isBar: true };
  expect(heard).toEqual([data, { "system.pools.health.value": 28 }, brenna.uuid]);
  expect(await edit(() => false)).toEqual([28, 42]);
  const altered = { "system.pools.health.value": 27, "system.money": 1 };
  expect(await edit((_, updates) => void Object.assign(updates, altered))).toEqual([27, 1]);
});

test("the statuses that Foundry 14 finds by id are ours, also after the rules change", async () => {
  await startWorld();
  CONFIG.statusEffects.push({ id: "flying", name: "A module's" });
  await game.settings.set("realmspire", "ruleset", "uesrpg");
  const listed = CONFIG.statusEffects.map(({ id }) => id);
  expect(listed).toContain("flying");
  expect(Object.values(CONFIG.statusEffects).map(({ id }) => id)).toEqual(listed);
});
