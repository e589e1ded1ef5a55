import { beforeEach, expect, it } from "vitest";
import { become, drawn, pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";

let world, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ world, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const sneak = (die, against, options = {}) =>
  withDice([die], () => api.contest(tamsin, against, { skill: "stealth", ...options }));
const answer = (card, die, options = {}) => withDice([die], () => api.answer(card, "observation", options));

it("follows Luck spent on either side, on one card whose rolls only grow", async () => {
  const before = game.messages.size;
  const card = await sneak(5, brenna);
  expect((await drawn(card)).buttons).toContain("observation");
  await answer(card, 15);
  expect((await drawn(card)).text).toContain("Critical Win for Tamsin Reed");
  await withDice([7], () => api.spend(card, "reroll", { side: 1 }));
  expect((await drawn(card)).text).toContain("Brenna Ashdown wins");
  await expect(api.spend(card, "reroll", { side: 0 })).rejects.toThrow("cannot be spent");
  await api.spend(card, "luckySuccess", { side: 0 });
  expect((await drawn(card)).text).toContain("A tie, which Tamsin Reed loses as the aggressor");
  await api.spend(card, "luckySuccess", { side: 0 });
  expect(card.system.verdicts).toEqual([{ winner: "starter", how: "margin" }]);
  expect(card.rolls.map(({ total }) => total)).toEqual([5, 15, 7]);
  expect([pool(tamsin, "luck"), pool(brenna, "luck"), game.messages.size - before]).toEqual([3, 3, 1]);
  await api.undo(card);
  expect([pool(tamsin, "luck"), pool(brenna, "luck"), (await drawn(card)).buttons]).toEqual([5, 4, []]);
});

it("faces several opponents with one roll, and rolls again only what is unresolved", async () => {
  const card = await sneak(19, [goblin, twin], { modifiers: [{ label: "Gravel", value: -2 }] });
  await answer(card, 4);
  await answer(card, 18);
  expect(card.system.verdicts.map(({ winner }) => winner)).toEqual(["opponent", null]);
  await withDice([6], () => api.rollAgain(card));
  await withDice([9], () => api.answer(card, "stealth"));
  expect(card.system.verdicts.map(({ winner }) => winner)).toEqual(["opponent", "starter"]);
  expect(card.rolls.at(-1).targetNumber).toBe(16);
  await expect(api.rollAgain(card)).rejects.toThrow("already changed");
});

it("takes one of two answers given together", async () => {
  const card = await sneak(5, goblin);
  const results = await Promise.allSettled([api.answer(card, "observation"), api.answer(card, "survival")]);
  expect(results.map(({ reason }) => reason?.message)).toEqual([undefined, "Goblin has already answered."]);
  expect(card.rolls).toHaveLength(2);
});

it("says so when an opponent's token has been deleted", async () => {
  const card = await sneak(5, [goblin, twin]);
  await tokens[2].delete();
  await expect(api.answer(card, "observation", { side: 1 })).rejects.toThrow("no longer");
  await answer(card, 3);
  expect((await drawn(card)).text).toMatch(/No longer here.*Tamsin Reed wins/);
});

it("looks the same to a player whatever a hidden side rolled, until it is revealed", async () => {
  const cards = [];
  for (const die of [3, 19]) {
    const card = await sneak(19, goblin);
    cards.push(await answer(card, die, { visibility: "gm" }));
    expect(card.rolls).toHaveLength(1);
  }
  const [first, second] = await become("player2", world, ...cards);
  expect(await drawn(first)).toEqual(await drawn(second));
  expect((await drawn(first)).text).toMatch(/Goblin Observation Hidden$/);
  await become("gm", world);
  await (await import("../../src/play/cards/reveal.ts")).reveal(game.messages.get(second.id), 1);
  await become("player2", world);
  expect((await drawn(second)).buttons).toContain("again");
});

it("needs a GM to face another user's actor", async () => {
  const [mine, theirs] = await become("player2", world, tamsin, brenna);
  const before = game.messages.size;
  await expect(game.realmspire.contest(mine, theirs, { skill: "stealth", exert: true })).rejects.toThrow(
    "No GM is online",
  );
  await expect(game.realmspire.contest(theirs, mine, { skill: "stealth" })).rejects.toThrow("do not own");
  expect([game.messages.size, pool(mine, "stamina")]).toEqual([before, 4]);
});

it.each([
  [() => api.contest(tamsin, [], { skill: "stealth" }), "needs an opponent"],
  [() => api.contest(tamsin, "goblin", { skill: "stealth" }), "does not exist"],
  [() => api.contest(tamsin, goblin, { skill: "stealth", aggressor: "me" }), "aggressor"],
  [() => api.contest(tamsin, goblin, { skill: "sailing" }), "no skill"],
])("refuses bad input (%#)", (call, message) => expect(call()).rejects.toThrow(message));
