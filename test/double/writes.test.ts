import { expect, test, vi } from "vitest";
import { generation } from "../support/world.ts";
import { createHero, manifest, startSample } from "./sample-system.ts";
import { USER_IDS, World } from "./server.ts";

function otherClient(world, user) {
  const connection = world.connect(user);
  const heard = [];
  connection.onMessage((message) => heard.push(message));
  const write = (operation) =>
    connection.send({ type: "write", id: 1, operation: { parentUuid: null, options: {}, ...operation } });
  return { ...connection, heard, write };
}

test("_preCreate changes the document through updateSource only, and false cancels", async () => {
  await startSample();
  class Picky extends Actor {
    async _preCreate(data) {
      data.name = "Ignored";
      this.updateSource({ "system.level": 3 });
      return this.name !== "Nobody";
    }
  }
  CONFIG.Actor.documentClass = Picky;
  expect(await createHero()).toMatchObject({ name: "Ana", system: { level: 3 } });
  expect(await createHero({}, { name: "Nobody" })).toBeUndefined();
});

test("an update sends only what differs, and with no difference nothing", async () => {
  const { world } = await startSample();
  const hero = await createHero();
  expect(await hero.update({ "system.might": 10 })).toBeUndefined();
  expect(await hero.update({ name: "Ana", "system.might": 11 })).toBe(hero);
  await hero.update({ name: "Ana" }, { diff: false });
  const sent = world.writes.slice(1).map(({ data: [{ _id, _stats, ...changes }] }) => changes);
  expect(sent).toEqual([{ system: { might: 11 } }, { name: "Ana" }]);
});

test("of two overlapping read-then-write calls one is lost", async () => {
  await startSample();
  const hero = await createHero();
  await Promise.all([1, 2].map(() => hero.update({ "system.might": hero.system.might + 1 })));
  expect(hero.system.might).toBe(11);
});

test("another client's write runs only the later half here, with its options and sender", async () => {
  const { world, settle } = await startSample();
  const hero = await createHero();
  const [before, after] = [vi.fn(), vi.fn()];
  Hooks.on("preUpdateActor", before);
  Hooks.on("updateActor", after);
  const data = [{ _id: hero.id, name: "Bo" }];
  otherClient(world, "gm2").write({ action: "update", documentName: "Actor", data, options: { why: "test" } });
  await settle();
  expect(before).not.toHaveBeenCalled();
  expect(after.mock.calls[0].slice(1)).toMatchObject([{ name: "Bo" }, { why: "test" }, USER_IDS.gm2]);
});

test("a child keeps its identity, and its changes redraw its ancestors", async () => {
  await startSample();
  const hero = await createHero();
  const render = vi.fn();
  hero.apps.sheet = { render };
  const [rope] = await hero.createEmbeddedDocuments("Item", [{ name: "Rope", type: "gear" }]);
  await rope.createEmbeddedDocuments("ActiveEffect", [{ name: "Knot" }]);
  await rope.update({ "system.bulk": 2 });
  expect(fromUuidSync(rope.uuid)).toBe(rope);
  expect([rope.system.bulk, hero.toObject().items[0].system.bulk]).toEqual([2, 2]);
  await rope.delete();
  expect(render.mock.calls.map(([{ renderContext }]) => renderContext)).toEqual([
    "createitems",
    "createeffects",
    "updateitems",
    "deleteitems",
  ]);
  expect(hero.items.size).toBe(0);
});

test("an id is kept on request only, and never twice", async () => {
  await startSample();
  const data = { _id: "a".repeat(16), name: "Rope", type: "gear" };
  expect((await Item.create(data)).id).not.toBe(data._id);
  expect((await Item.create(data, { keepId: true })).id).toBe(data._id);
  await expect(Item.create(data, { keepId: true })).rejects.toThrow("already exists");
});

test("the server refuses a subtype that the manifest lacks", async () => {
  const { world, settle } = await startSample();
  const other = otherClient(world, "gm2");
  other.write({ action: "create", documentName: "ChatMessage", data: [{ type: "poem" }] });
  await settle();
  expect(other.heard.at(-1).error).toContain("not a valid type");
});

test("a player changes only what they own", async () => {
  const { world } = await startSample();
  await createHero({}, { name: "Mine", ownership: { [USER_IDS.player1]: 3 } });
  await createHero({}, { name: "Seen", ownership: { default: 1 } });
  await ChatMessage.create({ content: "The GM's" });
  await startSample({
    world,
    user: "player1",
    init: () => game.settings.register("sample", "rule", { scope: "world" }),
  });
  const [mine, seen] = game.actors;
  expect([mine.isOwner, mine.hasPlayerOwner, seen.isOwner, seen.limited]).toEqual([true, true, false, true]);
  expect(await mine.createEmbeddedDocuments("Item", [{ name: "Rope", type: "gear" }])).toHaveLength(1);
  for (const attempt of [
    () => createHero(),
    () => Combat.create({}),
    () => seen.update({ name: "Taken" }),
    () => seen.createEmbeddedDocuments("Item", [{ name: "Rope", type: "gear" }]),
    () => game.messages.contents[0].update({ content: "Forged" }),
    () => ChatMessage.create({ author: USER_IDS.gm }),
    () => game.settings.set("sample", "rule", 1),
  ]) {
    await expect(attempt()).rejects.toThrow("lacks permission");
  }
});

test("a socket message skips its sender and names them", async () => {
  const { world, settle } = await startSample();
  const listener = vi.fn();
  game.socket.on("system.sample", listener);
  const other = otherClient(world, "player1");
  other.send({ type: "socket", channel: "system.sample", data: "up", userId: USER_IDS.gm2 });
  game.socket.emit("system.sample", "down");
  await settle();
  expect(listener.mock.calls).toEqual([["up", USER_IDS.player1]]);
  expect(other.heard.at(-1)).toMatchObject({ data: "down", userId: USER_IDS.gm });
});

test("there is one active GM, or none", async () => {
  const { world, settle } = await startSample({ user: "player1" });
  expect(game.users.activeGM).toBeNull();
  const first = world.connect("gm");
  world.connect("gm2");
  await settle();
  expect(game.users.activeGM.name).toBe("gm");
  first.close();
  await settle();
  expect(game.users.activeGM.name).toBe("gm2");
});

test.each([
  ["reject", "rejected", "Ana"],
  ["undefined", undefined, "Ana"],
  ["disconnect", "pending", "Ana"],
  ["disconnectAfter", "pending", "Bo"],
])("the failure %s leaves the call %s and the name %s", async (mode, outcome, name) => {
  const { world, settle } = await startSample();
  const hero = await createHero();
  world.failNext(({ action }) => action === "update", mode);
  const call = hero.update({ name: "Bo" }).catch(() => "rejected");
  expect(await Promise.race([call, settle().then(() => "pending")])).toBe(outcome);
  expect(world.snapshot().documents.Actor[0].name).toBe(name);
});

test("a world setting calls onChange and outlives a reload", async () => {
  const onChange = vi.fn();
  const init = () => game.settings.register("sample", "rule", { scope: "world", type: Number, default: 1, onChange });
  const { world } = await startSample({ init });
  await game.settings.set("sample", "rule", 2);
  expect(onChange.mock.calls.map(([value]) => value)).toEqual([2]);
  await startSample({ init, user: "player1", world: new World({ manifest, generation, snapshot: world.snapshot() }) });
  expect(game.settings.get("sample", "rule")).toBe(2);
});

test("a pack is locked, gives index entries at once and documents later", async () => {
  const packs = { kit: [{ _id: "a".repeat(16), name: "Rope", type: "gear", system: { bulk: 3 } }] };
  await startSample({ world: new World({ manifest, generation, packs }) });
  const uuid = `Compendium.sample.kit.Item.${"a".repeat(16)}`;
  expect(fromUuidSync(uuid)).toEqual({ _id: "a".repeat(16), name: "Rope", type: "gear", uuid });
  const rope = await Item.fromDropData({ type: "Item", uuid });
  await expect(rope.update({ name: "Cord" })).rejects.toThrow("locked");
  expect(await Item.create(game.items.fromCompendium(rope))).toMatchObject({
    system: { bulk: 3 },
    _stats: { compendiumSource: uuid },
  });
});

test("a macro goes on the hotbar and runs as the user's character", async () => {
  await startSample();
  await game.user.update({ character: await createHero() });
  const macro = await Macro.create({ name: "Who", type: "script", command: "return actor.name + scope.mark" });
  await game.user.assignHotbarMacro(macro, 2);
  expect(await game.macros.get(game.user.hotbar[2]).execute({ mark: "!" })).toBe("Ana!");
});

test("_preDeleteOperation sees the whole batch once, and may add to it or cancel it", async () => {
  await startSample();
  const [a, b, c] = await Item.create(["A", "B", "C"].map((name) => ({ name, type: "gear" })));
  const seen = [];
  CONFIG.Item.documentClass = class extends Item {
    static async _preDeleteOperation(documents, operation, user) {
      seen.push([documents.map(({ name }) => name), user.name]);
      if (operation.spare) return false;
      operation.ids.push(c.id);
      return true;
    }
  };
  expect(await Item.deleteDocuments([a.id, b.id], { spare: true })).toEqual([]);
  await a.delete();
  expect(seen).toEqual([
    [["A", "B"], "gm"],
    [["A"], "gm"],
  ]);
  expect(game.items.contents).toEqual([b]);
});

test("a GM may post in a player's name, and the player then owns the message; a player may not", async () => {
  const { world } = await startSample();
  const { id } = await ChatMessage.create({ content: "Hello", author: USER_IDS.player1 });
  await startSample({ world, user: "player1" });
  expect(game.messages.get(id)).toMatchObject({ isAuthor: true, isOwner: true });
  await expect(ChatMessage.create({ content: "Hello", author: USER_IDS.gm })).rejects.toThrow("lacks permission");
});

test("the server's clock is shared, follows fake timers and is not epoch time", async ({ onTestFinished }) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { world } = await startSample();
  const before = game.time.serverTime;
  expect(before).toBeLessThan(Date.now() / 2);
  vi.advanceTimersByTime(5000);
  await startSample({ world, user: "player1" });
  expect(await game.time.sync()).toBe(game.time);
  expect(game.time.serverTime).toBe(before + 5000);
});

test("a write changes the options that it is given, so they cannot serve another", async () => {
  await startSample();
  const hero = await createHero({}, { items: [{ name: "Rope", type: "gear" }] });
  const options = { render: false };
  await hero.items.contents[0].update({ name: "Cord" }, options);
  expect(options.parent).toBe(hero);
  await expect(hero.update({ name: "Bo" }, options)).rejects.toThrow("not a valid embedded Document");
});
