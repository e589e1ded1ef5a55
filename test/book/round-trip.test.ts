import fc from "fast-check";
import { expect, it } from "vitest";
import { effectData } from "../support/actors.ts";
import { EXAMPLES } from "../support/example-abilities.ts";
import { runs } from "../support/runs.ts";
import { startWorld } from "../support/world.ts";
import { createPack, example, storedLibrary } from "./library.ts";

const words = fc.oneof(
  fc.string({ unit: "grapheme", maxLength: 12 }),
  fc.constantFrom("<b>x</b>", "a & b", "$& \\", "constructor"),
);
const name = words.map((text) => `N${text}`.trim());
const html = fc.constantFrom(
  "",
  "1 < 2 & so on",
  '<p>A <em>b</em> &amp; [[/test parry]]</p><section class="secret" id="secret-a1">c</section>',
);
const effect = fc
  .tuple(name, fc.integer({ min: -5, max: 5 }), fc.boolean())
  .map(([label, value, disabled]) => ({ ...effectData(label, "system.adjust.armor", value), disabled }));
const plain = fc
  .record({
    base: fc.constantFrom(...Object.values(EXAMPLES)),
    name,
    description: html,
    effects: fc.array(effect, { maxLength: 2 }),
    note: words,
  })
  .map(({ base, name: label, description, effects, note }) => {
    const data = example(base);
    return {
      ...data,
      name: label,
      effects: [...data.effects, ...effects],
      flags: { world: { note } },
      system: { ...data.system, description },
    };
  });
const several = fc.array(plain, { maxLength: 3 });
const item = fc.oneof(
  plain,
  several.map((list) => ({
    name: "Sack",
    type: "container",
    system: { contents: list.filter(({ type }) => type === "weapon") },
  })),
  several.map((list) => ({
    name: "Folk",
    type: "ancestry",
    system: { features: list.filter(({ type }) => type === "perk") },
  })),
);
const npc = fc
  .record({
    name,
    ruleset: fc.constantFrom("realmspire", "uesrpg"),
    biography: html,
    money: fc.nat(999),
    items: several,
    effects: fc.array(effect, { maxLength: 2 }),
  })
  .map(({ name: label, items, effects, ...system }) => ({ name: label, type: "npc", items, effects, system }));
const place = (entry) =>
  fc.record({
    folders: fc.array(name, { maxLength: 3 }),
    entries: fc.array(fc.tuple(entry, fc.nat(3), fc.constantFrom(0, 2)), { maxLength: 5 }),
  });

async function fill(type, { folders, entries }, pack) {
  const ids = [null];
  for (const label of folders) ids.push((await Folder.create({ name: label, type, folder: ids.at(-1) }, { pack })).id);
  const data = entries.map(([each, at, level]) => ({
    ...structuredClone(each),
    folder: ids[at] ?? null,
    ownership: { default: level },
  }));
  await CONFIG[type].documentClass.createDocuments(data, { pack });
}

it("a random world arrives whole in an empty one, however the first import is cut off, and a further one writes nothing", async () => {
  const worlds = fc.record({
    items: place(item),
    npcs: place(npc),
    packedItems: place(item),
    packedNpcs: place(npc),
    factor: fc.integer({ min: 4, max: 9 }),
    cutAt: fc.nat(11),
  });
  await fc.assert(
    fc.asyncProperty(worlds, async ({ items, npcs, packedItems, packedNpcs, factor, cutAt }) => {
      const author = await startWorld();
      await fill("Item", items);
      await fill("Actor", npcs);
      await fill("Item", packedItems, (await createPack("things", "Item")).collection);
      await fill("Actor", packedNpcs, (await createPack("foes", "Actor")).collection);
      await game.realmspire.houseRules.set({ "pools/health/formula": `${factor} * END + 1` });
      await author.settle();
      const text = await game.realmspire.book.export();

      const { world, settle } = await startWorld({ user: "gm2" });
      let writes = 0;
      world.failNext(() => writes++ === cutAt, "reject");
      await game.realmspire.book.import(text).catch(() => null);
      writes = Infinity;
      expect((await game.realmspire.book.import(text)).leftOut).toEqual({});
      await settle();
      expect(storedLibrary(world)).toEqual(storedLibrary(author.world));

      const before = world.writes.length;
      expect(await game.realmspire.book.import(text, { overwrite: true })).toMatchObject({
        added: 0,
        updated: 0,
        skipped: 0,
      });
      expect(world.writes).toHaveLength(before);
    }),
    { numRuns: runs(3, 40), endOnFailure: true },
  );
}, 300_000);
