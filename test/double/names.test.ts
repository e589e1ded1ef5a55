import { beforeAll, expect, test } from "vitest";
import { generation } from "../support/world.ts";
import { unknownNames } from "./names.ts";
import { createHero, effect, placeTokens, startSample } from "./sample-system.ts";

const NOT_IN_THE_TYPES = {};

let roots, samples;

beforeAll(async () => {
  const before = new Set(Object.keys(globalThis));
  await startSample();
  const added = Object.keys(globalThis).filter((name) => !before.has(name) && !/^Handlebars$|core-js/.test(name));
  roots = Object.fromEntries(["foundry", ...added].map((name) => [name, globalThis[name]]));

  const hero = await createHero(
    {},
    { items: [{ name: "Rope", type: "gear" }], effects: [effect("system.might", "1")] },
  );
  const [token] = await placeTokens(hero, 1);
  const combat = await Combat.create({ combatants: [{ actorId: hero.id }] });
  const journal = await JournalEntry.create({ name: "Notes", pages: [{ name: "One" }] });
  const roll = new Roll("1d6 + (2)");
  const { api, sheets } = foundry.applications;
  samples = [
    [hero, token, token.object, token.parent, combat, journal, game.user, roll, await roll.toMessage()],
    [...hero.items, ...hero.effects, ...combat.combatants, ...journal.pages, ...roll.terms, ...game.packs],
    [new Folder({ name: "Box", type: "Item" }), new Macro({ name: "Go" })],
    [new api.ApplicationV2(), new sheets.ActorSheetV2({ document: hero })],
  ].flat();
});

test("every name that the double defines is Foundry's", { timeout: 120_000 }, () => {
  const { 13: on13 = {}, 14: on14 = {}, both = {} } = NOT_IN_THE_TYPES;
  expect(unknownNames(roots, samples)).toEqual(
    Object.keys({ ...both, ...(generation === 13 ? on13 : on14) }).toSorted(),
  );
});

test("a wrong name is caught wherever it is", { timeout: 120_000 }, () => {
  const known = unknownNames(roots, samples);
  foundry.utils.deepCopy = () => {};
  Actor.createMany = () => {};
  Actor.prototype._onUpdated = () => {};
  foundry.applications.api.ApplicationV2.prototype._onRendered = () => {};
  CONFIG.Actor.models = {};
  game.settings.read = () => {};
  game.actors.byName = () => {};
  samples[0].health = 1;
  expect(
    unknownNames(roots, samples)
      .filter((name) => !known.includes(name))
      .map((name) => name.split(/[.#]/).at(-1))
      .toSorted(),
  ).toEqual(["_onRendered", "_onUpdated", "byName", "createMany", "deepCopy", "health", "models", "read"]);
});
