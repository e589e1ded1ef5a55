import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, withScratchFolder } from "../../scripts/files.ts";
import { readDatabase, writeDatabase } from "../../scripts/packs/database.ts";
import { expandPacks } from "../../scripts/packs/expand.ts";
import { FORMAT } from "../../src/data/format-number.ts";
import { lost } from "../support/lost.ts";
import { generation, startWorld } from "../support/world.ts";

function faults(type, source) {
  const document = new CONFIG[type].documentClass(structuredClone(source));
  const loaded = document.toObject();
  const kept = ({ _id, name, type: subtype, img, system }) => ({ _id, name, type: subtype, img, system });
  const changes = (effect) => (generation < 14 ? effect.changes : (effect.system?.changes ?? effect.changes));
  const told = (entry) => ({
    ...kept(entry),
    items: entry.items?.map(told),
    pages: entry.pages?.map(({ name, text }) => ({ name, text: text?.content })),
    effects: entry.effects?.map((effect) => [effect.name, changes(effect)?.map(({ key, value }) => `${key} ${value}`)]),
  });
  return lost(JSON.parse(JSON.stringify(told(source))), told(loaded), source.name);
}

test(
  "every entry of every compiled pack fits its data model, with nothing dropped or clamped",
  { timeout: 120_000 },
  async () => {
    await startWorld();
    for (const pack of expandPacks(ROOT)) {
      const { documents } = await withScratchFolder(async (scratch) => {
        await writeDatabase(pack, join(scratch, "pack"));
        return readDatabase(join(scratch, "pack"));
      });
      expect(documents).toHaveLength(pack.documents.length);
      expect(documents.flatMap((source) => faults(pack.type, source))).toEqual([]);
    }
  },
);

test("an unknown key and a clamped number are caught", async () => {
  await startWorld();
  expect(faults("Item", { name: "Rock", type: "gear", system: { weight: 1, bulk: -1 } })).toEqual([
    "Rock.system.weight: 1 became undefined",
    "Rock.system.bulk: -1 became 0",
  ]);
});

test("every actor and item of the packs says its format", () => {
  const documents = expandPacks(ROOT).flatMap((pack) => (pack.type === "JournalEntry" ? [] : pack.documents));
  const all = documents.flatMap((source: any) => [source, ...(source.items ?? [])]);
  expect(new Set(all.map(({ system }) => system.format))).toEqual(new Set([FORMAT]));
});

test("an actor imported from a pack has the token that a new one of its type gets, with bars", async () => {
  await startWorld();
  const shown = ({ prototypeToken: { displayBars, actorLink, disposition, sight } }) => {
    return { displayBars, actorLink, disposition, sight: sight.enabled };
  };
  for (const name of ["characters", "npcs"]) {
    const packed = await game.packs.get(`realmspire.${name}`).getDocuments();
    const made = await Actor.create({ name: "New", type: packed[0].type });
    expect(shown(made).displayBars).toBe(CONST.TOKEN_DISPLAY_MODES.OWNER);
    const imported = await Actor.createDocuments(packed.map((actor) => game.actors.fromCompendium(actor)));
    expect(imported.map(shown)).toEqual(imported.map(() => shown(made)));
  }
});
