import { describe, expect, it } from "vitest";
import { become, conditions, drawn, pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { runs as casesToTry } from "../support/runs.ts";

const xpOf = ({ system }) => system.ledger.filter(({ refunded }) => !refunded).map(({ xp }) => xp);

/** Unlinked goblins with 15 Health and a Wound Threshold of 10. */
async function startHorde(size) {
  const started = await startParty();
  const data = { ...started.tokens[2].toObject(), _id: null };
  const tokens = await canvas.scene.createEmbeddedDocuments(
    "Token",
    Array.from({ length: size }, () => data),
  );
  await started.settle();
  return { ...started, horde: tokens.map(({ actor }) => actor) };
}

/** The stored writes of an action in order, with each run of one kind counted. */
async function runsOf({ world, settle }, action) {
  const from = world.writes.length;
  const result = await action();
  await settle();
  const runs = [];
  for (const { action: verb, documentName } of world.writes.slice(from)) {
    const kind = `${verb} ${documentName}`;
    if (runs.at(-1)?.[0] === kind) runs.at(-1)[1]++;
    else runs.push([kind, 1]);
  }
  return { result, runs };
}

const HORDE = casesToTry(20, 100);

describe(`an action on ${HORDE} tokens`, { timeout: 30_000 }, () => {
  it.each([
    ["damage", { amount: 3 }, ["update Actor"], ["update Actor"]],
    ["march", { points: 2 }, ["update Actor"], ["update Actor"]],
    ["condition", { key: "prone" }, ["update Actor", "create ActiveEffect"], ["update Actor", "delete ActiveEffect"]],
    // Bloodied alone, and then Wounded, Unconscious and Bloodied.
    ["damage", { amount: 8 }, ["update Actor", "create ActiveEffect"], ["update Actor", "delete ActiveEffect"]],
    ["damage", { amount: 15 }, ["update Actor", "create ActiveEffect"], ["update Actor", "delete ActiveEffect"]],
  ])("%s %o makes one write of each kind for each, and one message", async (action, options, made, undone) => {
    const started = await startHorde(HORDE);
    const { horde } = started;
    const done = await runsOf(started, () => game.realmspire.groupAction(horde, action, options));
    const each = (kinds) => Object.fromEntries(kinds.map((kind) => [kind, HORDE]));
    const clock = action === "march" && { "update Setting": 1 };
    expect(totals(done.runs)).toEqual({ ...each(made), ...clock, "create ChatMessage": 1, "update ChatMessage": 1 });
    expect(done.runs[0]).toEqual(["create ChatMessage", 1]);
    expect((await drawn(done.result)).text).toContain(`Goblin ×${HORDE}`);

    const back = await runsOf(started, () => game.realmspire.undo(done.result));
    expect(totals(back.runs)).toEqual({ ...each(undone), ...clock, "update ChatMessage": 2 });
    expect(
      new Set(horde.map((actor) => `${pool(actor, "health")} ${pool(actor, "stamina")} ${actor.effects.size}`)),
    ).toEqual(new Set(["15 3 0"]));
  });

  it("takes away several icons in one write", async () => {
    const started = await startHorde(HORDE);
    const { groupAction } = game.realmspire;
    await groupAction(started.horde, "damage", { amount: 8 });
    for (const points of [3, 1]) await groupAction(started.horde, "march", { points });
    expect(started.horde.at(-1).effects.map(({ name }) => name)).toEqual(["Bloodied", "Fatigue 1"]);
    const { runs } = await runsOf(started, () => groupAction(started.horde, "rest", { kind: "long" }));
    expect(runs).toEqual([
      ["create ChatMessage", 1],
      ["update Setting", 1],
      ["update Actor", HORDE],
      ["delete ActiveEffect", HORDE],
      ["update ChatMessage", 1],
    ]);
  });

  it("sends every write before the first is answered", async () => {
    const { horde } = await startHorde(HORDE);
    let sent = 0;
    const sentByFirstAnswer = new Promise((resolve) => Hooks.once("updateActor", () => resolve(sent)));
    Hooks.on("preUpdateActor", () => ++sent);
    await game.realmspire.groupAction(horde, "damage", { amount: 1 });
    expect(await sentByFirstAnswer).toBe(HORDE);
  });
});

function totals(runs) {
  const sums = {};
  for (const [kind, count] of runs) sums[kind] = (sums[kind] ?? 0) + count;
  return sums;
}

describe("an action for a group", () => {
  it("takes each actor's armor off, and leaves a twin alone", async () => {
    const { brenna, goblin, twin } = await startParty();
    const full = pool(brenna, "health");
    await game.realmspire.groupAction([brenna, goblin, goblin], "damage", { amount: 15 });
    expect(full - pool(brenna, "health")).toBe(15 - brenna.system.armor.protection.rating);
    expect([conditions(goblin), pool(twin, "health")]).toEqual([["wounded", "unconscious"], 15]);
    await game.realmspire.groupAction([goblin], "heal", { amount: 9 });
    expect([...goblin.statuses]).toEqual(["wounded"]);
  });

  it.each([
    ["Actor", "reject"],
    ["Actor", "undefined"],
    ["ActiveEffect", "reject"],
    ["ChatMessage", "reject"],
  ])("changes nobody when a write of %s fails (%s)", async (name, mode) => {
    const { world, settle, horde } = await startHorde(3);
    world.failNext(
      ({ documentName, parentUuid }) =>
        documentName === name && (!parentUuid || parentUuid.includes(horde[1].token.id)),
      mode,
    );
    await expect(game.realmspire.groupAction(horde, "damage", { amount: 15 })).rejects.toThrow(/refused|not be saved/);
    await settle();
    expect(horde.map((actor) => [pool(actor, "health"), actor.effects.size])).toEqual(horde.map(() => [15, 0]));
    expect(game.messages.size).toBe(0);
  });

  it("names those whom it leaves out, to the GM alone, and goes on with the rest", async () => {
    const { world, brenna, tamsin, goblin, twin } = await startParty();
    await twin.token.update({ name: "Snik" });
    const card = await game.realmspire.groupAction([goblin, brenna, twin, tamsin], "awardXp", {
      amount: 300,
      note: "The bridge",
    });
    expect([xpOf(brenna), xpOf(tamsin), brenna.system.ledger[0].label]).toEqual([[300], [300], "The bridge"]);
    expect(card.system.skipped.map(({ name }) => name)).toEqual(["Goblin", "Snik"]);
    expect((await drawn(card)).text).toMatch(
      /Brenna Ashdown XP \+300.*Left out Goblin does not advance by XP. ?Snik: /,
    );
    await expect(game.realmspire.groupAction([goblin], "awardXp", { amount: 1 })).rejects.toThrow(
      "Nothing was done. Goblin does not",
    );
    await become("player1", world);
    expect((await drawn(card)).text).not.toContain("Goblin");
  });

  it("undoes XP for all or, if one has spent it, for none", async () => {
    const { brenna, tamsin } = await startParty();
    const card = await game.realmspire.groupAction([brenna, tamsin], "awardXp", { amount: 800 });
    const bought = await game.realmspire.buy(tamsin, { kind: "attribute", key: "strength" });
    await expect(game.realmspire.undo(card)).rejects.toThrow("Tamsin Reed has already spent");
    expect(xpOf(brenna)).toEqual([800]);
    await game.realmspire.refund(tamsin, bought.id);
    await game.realmspire.undo(card);
    expect([xpOf(brenna), xpOf(tamsin)]).toEqual([[], []]);
    await expect(game.realmspire.undo(card)).rejects.toThrow("already been undone");
  });

  it("undoes a new game session, so that earlier rolls can be altered again", async () => {
    const { brenna, tamsin } = await startParty();
    await game.realmspire.setPool(brenna, "luck", 1);
    const roll = await withDice([19], () => game.realmspire.test(brenna, { skill: "stealth" }));
    const card = await game.realmspire.groupAction([brenna, tamsin], "beginGameSession");
    expect([pool(brenna, "luck"), (await drawn(roll)).buttons]).toEqual([4, []]);
    await game.realmspire.undo(card);
    expect([pool(brenna, "luck"), tamsin.system.gameSession]).toEqual([1, 0]);
    expect((await drawn(roll)).buttons).toContain("reroll");
  });

  it("keeps a condition that an actor had before, when it is undone", async () => {
    const { goblin, twin } = await startParty();
    await twin.toggleStatusEffect("prone", { active: true });
    await game.realmspire.undo(await game.realmspire.groupAction([goblin, twin], "condition", { key: "prone" }));
    expect([goblin, twin].map(({ statuses }) => statuses.has("prone"))).toEqual([false, true]);
  });

  it("is not shown to players if every token is hidden, and is not theirs to do or undo", async () => {
    const { world, brenna, goblin } = await startParty();
    await goblin.token.update({ hidden: true });
    const hidden = await game.realmspire.groupAction([goblin], "damage", { amount: 1 });
    const open = await game.realmspire.groupAction([brenna], "damage", { amount: 9 });
    const [own, card] = await become("player1", world, brenna, open);
    expect([game.messages.get(hidden.id).visible, card.visible]).toEqual([false, true]);
    await expect(game.realmspire.undo(card)).rejects.toThrow("not yours to undo");
    await expect(game.realmspire.groupAction([own], "awardXp", { amount: 5 })).rejects.toThrow("Only a GM");
  });

  it("refuses bad input, and a hook can stop it", async () => {
    const { world, brenna } = await startParty();
    const { groupAction } = game.realmspire;
    const before = world.writes.length;
    await expect(groupAction([], "heal", { amount: 1 })).rejects.toThrow("at least one");
    await expect(groupAction([brenna, null], "heal", { amount: 1 })).rejects.toThrow("does not exist");
    await expect(groupAction([brenna], "constructor")).rejects.toThrow("There is no action");
    await expect(groupAction([brenna], "damage", { amount: -1 })).rejects.toThrow("whole number");
    await expect(groupAction([brenna], "rest", { kind: "nap" })).rejects.toThrow("no rest");
    await expect(groupAction([brenna], "condition", { key: "bloodied" })).rejects.toThrow("no condition");
    await expect(
      groupAction(
        Array.from({ length: 501 }, () => ({})),
        "heal",
      ),
    ).rejects.toThrow("at most 500");
    Hooks.once("realmspire.preGroupAction", (_, { action }) => action !== "march");
    await expect(groupAction([brenna], "march")).rejects.toThrow("preGroupAction");
    expect(world.writes.length).toBe(before);
  });
});

describe("a roll request", () => {
  const TERMS = {
    skill: "athletics",
    attribute: "endurance",
    limitedBy: "survival",
    required: 5,
    modifiers: [{ label: "Rain", value: -5 }],
  };

  it("gathers answers on the GM's terms, with spending, and the GM rolls for the rest in one write", async () => {
    const started = await startParty();
    const { brenna, tamsin, goblin } = started;
    const card = await game.realmspire.request([brenna, tamsin, goblin], TERMS);
    expect((await drawn(card)).text).toContain("With EnduranceRain −5Successes required 5Limited by Survival");
    await withDice([4], () => game.realmspire.answer(card, "roll", { side: 0 }));
    expect([card.rolls[0].targetNumber, card.system.results]).toEqual([9, [false, null, null]]);
    await game.realmspire.spend(card, "luckySuccess", { side: 0 });
    const { runs } = await runsOf(started, () => withDice([20, 1], () => game.realmspire.rollForAbsent(card)));
    expect(runs).toEqual([["update ChatMessage", 1]]);
    expect((await drawn(card)).text).toContain("1 of 3 passed");
    await expect(game.realmspire.rollForAbsent(card)).rejects.toThrow("Nothing on this card");
  });

  it("offers a player only their own roll, and does not name a hidden token", async () => {
    const { world, brenna, tamsin, goblin } = await startParty();
    await goblin.token.update({ hidden: true });
    const card = await game.realmspire.request([brenna, tamsin, goblin], { attribute: "luck" });
    await withDice([3], () => game.realmspire.answer(card, "roll", { side: 1 }));
    await become("player1", world);
    const { text, buttons } = await drawn(card);
    expect(buttons).toEqual(["roll", "answerOther"]);
    expect(text).toContain("1 of 1 passed");
    expect(text).not.toContain("Goblin");
  });
});

describe("a test for all", () => {
  it("in secret shows a player no message at all, until it is revealed", async () => {
    const started = await startParty();
    const { world, brenna, goblin } = started;
    const { result: card, runs } = await runsOf(started, () =>
      withDice([5, 19], () => game.realmspire.groupTest([brenna, goblin], { skill: "observation", secret: true })),
    );
    expect([runs, card.system.results]).toEqual([[["create ChatMessage", 1]], [true, false]]);
    expect((await drawn(card)).text).toContain("1 of 2 passed");
    const [seen] = await become("player1", world, card);
    expect([seen.visible, seen.rolls.length, seen.sound ?? null, seen.speaker.actor]).toEqual([false, 0, null, null]);
    await expect(game.realmspire.spend(seen, "luckySuccess", { side: 0 })).rejects.toThrow("cannot be spent");

    const [own] = await become("gm", world, card);
    await (await import("../../src/play/group/request.ts")).revealTest(own);
    await become("player1", world);
    expect((await drawn(card)).text).toContain("1 of 2 passed");
  });

  it("keeps a hidden token's dice and result out of an open test", async () => {
    const { world, brenna, tamsin, goblin } = await startParty();
    await goblin.token.update({ hidden: true });
    const card = await withDice([5, 19, 2], () =>
      game.realmspire.groupTest([brenna, tamsin, goblin], { skill: "observation" }),
    );
    await become("player1", world);
    expect(card.rolls).toHaveLength(2);
    expect((await drawn(card)).text).toContain("1 of 2 passed");
  });
});

describe("an offer to burn Luck", () => {
  it("burns the score once of those who accept, and Undo gives it back", async () => {
    const { brenna, tamsin, goblin } = await startParty();
    const scores = () => [brenna, tamsin].map(({ system }) => system.attributes.luck.score);
    const card = await game.realmspire.offerBurn([brenna, tamsin, goblin], 4, { note: "The rope holds" });
    expect((await drawn(card)).text).toMatch(/Burn 4 Luck\?.*Luck 8 → 4, for good.*Goblin does not have 4 Luck/);
    await game.realmspire.answer(card, "accept", { side: 0 });
    await game.realmspire.answer(card, "decline", { side: 1 });
    await expect(game.realmspire.answer(card, "accept", { side: 0 })).rejects.toThrow("already answered");
    expect(scores()).toEqual([4, 10]);
    expect((await drawn(card)).text).toMatch(/Accepted.*−4 for good.*Declined/);
    await game.realmspire.undo(card);
    expect(scores()).toEqual([8, 10]);
  });

  it("can only be declined once the score is too low", async () => {
    const { brenna } = await startParty();
    const card = await game.realmspire.offerBurn(brenna, 2);
    await brenna.update({ "system.attributes.luck.score": 2 });
    await expect(game.realmspire.answer(card, "accept")).rejects.toThrow("cannot answer");
  });
});

describe("a world that mixes games", () => {
  const GAMES = ["realmspire", "uesrpg", "alteredRealms", "threeRanks", "unboundTales"];

  async function startMixed() {
    const started = await startParty();
    const actors = await Actor.createDocuments(
      GAMES.map((ruleset) => ({ name: ruleset, type: "character", system: { ruleset } })),
    );
    return { ...started, actors };
  }

  const names = (card) => card.system.changes.map(({ member }) => member.name);

  it("does to each what its game has, in its game's words", async () => {
    const { actors, settle } = await startMixed();
    const { groupAction, undo } = game.realmspire;
    const sources = () =>
      actors.map((actor) => [JSON.stringify(actor.system.pools), actor.effects.size, actor.system.rested]);
    const before = sources();
    const blow = await groupAction(actors, "damage", { amount: 60 });
    expect(names(blow)).toEqual(GAMES);
    expect((await drawn(blow)).text).not.toContain("REALMSPIRE");
    const rest = await groupAction(actors, "rest", { kind: "long" });
    expect([names(rest), actors[4].system.rested]).toEqual([["realmspire", "uesrpg", "unboundTales"], true]);
    await undo(rest);
    await undo(blow);
    await settle();
    expect(sources()).toEqual(before);

    expect(names(await groupAction(actors, "march"))).toEqual(["realmspire"]);
    expect(names(await groupAction(actors, "awardXp", { amount: 300 }))).toEqual(GAMES.slice(0, 3));
    expect(names(await groupAction(actors, "awardXp", { amount: 1, ruleset: "unboundTales" }))).toEqual([
      "unboundTales",
    ]);
    expect((await drawn(await groupAction(actors, "rest", { kind: "sleep", hours: 8 }))).text).toContain("8 hours");
  });

  it("makes Milestones wait for a rest, as an award from the sheet does, and charges recoveries for healing", async () => {
    const { actors } = await startMixed();
    const { groupAction, undo, setPool } = game.realmspire;
    const hero = actors[4];
    await groupAction(hero, "rest", { kind: "long" });
    const card = await groupAction(hero, "awardXp", { amount: 5 });
    expect(hero.system.rested).toBe(false);
    await undo(card);
    expect([hero.system.rested, xpOf(hero)]).toEqual([true, []]);

    await groupAction(actors, "damage", { amount: 5 });
    await setPool(hero, "recoveries", 0);
    expect(names(await groupAction(actors, "heal", { amount: 2 }))).toEqual(GAMES.slice(0, 4));
    await groupAction(hero, "heal", { amount: 2, free: true });
    expect(pool(hero, "health")).toBe(42);
  });

  it.each([
    ["uesrpg", { skill: "athletics", modifiers: [{ label: "Easy", value: 20 }] }, [35], true],
    ["alteredRealms", { skill: "athletics", dc: 14 }, [13], false],
    ["threeRanks", { attribute: "body", dc: 10 }, [10], true],
    ["threeRanks", { skill: "body", dc: 10 }, [9], false],
    ["unboundTales", { skill: "stealth", dc: 12 }, [6, 6], true],
  ])("asks for a test of %s, and leaves the other games out", async (ruleset, terms, dice, passed) => {
    const { actors } = await startMixed();
    const card = await game.realmspire.request(actors, { ...terms, ruleset });
    expect([card.system.sides.map(({ name }) => name), card.system.skipped.length]).toEqual([[ruleset], 4]);
    await withDice(dice, () => game.realmspire.answer(card, "roll"));
    expect(card.system.results).toEqual([passed]);
    expect((await drawn(card)).text).not.toMatch(/REALMSPIRE|null|undefined/);
  });
});
