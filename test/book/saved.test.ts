// The files in saved/ stand for the books that GMs have handed round, so they are never edited or written over.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BOOK_FORMAT } from "../../src/rules/book/file.ts";
import { createCharacter } from "../support/actors.ts";
import { generation, startWorld } from "../support/world.ts";
import { fillLibrary } from "./library.ts";

const FOLDER = join(import.meta.dirname, "saved");

it("this layout of the file has a saved book, which SAVE_BOOK=1 writes", async () => {
  const path = join(FOLDER, `book-${BOOK_FORMAT}-foundry-${generation}.json`);
  if (process.env.SAVE_BOOK) {
    await startWorld();
    await fillLibrary();
    writeFileSync(path, await game.realmspire.book.export(), { flag: "wx" });
  }
  expect(existsSync(path)).toBe(true);
});

it.each(readdirSync(FOLDER))("%s opens whole, and what it holds acts", async (file) => {
  await startWorld();
  const text = readFileSync(join(FOLDER, file), "utf8");
  expect(await game.realmspire.book.import(text)).toEqual({
    added: 9,
    updated: 0,
    skipped: 0,
    same: 0,
    copies: 0,
    leftOut: {},
  });
  expect((await game.realmspire.book.import(text)).same).toBe(9);

  const flare = game.items.getName("Flare");
  expect([flare.folder.name, flare.folder.folder.name]).toEqual(["Fire", "Magic"]);
  expect(flare.system.abilities).toMatchObject([
    { prices: [{ amount: 3 }], outcomes: [{ amount: "2d6", type: "fire" }] },
  ]);
  expect(game.items.getName("Kit").system.contents).toMatchObject([{ name: "Chalk" }]);
  const ring = await fromUuid(/@UUID\[(.+?)]/.exec(flare.system.description)[1]);
  const { durationOf } = await import("../../src/compat/effect-duration.ts");
  expect([ring.folder.name, ring.effects.map(durationOf)]).toEqual(["Cursed", [{ count: 3, units: "rounds" }]]);
  const [lich] = await game.packs.get("world.bosses").getDocuments();
  expect(lich.items.map(({ name, system }) => [name, system.abilities.length])).toEqual([
    ["Flaming Sword", 2],
    ["Flare", 1],
  ]);
  expect(game.actors.getName("Wolf").system.adjust.armor).toBe(1);

  const ada = await createCharacter({ scores: { endurance: 10 }, items: [game.items.getName("Elf").toObject()] });
  expect([ada.system.pools.health.max, ada.itemTypes.perk[0].name]).toEqual([30, "Keen Eyes"]);
});

it("the documents of a book in an earlier stored format are migrated as they are read", async () => {
  await startWorld();
  const { readWorld } = await import("../storage/saved-worlds.ts");
  const { FORMAT } = await import("../../src/data/format-number.ts");
  const spells = readWorld(1, generation).documents.Actor.flatMap(({ items }) =>
    items.filter(({ type }) => type === "spell"),
  );
  const book = { ...JSON.parse(await game.realmspire.book.export()), format: 1 };
  await game.realmspire.book.import(
    JSON.stringify({ ...book, collections: [{ type: "Item", folders: [], entries: [spells[0]] }] }),
  );
  expect(spells[0].system.abilities).toBeUndefined();
  expect(game.items.contents[0].system).toMatchObject({
    format: FORMAT,
    abilities: [{ prices: [{ amount: spells[0].system.cost }] }],
  });
});
