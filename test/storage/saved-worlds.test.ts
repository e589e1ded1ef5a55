import { beforeEach, describe, expect, it } from "vitest";
import { withScratchFolder } from "../../scripts/files.ts";
import { readManifest } from "../../scripts/manifest.ts";
import { FORMAT } from "../../src/data/format-number.ts";
import { drawn, pool, withDice } from "../support/cards.ts";
import { lost } from "../support/lost.ts";
import { createWorld, generation, startWorld } from "../support/world.ts";
import { formatsIn, readWorld, writeWorld } from "./saved-worlds.ts";
import { runs } from "../support/runs.ts";

const FORMATS = Array.from({ length: FORMAT }, (_, index) => index + 1);
const WORLDS = FORMATS.flatMap((format) => [13, 14].filter((by) => by <= generation).map((by) => [format, by]));

const maxima = ({ system }) =>
  Object.fromEntries(Object.entries<any>(system.pools).map(([key, { max }]) => [key, max]));
const card = (type) => game.messages.find((message) => message.type === type);

/** What format 2 must hold of a document of format 1: all but the notes of the old Undo, and what was renamed. */
function asFormat2(source) {
  const dropped = ["format", "receipts", "woundedBy", "stamp", "done", "_stats"];
  return JSON.parse(JSON.stringify(source), (key, value) => {
    if (dropped.includes(key)) return undefined;
    if (key !== "system" || !value.changes?.[0]?.actor) return value;
    const changes = value.changes.map(
      ({ round: _r, gameSession: _g, attack: _a, wounded: _w, used, absorbed, ...change }) => {
        return {
          ...change,
          ...(used && { used: used.name }),
          ...(absorbed && { steps: [{ step: "armor", change: -absorbed }] }),
        };
      },
    );
    const { working, ...system } = value;
    const rows = system.rows?.map(({ powerDice, powerDamage: thrown, ...row }) => {
      return { ...row, ...(powerDice && { activations: [{ results: [{ amount: { dice: powerDice }, thrown }] }] }) };
    });
    const { kind, formula: dice, thrown, free, ignoreArmor, magic } = working ?? {};
    const result = { kind, amount: { dice }, thrown, ...(kind === "heal" ? { free } : { ignoreArmor, magic }) };
    return { ...system, changes, rows, ...(working && { activation: { results: [result] } }) };
  });
}

/** What format 3 must hold of a document of format 2. Its cards are played on in cards-of-format-2.test.ts. */
function asFormat3(source) {
  return JSON.parse(JSON.stringify(source), (key, value) => {
    if (["format", "_stats", "followed"].includes(key)) return undefined;
    if (key !== "system" || !value.sides) return value;
    const { activation: { results = [], name, key: ability } = {}, cause: _cause, ...system } = value;
    const bought = system.rows.flatMap((row) => row.activations ?? []).flatMap((each) => each.results);
    const dice = [...bought, ...results].flatMap(({ thrown }) => (thrown ? { faces: thrown.faces } : []));
    const rows = system.rows.map(({ activations: _activations, ...row }) => row);
    const outcomes = results.map(({ kind }) => ({ kind }));
    return {
      ...system,
      rows,
      dice,
      ...(value.activation && { activation: { ...(name && { name, key: ability }), outcomes } }),
    };
  });
}

const UPGRADES = [asFormat2, asFormat3];

describe.each(WORLDS)("a world saved in format %i on Foundry %i", (format, savedBy) => {
  let saved, world, settle, brenna, tamsin, goblin, twin;
  beforeEach(async () => {
    saved = readWorld(format, savedBy);
    ({ world, settle } = await startWorld({ world: createWorld({ snapshot: saved }) }));
    [brenna, tamsin, goblin, twin] = game.scenes.contents[0].tokens.map(({ actor }) => actor);
  });

  it("loses no stored value, and is not written to once it is in the present format", async () => {
    // Foundry 14 reshapes some fields of its own. What they mean is checked by the numbers below.
    const moved = savedBy === generation ? /^$/ : /\.effects\.\d+\.(changes|duration)\./;
    const losses = ["Actor", "Item", "ChatMessage", "Scene", "Combat"].flatMap((name) =>
      saved.documents[name].flatMap((source) =>
        lost(
          UPGRADES.slice(format - 1).reduce((each, upgrade) => upgrade(each), source),
          game.collections.get(name).get(source._id)?.toObject(),
          `${name} ${source.name ?? source.type}`,
        ),
      ),
    );
    // An ability holds what these fields did, which shipped-abilities.test.ts checks.
    const replaced = /\.system\.(use\.\w+|cost|consumable):/;
    expect(losses.filter((loss) => !moved.test(loss) && !replaced.test(loss))).toEqual([]);
    expect(world.writes.length > 0).toBe(format < FORMAT);
    expect(formatsIn(world.snapshot())).toEqual([FORMAT]);
    const { length } = world.writes;
    await startWorld({ world });
    expect(world.writes.slice(length)).toEqual([]);
  });

  it("gives the numbers that its rules and house rules say", async () => {
    // Bonuses are half the scores: Strength 14 + 2 gives 8, Endurance 6, Agility 5, Intellect 4, Willpower 5, Luck 4.
    // Worn armor takes 2 from speed.
    expect(maxima(brenna)).toEqual({ health: 6 * 6, stamina: 6 + 1, mana: 5 * 4, luck: 4, actions: 3 });
    expect(brenna.system.stats).toMatchObject({ capacity: 4 * 8 + 2 * 6, woundThreshold: 6 + 8 + 5, speed: 5 + 5 - 2 });
    expect([pool(brenna, "health"), tamsin.system.stats.speed]).toEqual([36 - 5, 5 + (14 + 2) / 2 - 2]);
    expect(Object.keys(brenna.system.skills)).toContain("riding");

    const [sera, ilse, oru, bram, chest] = ["Sera", "Ilse", "Oru", "Bram", "Chest"].map((name) =>
      game.actors.getName(name),
    );
    expect([maxima(sera), sera.system.stats.speed]).toMatchObject([{ health: 21, stamina: 4, magicka: 72 }, 3 + 2 * 5]);
    expect([maxima(ilse).health, ilse.system.attributes.dexterity.bonus]).toEqual([14, -2]);
    expect(maxima(oru).health).toBe(10 + 3 + 2 + 1);
    expect([bram.system.stats.bodyDefence, chest.system.money]).toEqual([10 + 3 + 2, 120]);
  });

  it("keeps a token's changes to itself, containers nested and the combat going", () => {
    const state = (actor) => [
      pool(actor, "health"),
      actor.system.attributes.agility.score,
      actor.statuses.has("prone"),
      actor.items.map(({ name, system }) => `${name} ${system.damaged ?? system.quantity}`),
    ];
    expect(state(goblin)).toEqual([6 * 3 - 4, 14, true, ["Spear 1", "Torch 1"]]);
    expect(state(twin)).toEqual([6 * 3, 12, false, ["Spear 0"]]);
    const around = (name) => brenna.items.get(brenna.items.getName(name).system.container).name;
    expect([around("Garnet"), around("Pouch")]).toEqual(["Pouch", "Backpack"]);
    expect(game.items.getName("Backpack").system.contents.map(({ name }) => name)).toEqual(["Pouch", "Garnet"]);
    const { round, combatant } = game.combats.contents[0];
    expect([round, combatant.actor, pool(twin, "actions")]).toEqual([1, brenna, 2]);
  });

  // Drawing is slow, so a short run draws only the oldest world, on the newest Foundry.
  it.runIf(runs(format === 1 && savedBy < generation, true))(
    "draws every sheet and card",
    async () => {
      const actors = [...game.actors, goblin, twin];
      const items = [...game.items, ...actors.flatMap((actor) => actor.items.contents)];
      const effects = [...actors, ...items].flatMap((parent) => parent.effects.contents);
      for (const { sheet, name } of [...actors, ...items, ...effects]) {
        await sheet.render(true);
        expect(sheet.element.querySelector("[name=name]").value).toBe(name);
        for (const tab of sheet.element.querySelectorAll("[data-action=tab]")) {
          sheet.changeTab(tab.dataset.tab, "primary");
          await sheet.render();
        }
        await sheet.close({ animate: false });
      }
      for (const message of game.messages) expect((await drawn(message)).text, message.type).not.toBe("");
      await settle();
    },
    120_000,
  );

  it("goes on with the contest and the Strike, and undoes what was done before", async () => {
    const api = game.realmspire;
    await withDice([15], () => api.answer(card("contest"), "observation"));
    expect(card("contest").system.verdicts).toMatchObject([{ winner: "starter" }]);
    await withDice([6], () => api.answer(card("strike"), "none"));
    await api.apply(card("strike"));
    // The die, the goblin's Strength bonus, and the chain shirt.
    expect(pool(brenna, "health")).toBe(31 - (6 + 4 - 3));
    await api.undo(card("strike"), { entry: card("strike").system.changes.length - 1 });
    await api.spend(card("test"), "luckySuccess");
    await api.undoTransfer(card("transfer"));
    expect([
      pool(brenna, "health"),
      card("test").system.roll.successes,
      brenna.items.getName("Torch").system.quantity,
    ]).toEqual([31, 19 + 2, 3]);

    // Format 1 kept no history to replay.
    if (format === 1) await expect(api.undo(card("action"))).rejects.toThrow("too long ago");
    else await api.undo(game.messages.find(({ system }) => system.action === "damage"));
    expect(pool(goblin, "health")).toBe(format === 1 ? 14 : 18);
  });
});

it("the present format's world has every game and every type of document", async () => {
  const { documents } = readWorld(FORMAT, generation);
  const RegionBehavior = documents.Scene.flatMap(({ regions }) => regions).flatMap(({ behaviors }) => behaviors);
  const all = {
    ...documents,
    RegionBehavior,
    Item: [...documents.Item, ...documents.Actor.flatMap(({ items }) => items)],
  };
  for (const [name, types] of Object.entries<object>((readManifest() as any).documentTypes)) {
    expect(new Set(all[name].map(({ type }) => type))).toEqual(new Set(Object.keys(types)));
    expect(new Set(all[name].map(({ system }) => system.format))).toEqual(new Set([FORMAT]));
  }
  const { GAMES } = await import("../../src/rules/games/index.ts");
  expect(documents.Actor.map(({ system }) => system.ruleset)).toEqual(expect.arrayContaining(Object.keys(GAMES)));
});

it("a saved world is never written over", () =>
  withScratchFolder(async (folder) => {
    writeWorld({ first: true }, 1, 13, folder);
    expect(() => writeWorld({}, 1, 13, folder)).toThrow("already exists");
    expect(readWorld(1, 13, folder)).toEqual({ first: true });
  }));
