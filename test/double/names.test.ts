import { beforeAll, expect, test } from "vitest";
import { generation } from "../support/world.ts";
import { unknownNames } from "./names.ts";
import { createHero, effect, placeTokens, startSample } from "./sample-system.ts";

// The pinned types are Foundry 13's. Each source is a file of the same project's types for 14.
const ITEM_SHEET_DROPS =
  "_canDragDrop _canDragStart _onDragOver _onDragStart _onDrop _onDropActiveEffect _onDropDocument";
const IN_BOTH = {
  "foundry.documents.ActiveEffect#isExpiryTrackable": "client/documents/active-effect",
};
const NEW_IN_14 = {
  "CONFIG.ChatMessage.modes": "client/config",
  "CONST.ACTIVE_EFFECT_CHANGE_TYPES": "common/constants",
  "CONST.ACTIVE_EFFECT_SHOW_ICON": "common/constants",
  _del: "client/client",
  _replace: "client/client",
  "foundry.data.ActiveEffectTypeDataModel": "common/data/active-effect",
  "foundry.data.operators": "common/data/operators",
  "foundry.documents.ActiveEffect#showIcon": "client/documents/active-effect",
  "foundry.documents.ActiveEffect#start": "client/documents/active-effect",
  "foundry.documents.AmbientLightDocument#levels": "client/documents/ambient-light",
  "foundry.documents.ChatMessage.applyMode": "client/documents/chat-message",
  "foundry.documents.TokenDocument#_prepareBars": "client/documents/token",
  "foundry.documents.TokenDocument#isLazyDelta": "the API documentation for 14",
  "foundry.documents.TokenDocument#level": "client/documents/token",
  "foundry.documents.WallDocument#levels": "client/documents/wall",
  ...Object.fromEntries(
    ["hidden", "levels", "ownership", "restriction"].map((name) => [
      `foundry.documents.RegionDocument#${name}`,
      "client/documents/region",
    ]),
  ),
  ...Object.fromEntries(
    ITEM_SHEET_DROPS.split(" ").map((name) => [
      `foundry.applications.sheets.ItemSheetV2#${name}`,
      "client/applications/sheets/item-sheet",
    ]),
  ),
};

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
  const roll = new Roll("1d6 + 2");
  const { api, sheets } = foundry.applications;
  samples = [
    [hero, token, token.object, token.parent, combat, journal, game.user, roll, await roll.toMessage()],
    [...hero.items, ...hero.effects, ...combat.combatants, ...journal.pages, ...roll.terms, ...game.packs],
    [
      new Folder({ name: "Box", type: "Item" }),
      new Macro({ name: "Go" }),
      new RollTable({ name: "Hoard" }),
      new TableResult({}),
      new WallDocument({ c: [0, 0, 1, 1] }),
      new AmbientLightDocument({}),
      new RegionDocument({ name: "Pit" }),
      new MeasuredTemplateDocument({}),
    ],
    [new api.ApplicationV2(), new sheets.ActorSheetV2({ document: hero })],
  ].flat();
});

test("every name that the double defines is Foundry's", { timeout: 120_000 }, () => {
  const listed = { ...IN_BOTH, ...(generation === 14 && NEW_IN_14) };
  expect(unknownNames(roots, samples)).toEqual(Object.keys(listed).toSorted());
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
  game.paws = canvas.tokens.chosen = ui.notifications.shout = CONST.MAX = Hooks.emit = 1;
  expect(
    unknownNames(roots, samples)
      .filter((name) => !known.includes(name))
      .map((name) => name.split(/[.#]/).at(-1))
      .toSorted(),
  ).toEqual(
    "MAX _onRendered _onUpdated byName chosen createMany deepCopy emit health models paws read shout".split(" "),
  );
});
