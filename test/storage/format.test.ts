import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { FORMAT } from "../../src/data/format-number.ts";
import { drawn, pool } from "../support/cards.ts";
import { createWorld, generation, startWorld } from "../support/world.ts";
import { readWorld } from "./saved-worlds.ts";

const NEWER = "newer release";
const notices = () => [...document.querySelectorAll("#notifications li")].map(({ textContent }) => textContent);
const card = (type) => game.messages.find((message) => message.type === type);
const named = (sources, wanted) => sources.find(({ name, type }) => (name ?? type) === wanted);
const fromLater = (source) => Object.assign(source.system, { format: FORMAT + 1, unheardOf: 7 });

async function open(change, user = "gm") {
  const snapshot = readWorld(FORMAT, generation);
  change(snapshot);
  return startWorld({ world: createWorld({ snapshot }), user });
}

async function isReadOnly({ sheet }) {
  await sheet.render(true);
  const isLocked = !sheet.isEditable && !sheet.element.querySelector("input[name]:not([disabled])");
  await sheet.close({ animate: false });
  return isLocked;
}

it("a new world is marked once, by its GM alone", async () => {
  const world = createWorld({ snapshot: undefined });
  await startWorld({ world, user: "player1" });
  expect(world.writes).toEqual([]);
  await startWorld({ world });
  expect(world.snapshot().settings["realmspire.format"]).toBe(FORMAT);
  const { length } = world.writes;
  for (const user of ["gm", "gm2", "player1"]) await startWorld({ world, user });
  expect([world.writes.length, notices()]).toEqual([length, []]);
});

describe("a world from a newer format", () => {
  /** With all that start-up would otherwise put right: no welcome, a half-made transfer and a self-check's actor. */
  function newer({ settings, documents }) {
    Object.assign(settings, { "realmspire.format": FORMAT + 1, "realmspire.welcomed": false });
    documents.ChatMessage = documents.ChatMessage.filter(({ type }) => type !== "welcome");
    const giver = named(documents.Actor, "Brenna Ashdown");
    const transfer = { id: "note", from: `Actor.${giver._id}`, to: "Actor.gone", by: "nobody", lines: [] };
    giver.flags = { realmspire: { transfer } };
    giver.system.pools.health.value = 1;
    named(documents.Actor, "Chest").flags = { realmspire: { selfCheck: "nobody" } };
  }

  it.each(["gm", "player1"])("tells %s for good, and is not written to", async (user) => {
    vi.useFakeTimers({ toFake: ["setTimeout"], shouldAdvanceTime: true, advanceTimeDelta: 1 });
    onTestFinished(() => void vi.useRealTimers());
    const { world, settle } = await open(newer, user);
    await game.realmspire.refreshConditionIcons();
    await settle();
    vi.advanceTimersByTime(60_000);
    expect([notices(), world.writes]).toEqual([[expect.stringContaining(NEWER)], []]);
    expect(game.settings.settings.get("realmspire.ruleset").config).toBe(false);
  });

  it("refuses every call, and shows sheets and cards with nothing to press", async () => {
    const { world } = await open(newer);
    const api = game.realmspire;
    const [brenna, tamsin, goblin] = game.scenes.contents[0].tokens.map(({ actor }) => actor);
    const calls = [
      () => api.test(brenna, { skill: "dodge" }),
      () => api.damage(goblin, 1),
      () => api.rest(brenna, "long"),
      () => api.setTier(goblin, "weak"),
      () => api.awardXp(brenna, 5),
      () => api.giveMoney(brenna, tamsin, 1),
      () => api.answer(card("contest"), "observation"),
      () => api.undo(card("action")),
      () => api.rollDamage(null, { formula: "2" }),
      () => api.groupAction([brenna], "beginGameSession"),
      () => api.quickNpcs({ role: "brute" }),
      () => api.houseRules.reset(["pools/health/formula"]),
    ];
    for (const call of calls) await expect(call(), `${call}`).rejects.toThrow(NEWER);
    const subjects = [brenna, goblin, game.actors.getName("Chest"), game.items.contents[0], brenna.effects.contents[0]];
    for (const subject of subjects) expect(await isReadOnly(subject), subject.name).toBe(true);
    expect((await drawn(card("contest"))).buttons).toEqual([]);
    expect(world.writes).toEqual([]);
  });

  it("stops a macro's or Foundry's own write, but lets people talk", async () => {
    const { world } = await open(newer);
    const brenna = game.actors.getName("Brenna Ashdown");
    await brenna.update({ name: "Bren" });
    await brenna.items.contents[0].delete();
    await brenna.delete();
    await Item.create({ name: "Rock", type: "gear" });
    await game.combats.contents[0].nextTurn();
    await ChatMessage.create({ content: "Update the system, please" });
    expect(world.writes.map(({ documentName }) => documentName)).toEqual(["ChatMessage"]);
  });
});

describe("in a world of this format", () => {
  let world, settle, api, brenna, tamsin, twin;
  beforeEach(async () => {
    ({ world, settle } = await open(({ documents }) => {
      fromLater(named(documents.Actor, "Sera"));
      fromLater(named(named(documents.Actor, "Tamsin Reed").items, "Dagger"));
      fromLater(named(documents.Item, "Mace"));
      fromLater(named(documents.ChatMessage, "action"));
      fromLater(named(documents.ChatMessage, "transfer"));
    }));
    api = game.realmspire;
    [brenna, tamsin, , twin] = game.scenes.contents[0].tokens.map(({ actor }) => actor);
  });

  it("a newer actor, item or card is only read, and so is the holder of a newer item", async () => {
    const [sera, mace] = [game.actors.getName("Sera"), game.items.getName("Mace")];
    const calls = [
      () => api.damage(sera, 1),
      () => api.giveMoney(brenna, sera, 1),
      () => api.give(tamsin.items.getName("Dagger"), brenna),
      () => api.acquire(mace, brenna, { pay: true }),
      () => api.undo(card("action")),
      () => api.undoTransfer(card("transfer")),
    ];
    for (const call of calls) await expect(call(), `${call}`).rejects.toThrow(NEWER);
    expect(notices()).toEqual([]);
    for (const subject of [sera, tamsin, mace]) expect(await isReadOnly(subject), subject.name).toBe(true);
    expect(notices()).toContainEqual(expect.stringContaining(NEWER));
    await sera.update({ "system.money": 5 });
    expect([world.writes, (await drawn(card("action"))).buttons]).toEqual([[], []]);
  });

  it("the rest plays on, through a new round", async () => {
    expect(await isReadOnly(brenna)).toBe(false);
    await api.damage(brenna, 1, { ignoreArmor: true });
    await game.combats.contents[0].nextRound();
    await settle();
    expect([pool(brenna, "health"), pool(twin, "actions"), notices()]).toEqual([30, 3, []]);
  });

  it("a newer export is not imported, since it would arrive in part, but a newer actor can be deleted", async () => {
    const exported = named(world.snapshot().documents.Actor, "Sera");
    expect(await Actor.create(exported)).toBeUndefined();
    await brenna.update({ system: exported.system });
    expect([world.writes, notices()[0]]).toEqual([[], expect.stringContaining(NEWER)]);
    await game.actors.getName("Sera").delete();
    expect(game.actors.getName("Sera")).toBeUndefined();
  });
});
