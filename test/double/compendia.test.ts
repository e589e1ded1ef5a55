import { beforeEach, expect, test } from "vitest";
import { generation } from "../support/world.ts";
import { manifest, startSample } from "./sample-system.ts";
import { World } from "./server.ts";

const ID = "a".repeat(16);
const rope = { _id: ID, name: "Rope", type: "gear", system: { bulk: 3 } };
const hero = { _id: ID, name: "Ana", type: "hero", system: { strength: 14 }, items: [rope] };
const scene = { _id: ID, name: "Cave", tokens: [{ _id: ID, name: "Ana", actorId: ID, delta: {} }] };

let world;
const pack = (name) => game.packs.get(`world.${name}`);
const stored = (name) => world.snapshot().compendia.find((entry) => entry.name === name).documents;

beforeEach(async () => {
  const compendia = Object.entries({ Item: rope, Actor: hero, Scene: scene }).map(([type, source]) => {
    return { name: `${type.toLowerCase()}s`, label: type, type, documents: [source] };
  });
  world = new World({ manifest, generation, snapshot: { documents: { Actor: [hero] }, settings: {}, compendia } });
  await startSample({ world });
});

test("a world's pack is migrated as it is read, and stored only when it is written", async () => {
  const [ana] = await pack("actors").getDocuments();
  expect([pack("actors").metadata.packageType, ana.system.might]).toEqual(["world", 14]);
  expect(stored("actors")).toEqual([hero]);
  await ana.update({ name: "Bo", "system.might": 14 }, { diff: false });
  await ana.items.get(ID).update({ "system.bulk": 5 });
  expect(stored("actors")).toMatchObject([{ name: "Bo", system: { might: 14 }, items: [{ system: { bulk: 5 } }] }]);
  expect([ana.name, ana.items.get(ID).system.bulk, pack("actors").index.get(ID).name]).toEqual(["Bo", 5, "Bo"]);
  expect(game.actors.get(ID).name).toBe("Ana");
});

test("documents are created, changed and deleted by the pack's id", async () => {
  const options = () => ({ pack: "world.items" });
  const cord = await Item.create({ name: "Cord", type: "gear" }, options());
  await Item.updateDocuments([{ _id: ID, name: "Line" }], options());
  expect([cord.uuid, game.items.size]).toEqual([`Compendium.world.items.Item.${cord.id}`, 0]);
  await cord.delete();
  await startSample({ world });
  expect((await pack("items").getDocuments()).map(({ name }) => name)).toEqual(["Line"]);
});

test("a packed scene's tokens and their actors are written", async () => {
  const [token] = (await pack("scenes").getDocument(ID)).tokens;
  await token.update({ "delta.system.level": 3 });
  await token.actor.update({ "system.age": 7 });
  expect(stored("scenes")[0].tokens[0].delta.system).toEqual({ level: 3, age: 7 });
});

test("a lock refuses writes, outlives a reload and comes off again; a player never writes", async () => {
  await pack("items").configure({ locked: true });
  await startSample({ world });
  await expect((await pack("items").getDocument(ID)).delete()).rejects.toThrow("locked");
  await pack("items").configure({ locked: false });
  await startSample({ world, user: "player1" });
  await expect((await pack("items").getDocument(ID)).delete()).rejects.toThrow("lacks permission");
  expect([pack("items").locked, stored("items")]).toEqual([false, [rope]]);
});
