import { beforeEach, describe, expect, it } from "vitest";
import { loadDice } from "../double/loaded-dice.ts";
import { createCharacter, effectData } from "../support/actors.ts";
import { startWorld } from "../support/world.ts";

let world;
beforeEach(async () => ({ world } = await startWorld()));

const roll = (actor, faces, options = { skill: "athletics" }) => {
  loadDice(...faces);
  return game.realmspire.test(actor, options);
};
const standing = ({
  system: {
    roll: { targetNumber, passed, successes, critical },
  },
}) => [targetNumber, passed, successes, critical];
const pools = ({ system }) => [system.pools.luck.value, system.pools.stamina.value];

describe("a test", () => {
  it("uses the best attribute, the rank and named effects, and outlives a reload", async () => {
    const effects = [
      effectData("Rope", "realmspire.test.athletics", 2),
      effectData("Blessing", "realmspire.test.all", 1),
      effectData("Luck of fools", "realmspire.test.endurance", "boon"),
      effectData("Charm", "realmspire.test.charisma", 9),
    ];
    const actor = await createCharacter({ scores: { endurance: 12 }, skills: { athletics: { rank: 2 } }, effects });
    const { id } = await roll(actor, [19, 13], { skill: "athletics", modifiers: [{ label: "Rain", value: -5 }] });
    await startWorld({ world });
    const card = game.messages.get(id);
    expect(standing(card)).toEqual([13, true, 13, null]);
    expect(card.rolls[0].total).toBe(13);
    expect(card.system.test.modifiers.map(({ label }) => label)).toEqual(["Rope", "Blessing", "Luck of fools", "Rain"]);
  });

  it("charges Physical Exertion first, and its Fatigue only from the next test", async () => {
    const actor = await createCharacter({ pools: { stamina: { value: 0 } } });
    expect(standing(await roll(actor, [15], { skill: "athletics", exert: true }))).toEqual([15, true, 15, null]);
    expect(standing(await roll(actor, [9]))).toEqual([8, false, 0, null]);
  });

  it("throws no die under twice the capacity, and cannot be saved", async () => {
    const actor = await createCharacter({ items: [{ name: "Anvil", type: "gear", system: { bulk: 61 } }] });
    const card = await roll(actor, [20]);
    expect([card.system.roll.passed, card.system.roll.dice]).toEqual([false, []]);
    await expect(game.realmspire.spend(card, "reroll")).rejects.toThrow("cannot be spent");
  });

  it.each([
    [{}, "Name a skill"],
    [{ skill: "constructor" }, "no skill “constructor”"],
    [{ attribute: "wits" }, "no attribute “wits”"],
    [{ skill: "dodge", limitedBy: "sailing" }, "no skill “sailing”"],
    [{ skill: "dodge", required: -1 }, "“required”"],
    [{ skill: "dodge", modifiers: [{ label: "Odd", value: Number.NaN }] }, "“modifiers.0.value”"],
    [{ skill: "fightingStyle", exert: true }, "Physical Exertion"],
  ])("refuses %j, and writes nothing", async (options, reason) => {
    const actor = await createCharacter();
    const before = world.writes.length;
    await expect(game.realmspire.test(actor, options)).rejects.toThrow(reason);
    expect(world.writes).toHaveLength(before);
  });

  it("gives the Stamina back if its card cannot be posted", async () => {
    const actor = await createCharacter();
    world.failNext((write) => write.documentName === "ChatMessage", "undefined");
    await expect(roll(actor, [5], { skill: "athletics", exert: true })).rejects.toThrow("could not be saved");
    expect(pools(actor)).toEqual([5, 5]);
  });

  it("can be changed or stopped by a hook", async () => {
    const actor = await createCharacter();
    const seen = [];
    Hooks.on("realmspire.test", (_actor, _request, card) => seen.push(card.system.roll.targetNumber));
    Hooks.once("realmspire.preTest", (_actor, request) => void (request.modifiers = [{ label: "Aura", value: 3 }]));
    await roll(actor, [5]);
    Hooks.once("realmspire.preTest", () => false);
    await expect(roll(actor, [5])).rejects.toThrow("realmspire.preTest");
    expect(seen).toEqual([13]);
  });

  it("is only for the actor's owner", async () => {
    const { id } = await createCharacter({ owner: "player2" });
    await startWorld({ world, user: "player1" });
    await expect(roll(game.actors.get(id), [5])).rejects.toThrow("do not own Ada");
  });
});

describe("spending on its card", () => {
  it("rerolls, then tops up, on one card", async () => {
    const actor = await createCharacter();
    const card = await roll(actor, [1, 6], { skill: "athletics", required: 8 });
    await game.realmspire.spend(card, "reroll");
    expect(standing(card)).toEqual([10, false, 6, null]);
    await game.realmspire.spend(card, "luckySuccess");
    expect(standing(card)).toEqual([10, true, 8, null]);
    expect([
      pools(actor),
      card.rolls.map(({ total }) => total),
      game.messages.filter(({ type }) => type === "test").length,
    ]).toEqual([[3, 5], [1, 6], 1]);
  });

  it("pays once for two requests made together", async () => {
    const actor = await createCharacter();
    const card = await roll(actor, [4]);
    const results = await Promise.allSettled([1, 2].map(() => game.realmspire.spend(card, "luckySuccess")));
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
    expect([card.system.roll.successes, pools(actor)]).toEqual([6, [4, 5]]);
  });

  it("burns the stored score, not an effect's bonus, and only when told to", async () => {
    const effects = [effectData("Charm", "system.attributes.luck.score", 6)];
    const actor = await createCharacter({ scores: { luck: 2 }, pools: { luck: { value: 0 } }, effects });
    const card = await roll(actor, [4]);
    await expect(game.realmspire.spend(card, "luckySuccess")).rejects.toThrow();
    await game.realmspire.spend(card, "luckySuccess", { burn: true });
    await expect(game.realmspire.spend(card, "luckySuccess", { burn: true })).rejects.toThrow();
    expect([actor.toObject().system.attributes.luck.score, card.system.roll.successes]).toEqual([1, 6]);
  });

  it("costs nothing if the card cannot be updated", async () => {
    const actor = await createCharacter();
    const card = await roll(actor, [14]);
    world.failNext((write) => write.documentName === "ChatMessage", "undefined");
    await expect(game.realmspire.spend(card, "exertion")).rejects.toThrow("could not be saved");
    expect([card.system.roll.passed, pools(actor)]).toEqual([false, [5, 5]]);
  });

  it("ends with the game session", async () => {
    const actor = await createCharacter();
    const card = await roll(actor, [14]);
    await game.realmspire.beginGameSession(actor);
    await expect(game.realmspire.spend(card, "reroll")).rejects.toThrow("cannot be spent");
  });

  it("does not reach an actor that the card's author has written in", async () => {
    const own = await createCharacter({ owner: "player1" });
    const other = await createCharacter({ owner: "player2" });
    await startWorld({ world, user: "player1" });
    const card = await roll(game.actors.get(own.id), [14]);
    await card.update({ "system.sides": [{ ...card.system.sides[0], actor: other.uuid }] });
    await startWorld({ world });
    await expect(game.realmspire.spend(game.messages.get(card.id), "reroll")).rejects.toThrow();
    expect(pools(game.actors.get(other.id))).toEqual([5, 5]);
  });
});
