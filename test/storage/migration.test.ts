import { expect, it } from "vitest";
import { FORMAT } from "../../src/data/format-number.ts";
import { createWorld, generation, startWorld } from "../support/world.ts";
import { formatsIn, readWorld } from "./saved-worlds.ts";

const named = (sources, wanted) => sources.find(({ name }) => name === wanted);

async function open(change, user = "gm") {
  const snapshot = readWorld(1, generation);
  change(snapshot, snapshot.documents);
  return startWorld({ world: createWorld({ snapshot }), user });
}

it("a player's login writes nothing, and plays on the migrated data", async () => {
  const { world } = await open(() => undefined, "player1");
  expect([world.writes, game.actors.getName("Brenna Ashdown").system.format]).toEqual([[], FORMAT]);
});

it("a migration that is cut off at any write is finished at the next login", async () => {
  const world = createWorld({ snapshot: readWorld(1, generation) });
  const cuts = [];
  world.failNext(() => void cuts.push(world.snapshot()));
  await startWorld({ world });
  expect(cuts.length).toBeGreaterThan(5);
  for (const snapshot of cuts) {
    const again = await startWorld({ world: createWorld({ snapshot }) });
    expect(formatsIn(again.world.snapshot())).toEqual([FORMAT]);
  }
});

it("keeps what is played while it runs", async () => {
  const snapshot = readWorld(1, generation);
  const { Actor } = snapshot.documents;
  const loot = { type: "loot", system: { format: 1, money: 100 } };
  for (let index = 0; index < 200; index++)
    Actor.push({ ...loot, _id: `chest${1e10 + index}`, name: `Chest ${index}` });
  const world = createWorld({ snapshot });
  let payment;
  world.failNext(({ documentName }) => {
    if (documentName === "Actor") payment ??= game.realmspire.pay(game.actors.getName("Chest 199"), 1);
    return false;
  });
  await startWorld({ world });
  await payment;
  expect(game.actors.getName("Chest 199").system.money).toBe(99);
});

it("a world's own compendia are migrated, and stay locked", async () => {
  const { world } = await open((snapshot, { Actor, Item, Scene }) => {
    const pack = (name, type, documents) => ({ name, label: name, type, documents: structuredClone(documents) });
    snapshot.compendia = [pack("heroes", "Actor", Actor), pack("stock", "Item", Item), pack("maps", "Scene", Scene)];
    snapshot.settings["core.compendiumConfiguration"] = { "world.heroes": { locked: true } };
  });
  expect(formatsIn(world.snapshot().compendia)).toEqual([FORMAT]);
  expect(["heroes", "stock"].map((name) => game.packs.get(`world.${name}`).locked)).toEqual([true, false]);
});

it("an export opens whole, and only the teeth that we shipped become natural", async () => {
  await startWorld();
  const exported = named(readWorld(1, generation).documents.Actor, "Goblin");
  const weapon = (name, starter) => ({
    name,
    type: "weapon",
    system: { format: 1, damaged: 0, bulk: 0, price: 0, starter },
  });
  const goblin = await Actor.create({
    ...exported,
    items: [...exported.items, weapon("Bite", true), weapon("Shiv", false)],
  });
  expect(goblin.items.map(({ name, system }) => [name, system.natural, system.format])).toEqual([
    ["Spear", false, FORMAT],
    ["Bite", true, FORMAT],
    ["Shiv", false, FORMAT],
  ]);
});

it("a transfer that was cut off in format 1 is finished", async () => {
  await open((_, { Actor }) => {
    const [brenna, tamsin] = ["Brenna Ashdown", "Tamsin Reed"].map((name) => named(Actor, name));
    const [from, to] = [brenna, tamsin].map(({ _id }) => `Actor.${_id}`);
    const [sword, torch] = ["Longsword", "Torch"].map((name) => named(brenna.items, name));
    tamsin.items.push({ ...sword, _id: "arrivedSword0000", system: { ...sword.system, stamp: `cut ${from}` } });
    const lines = [
      { out: sword._id, into: "arrivedSword0000", amount: 1 },
      { out: torch._id, into: "neverArrived0000", amount: 2 },
    ];
    brenna.flags = { realmspire: { transfer: { id: "cut", from, to, by: "gone", lines } } };
  });
  const has = (name) =>
    ["Longsword", "Torch"].map((item) => game.actors.getName(name).items.getName(item)?.system.quantity);
  expect([has("Brenna Ashdown"), has("Tamsin Reed")]).toEqual([
    [undefined, 2],
    [1, undefined],
  ]);
});
