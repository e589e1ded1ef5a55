import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { USER_IDS } from "../double/server.ts";
import { remote } from "../inventory/table.ts";
import { become, pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";

const CHANNEL = "system.realmspire";
let world, settle, brenna, tamsin;

beforeEach(async () => ({ world, settle, brenna, tamsin } = await startParty()));
afterEach(() => void vi.useRealTimers());

/** A client that is connected but does nothing by itself. */
function silent(user) {
  const connection = world.connect(user);
  const heard = [];
  connection.onMessage(({ type, data }) => type === "socket" && heard.push(data));
  return { heard, connection, say: (data) => connection.send({ type: "socket", channel: CHANNEL, data }) };
}

describe("a player whose GM does not answer", () => {
  let gm, outcome;

  beforeEach(async () => {
    [brenna] = await become("player1", world, brenna);
    gm = silent("gm");
    await settle();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    outcome = game.realmspire.use(brenna, "march").catch(({ message }) => message);
    await world.idle();
  });

  it("is told that nothing was done, and withdraws the command", async () => {
    await vi.advanceTimersByTimeAsync(15_000);
    await world.idle();
    expect(await outcome).toContain("nothing was done");
    await world.idle();
    expect(gm.heard.map(({ kind }) => kind)).toEqual(["ask", "withdraw"]);
  });

  it("is told not to repeat it if its card has been written", async () => {
    const operation = {
      action: "create",
      documentName: "ChatMessage",
      parentUuid: null,
      data: [{ type: "base", author: USER_IDS.player1 }],
      options: { realmspireAction: gm.heard[0].id },
    };
    gm.connection.send({ type: "write", id: 1, operation });
    gm.connection.close();
    await world.idle();
    expect(await outcome).toContain("do not repeat");
  });
});

describe("a GM's client that hears a command late", () => {
  const march = (more = {}) => ({
    kind: "ask",
    id: "lateCommand00000",
    to: USER_IDS.gm,
    command: "use",
    payload: { actor: brenna.uuid, options: { key: "march" }, visibility: "public" },
    ...more,
  });
  const result = () => [pool(brenna, "stamina"), game.messages.size];

  it("carries out one that is in time, once however often it arrives, as its sender's card", async () => {
    const player = silent("player1");
    for (let count = 0; count < 2; count++) player.say(march({ expires: game.time.serverTime + 60_000 }));
    await settle();
    expect([...result(), game.messages.contents[0].author.name]).toEqual([5, 1, "player1"]);
  });

  it("writes nothing for one that has expired", async () => {
    const [player, { length }] = [silent("player1"), world.writes];
    player.say(march({ expires: game.time.serverTime - 1 }));
    await settle();
    expect([world.writes.length, player.heard[0].reason]).toEqual([length, "noAnswer"]);
  });

  it("takes back the card of one that was withdrawn while that was on its way", async () => {
    const player = silent("player1");
    const hook = Hooks.on("preCreateChatMessage", () => void player.say({ kind: "withdraw", id: march().id }));
    player.say(march());
    await settle();
    Hooks.off("preCreateChatMessage", hook);
    expect(world.writes.slice(-2).map(({ action }) => action)).toEqual(["create", "delete"]);
    expect(result()).toEqual([6, 0]);
  });
});

it("a prompt for physical dice holds up nobody, and its dice count once", async () => {
  const { evaluate } = Roll.prototype;
  let enterDice;
  const prompt = new Promise((resolve) => (enterDice = resolve));
  const spy = vi.spyOn(Roll.prototype, "evaluate").mockImplementationOnce(async function (options) {
    expect(options.allowInteractive).toBe(true);
    await prompt;
    return evaluate.call(this);
  });
  const [, , goblin] = game.scenes.active.tokens.map(({ actor }) => actor);
  const strike = game.realmspire.strike(goblin, { targets: tamsin });

  const march = { actor: brenna.uuid, options: { key: "march" }, visibility: "public" };
  expect(await remote(world, "player1")("use", march)).toBe("done");
  const card = await withDice([7], () => (enterDice(), strike));
  expect([card.system.sides[0].test.dice, spy.mock.calls.length, pool(brenna, "stamina")]).toEqual([[7], 1, 5]);
  spy.mockRestore();
});

it("a player throws their own dice for a test with Exertion, and a plain test needs no GM", async () => {
  [brenna] = await become("player1", world, brenna);
  const gm = silent("gm");
  await settle();
  const plain = await withDice([3], () => game.realmspire.test(brenna, { skill: "athletics" }));
  expect([plain.system.roll.total, gm.heard]).toEqual([3, []]);

  await withDice([12], async () => {
    game.realmspire.test(brenna, { skill: "athletics", exert: true }).catch(() => undefined);
    await settle();
  });
  const [asked] = gm.heard;
  gm.connection.close();
  [brenna] = await become("gm", world, brenna);
  silent("player1").say({ ...asked, expires: undefined });
  await settle();
  const card = game.messages.contents.at(-1);
  expect([card.system.roll.total, card.author.name, pool(brenna, "stamina")]).toEqual([12, "player1", 5]);
});

it("a player's plain test goes to the GM if it sets off a foe's aura, with the dice that the player threw", async () => {
  const outcomes = [{ kind: "effect", duration: "3" }];
  await give(game.scenes.active.tokens.contents[2].actor, [{ when: "afterTest", whose: "foe", outcomes }]);
  [brenna] = await become("player1", world, brenna);
  const gm = silent("gm");
  await settle();
  await withDice([12], async () => {
    game.realmspire.test(brenna, { skill: "athletics" }).catch(() => undefined);
    await settle();
  });
  expect(game.messages.size).toBe(0);
  gm.connection.close();
  [brenna] = await become("gm", world, brenna);
  silent("player1").say({ ...gm.heard[0], expires: undefined });
  await settle();
  expect([game.messages.contents[0].system.roll.total, brenna.effects.size]).toEqual([12, 1]);
});
