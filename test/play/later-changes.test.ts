import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { cast, failAfter, gear, setTable, stacks, stock } from "../inventory/table.ts";
import { pool } from "../support/cards.ts";
import { createWorld, startWorld } from "../support/world.ts";

let world, settle, ann, bob, api;

beforeEach(async () => {
  vi.spyOn(console, "warn").mockReturnValue();
  ({ world, settle, ann, bob } = await setTable());
  api = game.realmspire;
  await stock(ann, gear("Gem", 3), gear("Rope", 4));
  await stock(bob, gear("Rope"));
  await Promise.all([ann.update({ "system.money": 60 }), bob.update({ "system.money": 42 })]);
  await settle();
});
afterEach(() => void vi.useRealTimers());

const money = () => [cast().ann.system.money, cast().bob?.system.money];
const goods = () => [cast().ann, cast().bob].map((actor) => actor && stacks(actor).join());
const named = (sources, wanted) => sources.find(({ name }) => name === wanted);
const stack = (actors, actor, item) => named(named(actors, actor).items, item).system;

/** The GM drops out after some writes. The stored actors are then edited, and another GM logs in. */
async function interrupt(action, writes, edit) {
  failAfter(world, writes - 1, "disconnectAfter");
  void action();
  await settle();
  const snapshot = world.snapshot();
  edit(snapshot.documents.Actor);
  await startWorld({ world: createWorld({ snapshot }), user: "gm2" });
  expect(game.messages.filter((card) => card.getFlag("realmspire", "journal"))).toEqual([]);
}

/** Another user's write reaches the server just after the first write that matches. */
function meanwhile(isDue, operation) {
  const connection = world.connect("gm2");
  connection.onMessage(() => undefined);
  const hook = Hooks.on(isDue, () => {
    Hooks.off(isDue, hook);
    connection.send({ type: "write", id: 1, operation: { documentName: "Actor", parentUuid: null, ...operation } });
  });
}

const giveRope = () => api.give(ann.items.getName("Rope"), bob, 3);
const giveGems = () => api.give(ann.items.getName("Gem"), bob);
const giveMoney = () => api.giveMoney(ann, bob, 10);
const deleteBob = (actors) => actors.splice(actors.indexOf(named(actors, "bob")), 1);

describe("an action that is finished later", () => {
  it.each([
    [1, [50, 552]],
    [2, [50, 542]],
  ])("adds its money to a sum that was typed after write %i, unless it had been added", async (writes, expected) => {
    await interrupt(giveMoney, writes, (actors) => (named(actors, "bob").system.money = 542));
    expect(money()).toEqual(expected);
  });

  it.each([
    ["adds to a quantity", giveRope, 1, ["bob", "Rope", 20], ["Gem 3,Rope 1", "Rope 23"]],
    ["takes from a quantity", giveRope, 1, ["ann", "Rope", 9], ["Gem 3,Rope 6", "Rope 4"]],
    ["leaves a quantity that was put back by hand", giveRope, 2, ["bob", "Rope", 1], ["Gem 3,Rope 1", "Rope 1"]],
    [
      "takes only the old pieces of a stack that grew",
      giveGems,
      1,
      ["ann", "Gem", 8],
      ["Gem 5,Rope 4", "Gem 3,Rope 1"],
    ],
  ])("%s", async (_, action, writes, [actor, item, quantity], expected) => {
    await interrupt(action, writes, (actors) => (stack(actors, actor, item).quantity = quantity));
    expect(goods()).toEqual(expected);
  });

  it("leaves a pool that a macro has set, and changes the others", async () => {
    const full = pool(ann, "health");
    const hurt = () => api.groupAction([ann, bob], "damage", { amount: 2 });
    await interrupt(hurt, 1, (actors) => (named(actors, "ann").system.pools = { health: { value: 7 } }));
    expect([pool(cast().ann, "health"), pool(cast().bob, "health")]).toEqual([7, full - 2]);
  });

  it.each([
    ["money", giveMoney],
    ["a whole stack", giveGems],
    ["part of a stack", giveRope],
  ])("does not take %s for a receiver who is gone, and its receipt says so", async (_, action) => {
    await interrupt(action, 1, deleteBob);
    expect([money()[0], goods()[0], game.messages.contents[0].system.undone]).toEqual([60, "Gem 3,Rope 4", true]);
  });

  it("still delivers what a giver who is gone had given", async () => {
    await interrupt(() => api.giveMoney(bob, ann, 10), 1, deleteBob);
    expect([money()[0], game.messages.contents[0].system.undone]).toEqual([70, false]);
  });
});

describe("an action that is under way", () => {
  const typing = (sum) => ({ action: "update", data: [{ _id: bob.id, system: { money: sum } }] });

  it("adds its money to a sum that was typed while its card was on the way", async () => {
    meanwhile("preCreateChatMessage", typing(542));
    await giveMoney();
    expect(money()).toEqual([50, 552]);
  });

  it("is taken back if its receiver is deleted while its card is on the way", async () => {
    meanwhile("preCreateChatMessage", { action: "delete", data: [bob.id] });
    await expect(giveGems()).rejects.toMatchObject({ reason: "noActor" });
    expect([goods()[0], game.messages.size]).toEqual(["Gem 3,Rope 4", 0]);
  });

  it("takes back only its own step when it fails", async () => {
    const data = [{ _id: bob.items.getName("Rope").id, system: { quantity: 20 } }];
    meanwhile("preUpdateActor", { action: "update", documentName: "Item", parentUuid: bob.uuid, data });
    world.failNext(({ documentName }) => documentName === "Actor");
    await expect(giveRope()).rejects.toMatchObject({ reason: "notSaved" });
    expect(goods()).toEqual(["Gem 3,Rope 4", "Rope 17"]);
  });
});

describe("a GM's second tab, when the first has written only a card", () => {
  let firstTab, heard;
  const say = (data) => firstTab.send({ type: "socket", channel: "system.realmspire", data });

  async function wait(steps) {
    for (let step = 0; step < steps; step++) {
      await world.idle();
      await vi.advanceTimersByTimeAsync(250);
    }
    await world.idle();
  }

  beforeEach(async () => {
    const start = world.snapshot();
    failAfter(world, 0, "disconnectAfter");
    void giveMoney();
    await settle();
    const { action, documentName, data } = world.writes.at(-1);

    ({ world } = await startWorld({ world: createWorld({ snapshot: start }) }));
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    [firstTab, heard] = [world.connect("gm"), []];
    firstTab.onMessage(({ data: message }) => {
      if (message?.kind === "whoLeads") heard.push(say({ kind: "hello", isReply: true }));
    });
    say({ kind: "hello", isReply: true });
    const operation = { action, documentName, parentUuid: null, data, options: { keepId: true } };
    firstTab.send({ type: "write", id: 1, operation });
  });

  it("waits while that tab answers, and finishes the action when it has closed", async () => {
    await wait(20);
    expect([money(), heard.length > 0]).toEqual([[60, 42], true]);
    firstTab.close();
    await wait(10);
    expect(money()).toEqual([50, 52]);
  });
});
