import { beforeEach, describe, expect, it } from "vitest";
import { effectData } from "../support/actors.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { generation, startWorld } from "../support/world.ts";

const HOUR = 3600;

let world, settle, tokens, brenna, tamsin, goblin, api;

beforeEach(async () => {
  ({ world, settle, tokens, brenna, tamsin, goblin } = await startParty());
  api = game.realmspire;
});

const hours = () => game.time.worldTime / HOUR;
const strength = (actor) => actor.system.attributes.strength.score;
const stamina = (actor) => actor.system.pools.stamina.value;
const count = (actor, name) => actor.items.filter((item) => item.name === name).map(({ system }) => system.quantity);
const strengthen = async (actor, seconds) => {
  const data = { ...effectData("Might", "system.attributes.strength.score", 4), duration: { seconds } };
  return (await actor.createEmbeddedDocuments("ActiveEffect", [data]))[0];
};

describe("the clock", () => {
  it("moves once for a group, and back by as much in any order", async () => {
    const march = await api.groupAction([brenna, tamsin], "march");
    expect(hours()).toBe(5);
    const rest = await api.groupAction([brenna, tamsin], "rest", { kind: "long" });
    await game.time.advance(HOUR);
    expect(hours()).toBe(14);
    await api.undo(march);
    expect(hours()).toBe(9);
    await api.undo(rest);
    await expect(api.undo(rest)).rejects.toThrow();
    expect(hours()).toBe(1);
  });

  it("stands still for one's own rest or March, and for damage", async () => {
    await api.use(brenna, "march");
    await api.rest(brenna, "long");
    await api.groupAction([brenna], "damage", { amount: 1 });
    expect(hours()).toBe(0);
  });

  it("follows house rules, hourly rests and rounds", async () => {
    await api.houseRules.set({ "time/rests/short": 0.5 });
    await api.groupAction([brenna], "rest", { kind: "short" });
    const other = await Actor.create({ name: "Ada", type: "character", system: { ruleset: "alteredRealms" } });
    await api.groupAction([other], "rest", { kind: "sleep", hours: 7 });
    expect(hours()).toBe(7.5);
    const combat = await createCombat(tokens);
    await combat.startCombat();
    await combat.nextRound();
    await api.houseRules.set({ "time/round": 10 });
    await combat.nextRound();
    expect(game.time.worldTime).toBe(7.5 * HOUR + 16);
  });
});

describe("an effect that lasts by the clock", () => {
  it("runs out on the second, on a token too, and starts again when switched on", async () => {
    const before = [brenna, goblin].map(strength);
    const effect = await strengthen(brenna, 600);
    await strengthen(goblin, 600);
    await game.time.advance(599);
    expect([brenna, goblin].map(strength)).toEqual(before.map((score) => score + 4));
    await game.time.advance(1);
    expect([brenna, goblin].map(strength)).toEqual(before);
    if (generation >= 14) expect(effect.isExpiryTrackable).toBe(false);
    for (const disabled of [true, false]) await effect.update({ disabled });
    expect(strength(brenna)).toBe(before[0] + 4);
  });

  it("is over for a player who arrives later, and back after Undo", async () => {
    const before = strength(brenna);
    await strengthen(brenna, 600);
    const { id } = await api.groupAction([tamsin], "march");
    await startWorld({ world, user: "player1" });
    expect(strength(game.actors.get(brenna.id))).toBe(before);
    await startWorld({ world });
    await game.realmspire.undo(game.messages.get(id));
    expect(strength(game.actors.get(brenna.id))).toBe(before + 4);
  });

  it("stands in the way of the Undo of an earlier rest, and so gains no time", async () => {
    const card = await api.groupAction([brenna], "rest", { kind: "long" });
    const effect = await strengthen(brenna, 600);
    await expect(api.undo(card)).rejects.toThrow("rests on it");
    await game.time.advance(599);
    expect(effect.active).toBe(true);
    await game.time.advance(1);
    expect(effect.active).toBe(false);
  });

  it.runIf(generation >= 14)("builds no token's actor", async () => {
    await startWorld({ world });
    const lazy = () => game.scenes.active.tokens.filter(({ isLazyDelta }) => isLazyDelta).length;
    expect(lazy()).toBe(2);
    await game.realmspire.undo(await game.realmspire.groupAction([game.actors.get(brenna.id)], "march"));
    expect(lazy()).toBe(2);
  });
});

describe("a journey", () => {
  const walker = (rations) =>
    Actor.create({
      name: "Ada",
      type: "character",
      system: { attributes: { endurance: { score: 8 } } },
      items: rations.map((quantity) => ({ name: "Rations", type: "gear", system: { quantity, bulk: 0 } })),
    });

  it("says who stops and who goes hungry", async () => {
    // 4 Stamina, 6 spent and 4 regained a day: 4, −2, 2, −4, 0, −3 and no further, then 1 and 4.
    const ada = await walker([1, 2]);
    const { system } = await api.journey(ada, { days: 4, marches: 2, points: 3 });
    expect([system.title, stamina(ada), count(ada, "Rations"), hours()]).toEqual(["Journey of 50 km", 4, [0, 0], 96]);
    expect(system.changes[0].warnings).toEqual(["Cannot finish: stops on day 3, after 50 km.", "No ration for 1 day."]);
  });

  it("of 30 days is undone whole, and leaves room to undo what came before", async () => {
    const ada = await walker([20, 20]);
    const march = await api.use(ada, "march", { points: 3 });
    const card = await api.journey([ada, brenna], { days: 30, marches: 3 });
    expect([card.system.title, count(ada, "Rations")]).toEqual(["Journey of 900 km", [0, 10]]);
    await api.undo(card);
    expect([stamina(ada), count(ada, "Rations"), hours()]).toEqual([1, [20, 20], 0]);
    await api.undo(march);
    expect(stamina(ada)).toBe(4);
  });

  it("leaves rations alone if asked, and refuses what cannot be", async () => {
    const ada = await walker([2]);
    for (const options of [{ days: 31 }, { marches: 4 }, { points: 4 }, { days: 1.5 }])
      await expect(api.journey(ada, options)).rejects.toThrow();
    await api.journey(ada, { marches: 2, points: 3, rations: false });
    expect([stamina(ada), count(ada, "Rations"), hours()]).toEqual([2, [2], 24]);
    await api.setPool(ada, "health", 0);
    await expect(api.journey(ada)).rejects.toThrow("None of them can March");
  });
});

describe("light", () => {
  const reach = (index = 0) => [tokens[index].light.bright, tokens[index].light.dim];
  const burning = (actor) => actor.items.find(({ effects }) => effects.size > 0);
  const take = async (pack, name, actor = brenna) => {
    await api.acquire(
      (await game.packs.get(`realmspire.${pack}`).getDocuments()).find((item) => item.name === name),
      actor,
    );
    return actor.items.getName(name);
  };
  const lightTorch = () => api.useItem(brenna.items.getName("Torch"));

  it("a torch burns for an hour, not counting while it is out", async () => {
    const [before] = count(brenna, "Torch");
    await lightTorch();
    expect([reach(), count(brenna, "Torch"), tokens[0]._source.light.dim]).toEqual([[4, 8], [before - 1, 1], 0]);
    const [flame] = burning(brenna).effects;
    await game.time.advance(HOUR / 2);
    await flame.update({ disabled: true });
    expect(reach()).toEqual([0, 0]);
    await game.time.advance(9 * HOUR);
    await flame.update({ disabled: false });
    await game.time.advance(HOUR / 2 - 1);
    expect(reach()).toEqual([4, 8]);
    await game.time.advance(1);
    for (const disabled of [true, false]) await flame.update({ disabled });
    expect(reach()).toEqual([0, 0]);
  });

  it("follows a hand-over with its time, comes back with Undo of a March, and then has no Undo of its own", async () => {
    const before = count(brenna, "Torch");
    const card = await lightTorch();
    await game.time.advance(600);
    await api.give(burning(brenna), goblin);
    await settle();
    expect([reach(), reach(2), reach(3)]).toEqual([
      [0, 0],
      [4, 8],
      [0, 0],
    ]);
    const march = await api.groupAction([tamsin], "march");
    expect(reach(2)).toEqual([0, 0]);
    await api.undo(march);
    expect(reach(2)).toEqual([4, 8]);
    await startWorld({ world });
    tokens = game.scenes.active.tokens.contents;
    expect(reach(2)).toEqual([4, 8]);
    await expect(game.realmspire.undo(game.messages.get(card.id))).rejects.toThrow("rests on it");
    expect([reach(2), count(tokens[0].actor, "Torch"), count(tokens[2].actor, "Torch")]).toEqual([
      [4, 8],
      [before[0] - 1],
      [1],
    ]);
  });

  it("yields to the token's own light, is dark in a bag, and measures in the scene's units", async () => {
    await lightTorch();
    await tokens[0].update({ light: { dim: 1 } });
    expect(reach()).toEqual([0, 1]);
    await tokens[0].parent.update({ grid: { units: "ft" } });
    await tokens[0].update({ light: { dim: 0 } });
    expect(reach().map(Math.round)).toEqual([13, 26]);
    await api.pack(burning(brenna), brenna.items.getName("Backpack"));
    expect(reach()).toEqual([0, 0]);
  });

  it("is drawn on the canvas when it changes, and not for any other change", async () => {
    const drawn = [];
    tokens[0].object.initializeSources = () => drawn.push(reach());
    await lightTorch();
    await api.damage(brenna, 1);
    await game.time.advance(HOUR);
    await api.damage(brenna, 1);
    expect(drawn).toEqual([
      [4, 8],
      [0, 0],
    ]);
  });

  it("a lantern takes oil for each 12 hours", async () => {
    const lantern = await take("equipment", "Lantern");
    await expect(api.useItem(lantern)).rejects.toThrow("no Oil Flask");
    for (const _ of [1, 2]) await take("equipment", "Oil Flask");
    await api.useItem(lantern);
    await expect(api.useItem(lantern)).rejects.toThrow("already lit");
    await lantern.effects.contents[0].update({ disabled: true });
    await api.useItem(lantern);
    expect([reach(), count(brenna, "Oil Flask")]).toEqual([[5, 10], [1]]);
    await game.time.advance(12 * HOUR);
    expect(reach()).toEqual([0, 0]);
    const card = await api.useItem(lantern);
    expect([reach(), count(brenna, "Oil Flask")]).toEqual([[5, 10], [0]]);
    await api.undo(card);
    expect([reach(), count(brenna, "Oil Flask"), count(brenna, "Lantern")]).toEqual([[0, 0], [1], [1]]);
  });

  it("a spell lights its caster for an hour", async () => {
    await api.useItem(await take("spells", "Wisp Light", tamsin), { anyway: true });
    expect(reach(1)).toEqual([5, 10]);
    await game.time.advance(HOUR);
    expect(reach(1)).toEqual([0, 0]);
  });
});
