// The module's side follows Daedalus11069/dice-so-nice-fork: module/main.js at 019b141 and module/Dice3D.js at dcdf0c5.
import { beforeEach, expect, test, vi } from "vitest";
import { drawn, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";

let api, party, thrown;

/** Marks each message that brings dice, and throws them in batches, each of which a system may give to another user. */
function startModule() {
  game.settings.register("dice-so-nice", "immediatelyDisplayChatMessages", {
    scope: "world",
    type: Boolean,
    default: false,
  });
  const counts = new Map();
  const animate = (message) => {
    const dice = message.rolls.slice(counts.get(message) ?? 0).flatMap((roll) => roll.dice);
    counts.set(message, message.rolls.length);
    Hooks.callAll("diceSoNiceMessageProcessed", message.id, { willTrigger3DRoll: dice.length > 0 });
    if (dice.length === 0) return;
    message._dice3danimating = true;
    const batches = [];
    for (const die of dice) (batches[die.options.rollOrder ?? 0] ??= []).push(die);
    for (const batch of batches.filter(Boolean)) {
      const context = { roll: { dice: batch }, user: message.author };
      Hooks.callAll("diceSoNiceRollStart", message.id, context);
      thrown.push([context.user.name, ...batch.map(({ total }) => total)]);
    }
  };
  Hooks.on("createChatMessage", animate);
  Hooks.on("updateChatMessage", animate);
  Hooks.callAll("diceSoNiceReady", {});
}

/** The dice land, and the chat log draws what it is asked to. */
async function land(message) {
  const redraws = [];
  ui.chat = { updateMessage: (each) => redraws.push(drawn(each)) };
  delete message._dice3danimating;
  Hooks.callAll("diceSoNiceRollComplete", message.id);
  ui.chat = undefined;
  expect(redraws).toHaveLength(1);
  return (await redraws[0]).text;
}

async function heard() {
  await new Promise((resolve) => setTimeout(resolve, 200));
  return document.getElementById("realmspire-results")?.textContent ?? "";
}

beforeEach(async () => {
  party = await startParty();
  api = game.realmspire;
  thrown = [];
  startModule();
});

test("a new card is neither shown nor read out until its dice land", async () => {
  const card = await withDice([19], () => api.test(party.brenna, { skill: "athletics" }));
  expect((await card.renderHTML()).querySelector(".rs-card").className).toContain("rs-rolling");
  expect(await heard()).toBe("");
  expect(await land(card)).toContain("Failure");
  expect((await card.renderHTML()).querySelector(".rs-card").className).not.toContain("rs-rolling");
  await vi.waitFor(async () => expect(await heard()).toContain("Failure"));
});

test("a card that gets more dice keeps its last verdict until they land", async () => {
  const card = await withDice([19], () => api.test(party.brenna, { skill: "athletics" }));
  const before = await land(card);
  await withDice([6], () => api.spend(card, "reroll"));
  expect((await drawn(card)).text).toBe(before);
  expect(await heard()).not.toContain("Success");
  expect(await land(card)).toContain("6 Successes");
  await vi.waitFor(async () => expect(await heard()).toContain("6 Successes"));
});

test("a table that has chosen to see messages at once does", async () => {
  await game.settings.set("dice-so-nice", "immediatelyDisplayChatMessages", true);
  const card = await withDice([19], () => api.test(party.brenna, { skill: "athletics" }));
  await drawn(card);
  await withDice([6], () => api.spend(card, "reroll"));
  expect((await drawn(card)).text).toContain("6 Successes");
});

test("a player's dice are theirs on a card that the GM keeps", async () => {
  const { brenna, tamsin, goblin } = party;
  await withDice([12, 4, 2], () => api.strike(brenna, { targets: goblin }));
  const card = await withDice([13], () => api.strike(goblin, { targets: tamsin }));
  await withDice([3, 5], () => api.answer(card, "dodge"));
  expect(thrown.slice(0, 3)).toEqual([
    ["player1", 12, 2],
    ["gm", 4],
    ["gm", 13],
  ]);
  expect(thrown.slice(3).toSorted(([a], [b]) => a.localeCompare(b))).toEqual([
    ["gm", 5],
    ["player2", 3],
  ]);
});
