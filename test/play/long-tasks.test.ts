import { describe, expect, it } from "vitest";
import { become, drawn, pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";

const roll = (card, { uuid }, faces, options = {}) => {
  const side = card.system.sides.findLastIndex(({ actor }) => actor === uuid);
  return withDice([faces].flat(), () => game.realmspire.answer(card, "roll", { side, ...options }));
};
const text = async (card) => (await drawn(card)).text;
const rollButtons = async (card) => (await drawn(card)).buttons.filter((key) => key === "roll").length;

describe("a long task", () => {
  it("adds up passes, follows a spend, and ends at its goal", async () => {
    const { brenna, tamsin } = await startParty();
    const card = await game.realmspire.request([brenna, tamsin], { skill: "athletics", goal: 12 });
    await roll(card, brenna, 5);
    await roll(card, tamsin, 19);
    await roll(card, brenna, 6);
    expect(await text(card)).toContain("11 of 12 Successes");
    expect(await text(card)).toContain("GM's tool, not a rule");
    expect(await rollButtons(card)).toBe(2);
    await expect(game.realmspire.spend(card, "luckySuccess", { side: 0 })).rejects.toThrow();
    await game.realmspire.spend(card, "luckySuccess");
    expect(await text(card)).toMatch(/All attempts 5 \+ 8.*13 of 12 Successes.*The task is done/);
    expect(await rollButtons(card)).toBe(0);
    await expect(game.realmspire.answer(card, "roll")).rejects.toThrow("Nothing on this card");
  });

  it("has one line for each actor after many attempts, and stops at the limit", async () => {
    const { brenna, tamsin } = await startParty();
    const card = await game.realmspire.request([brenna, tamsin], { skill: "athletics", goal: 99, attempts: 9 });
    await roll(card, brenna, 2);
    await withDice([2], () => game.realmspire.rollForAbsent(card));
    for (let round = 1; round < 9; round++) await withDice([2, 2], () => game.realmspire.rollForAbsent(card));
    expect((await card.renderHTML()).querySelectorAll(".rs-side")).toHaveLength(2);
    expect(await text(card)).toMatch(/Attempt 9 of 9.*36 of 99 Successes.*Out of attempts/);
    expect(await rollButtons(card)).toBe(0);
  });

  it("sends no more for its 99th attempt than for its 49th, and keeps every attempt", async () => {
    const { world, brenna } = await startParty();
    const card = await game.realmspire.request(brenna, { skill: "athletics", goal: 999 });
    const sizes = [];
    Hooks.on("updateChatMessage", (_card, changes) => sizes.push(JSON.stringify(changes).length));
    for (let attempt = 1; attempt <= 99; attempt++) await roll(card, brenna, attempt % 2 ? 2 : 19);
    expect(sizes).toHaveLength(99);
    expect(sizes[98]).toBeLessThan(sizes[48] + 100);
    expect(Math.max(...sizes)).toBeLessThan(35_000);

    const [again] = await become("player1", world, card);
    expect(again.system.results).toEqual([...Array.from({ length: 99 }, (_, at) => at % 2 === 0), null]);
    expect(await text(again)).toMatch(/Attempt 99.*100 of 999 Successes/);
  });

  it.each([
    ["realmspire", {}, [3], "3 of 40 Successes"],
    ["uesrpg", {}, [21], "2 of 40 degrees"],
    ["alteredRealms", { dc: 2 }, [6], "1 of 40 Successes"],
    ["threeRanks", { dc: 2 }, [6], "1 of 40 Successes"],
    ["unboundTales", { dc: 2 }, [6], "1 of 40 Successes"],
  ])("counts a helped pass in %s", async (ruleset, terms, [face], sum) => {
    await startParty();
    const [one, two] = await Actor.createDocuments(
      ["One", "Two"].map((name) => ({ name, type: "character", system: { ruleset } })),
    );
    const [attribute] = Object.keys(one.system.attributes);
    const options = { attribute, goal: 40, help: true };
    if ("dc" in terms) await expect(game.realmspire.request(one, options)).rejects.toThrow("meet a DC");
    const card = await game.realmspire.request([one, two], { ...options, ...terms });
    await game.realmspire.help(card, two, one);
    const { count = 1, edgeDice = ruleset === "uesrpg" ? 0 : 1 } = one.system.creature.ruleset.check ?? {};
    await roll(card, one, Array(count + edgeDice).fill(face));
    const value = ruleset === "uesrpg" ? 10 : "boon";
    expect(card.system.sides[0].test.modifiers).toMatchObject([{ label: "Helped by Two", value }]);
    expect(await text(card)).toContain(sum);
    await roll(card, one, Array(count).fill(face));
    expect(card.system.sides.findLast(({ test }) => test).test.modifiers).toEqual([]);
  });

  it("looks the same to a player whatever was rolled in secret", async () => {
    const seen = [];
    for (const face of [19, 7]) {
      const { world, brenna, tamsin, goblin } = await startParty();
      await goblin.token.update({ hidden: true });
      const card = await game.realmspire.request([brenna, tamsin, goblin], { skill: "athletics", goal: 5, help: true });
      await roll(card, goblin, face);
      await roll(card, tamsin, face, { visibility: "gm" });
      expect((await text(card)).includes("The task is done")).toBe(face === 7);
      await expect(game.realmspire.help(card, goblin, brenna)).rejects.toThrow("cannot be given");
      await become("player1", world);
      seen.push(await drawn(card));
    }
    expect(seen[0]).toEqual(seen[1]);
    expect(seen[0].text).toContain("0 of 5 Successes, and 1 hidden");
    expect(seen[0].text).not.toMatch(/Goblin|Someone/);
    expect(seen[0].buttons).toEqual(["roll", "help", "answerOther"]);
  });

  it("refuses terms that make no task", async () => {
    const { brenna } = await startParty();
    const ask = (options) => game.realmspire.request(brenna, { skill: "athletics", ...options });
    await expect(ask({ attempts: 2 })).rejects.toThrow("needs a goal");
    await expect(ask({ goal: 0 })).rejects.toThrow("goal");
    await expect(ask({ goal: 5, rivals: brenna })).rejects.toThrow("each side");
    await expect(game.realmspire.groupTest(brenna, { skill: "athletics", goal: 5 })).rejects.toThrow("goal");
  });
});

describe("a race", () => {
  it("goes in whole rounds, and a spend can turn it", async () => {
    const { brenna, goblin } = await startParty();
    const card = await game.realmspire.request(brenna, { skill: "athletics", goal: 6, rivals: [goblin] });
    await roll(card, brenna, 2);
    await expect(roll(card, brenna, [])).rejects.toThrow();
    await roll(card, goblin, 4);
    await roll(card, goblin, 4);
    expect(await text(card)).not.toContain("wins");
    await roll(card, brenna, 4);
    expect(await text(card)).toContain("Goblin's side wins");
    await game.realmspire.spend(card, "luckySuccess", { side: 2 });
    expect(await text(card)).toContain("The race is a tie");
  });

  it("does not wait for one who is gone", async () => {
    const { brenna, goblin, twin } = await startParty();
    const card = await game.realmspire.request(brenna, { skill: "athletics", goal: 30, rivals: [goblin, twin] });
    await twin.token.delete();
    await withDice([2, 2], () => game.realmspire.rollForAbsent(card));
    expect(await rollButtons(card)).toBe(2);
  });

  it("is a plain task to players whose rivals are hidden", async () => {
    const { world, brenna, goblin } = await startParty();
    await goblin.token.update({ hidden: true });
    const terms = { skill: "athletics", goal: 6 };
    const cards = [];
    for (const more of [{}, { rivals: goblin }])
      cards.push(await roll(await game.realmspire.request(brenna, { ...terms, ...more }), brenna, 2));
    await roll(cards[1], goblin, 7);
    await become("player1", world);
    expect(await drawn(cards[1])).toEqual(await drawn(cards[0]));
  });
});

describe("help on a single test", () => {
  it("takes the helper's answer, once, and only where the GM allows it", async () => {
    const { brenna, tamsin, goblin } = await startParty();
    const { request, help } = game.realmspire;
    await expect(help(await request([brenna, tamsin], { skill: "athletics" }), tamsin, brenna)).rejects.toThrow(
      "cannot",
    );
    const card = await request([brenna, tamsin, goblin], { skill: "athletics", help: true });
    await help(card, tamsin, brenna);
    for (const pair of [
      [goblin, brenna],
      [tamsin, goblin],
      [brenna, goblin],
      [goblin, goblin],
    ])
      await expect(help(card, ...pair)).rejects.toThrow("cannot be given");
    await withDice([19, 4, 19], () => game.realmspire.rollForAbsent(card));
    expect(card.system.results).toEqual([true, null, false]);
    expect(await text(card)).toMatch(/Helps Brenna Ashdown.*1 of 2 passed$/);
  });
});

describe("a pool for a group", () => {
  it("is taken past empty into Fatigue, given, and undone", async () => {
    const { goblin, twin } = await startParty();
    const { groupAction, undo } = game.realmspire;
    const card = await groupAction([goblin, twin], "pool", { key: "stamina", amount: -4, note: "Cold" });
    expect([pool(twin, "stamina"), twin.effects.map(({ name }) => name)]).toEqual([-1, ["Fatigue 1"]]);
    expect(await text(card)).toMatch(/^Stamina.*Cold.*Goblin ×2.*Stamina −4/);
    await groupAction(goblin, "pool", { key: "stamina", amount: 99 });
    await undo(card);
    expect([pool(goblin, "stamina"), pool(twin, "stamina")]).toEqual([3, 3]);
    await expect(groupAction(goblin, "pool", { key: "grit", amount: 1 })).rejects.toThrow("grit");
    await expect(groupAction(goblin, "pool", { key: "stamina", amount: 0.5 })).rejects.toThrow("whole");
  });
});
