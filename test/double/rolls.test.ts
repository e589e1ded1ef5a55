import { beforeEach, expect, test } from "vitest";
import { generation, takeErrors } from "../support/world.ts";
import { loadDice, seedDice } from "./loaded-dice.ts";
import { startSample } from "./sample-system.ts";

let world;
beforeEach(async () => ({ world } = await startSample()));

const setMode = (on13, on14) =>
  game.settings.set("core", ...(generation === 13 ? ["rollMode", on13] : ["messageMode", on14]));

test.each([
  ["1d20 - 2", [7], 5],
  ["2d6+d4-1d8", [3, 6, 2, 5], 6],
  ["4d6kh3", [1, 6, 5, 4], 15],
  ["0", [], 0],
])("%s with %o is %i", async (formula, faces, total) => {
  loadDice(...faces);
  const roll = await new Roll(formula).evaluate();
  const rebuilt = Roll.fromJSON(JSON.stringify(roll));
  expect([roll.total, rebuilt.total, rebuilt.formula]).toEqual([total, total, roll.formula]);
  expect(rebuilt.dice.flatMap((die) => die.results.map(({ result }) => result))).toEqual(faces);
});

test("a roll is evaluated once, and only sums are modelled", async () => {
  await expect((await new Roll("1d6").evaluate()).evaluate()).rejects.toThrow("already been evaluated");
  for (const formula of ["1d6 + @a", "1d6 +", "1 2", "2d20kl"]) expect(() => new Roll(formula)).toThrow("invalid");
});

test("a seed repeats its dice", async () => {
  const roll = async (seed) => (seedDice(seed), (await new Roll("20d20").evaluate()).dice[0].values);
  expect(await roll(1)).toEqual(await roll(1));
  expect(await roll(1)).not.toEqual(await roll(2));
});

test("a message rebuilds a roll by class name, with its options only", async () => {
  class Check extends Roll {}
  const roll = Object.assign(await new Check("1d6", { a: 1 }, { dc: 4 }).evaluate(), { note: "lost" });
  expect((await ChatMessage.create({ rolls: [roll] })).rolls).toEqual([]);
  expect(takeErrors()[0].message).toContain("Unable to recreate Check");
  CONFIG.Dice.rolls.push(Check);
  const [rebuilt] = (await ChatMessage.create({ rolls: [roll] })).rolls;
  expect([rebuilt.constructor, rebuilt.options, rebuilt.data, rebuilt.note]).toEqual([Check, { dc: 4 }, {}, undefined]);
});

test("create ignores the chosen mode, and toMessage follows it", async () => {
  await setMode("blindroll", "blind");
  const rolls = [await new Roll("1d6").evaluate()];
  expect((await ChatMessage.create({ rolls })).whisper).toEqual([]);
  const message = await rolls[0].toMessage();
  expect([message.blind, message.whisper.length]).toEqual([true, 2]);
});

test("the other generation's option leaks on 13 and throws on 14", async () => {
  const rolls = [await new Roll("1d6").evaluate()];
  if (generation === 13) expect((await ChatMessage.create({ rolls }, { messageMode: "gm" })).whisper).toEqual([]);
  else await expect(ChatMessage.create({ rolls }, { rollMode: "gmroll" })).rejects.toThrow("deprecated");
});

test("a private roll is visible to all, and its content to few", async () => {
  await startSample({ world, user: "player1" });
  for (const mode of ["gm", "blind", "self"]) {
    await setMode(`${mode}roll`, mode);
    await new Roll("1d6").toMessage();
  }
  const expected = { player1: [true, false, true], player2: [false, false, false], gm: [true, true, false] };
  for (const [user, contents] of Object.entries(expected)) {
    await startSample({ world, user });
    expect(
      game.messages.map((message) => message.visible && message.isContentVisible),
      user,
    ).toEqual(contents);
    expect(game.messages.filter((message) => message.visible)).toHaveLength(3);
  }
});
