import { describe, expect, it } from "vitest";
import { stateOf } from "../../../src/rules/book/compare.ts";
import { disarmed, pictureSource } from "../../../src/rules/book/disarm.ts";
import { readBookFile, writeBookFile } from "../../../src/rules/book/file.ts";
import { copyFingerprintOf, fingerprintOf } from "../../../src/rules/book/fingerprint.ts";

const id = (number) => String(number).padStart(16, "0");
const item = (number, more = {}) => ({ _id: id(number), name: `Item ${number}`, type: "gear", system: {}, ...more });
const folder = (number, parent) => ({
  _id: id(number),
  name: `F${number}`,
  type: "Item",
  folder: parent && id(parent),
});
const many = (length, make) => Array.from({ length }, (_, index) => make(index + 1));
const book = (collection = {}, frame = {}) =>
  writeBookFile({
    format: 2,
    foundry: 13,
    houseRules: { houseRules: 1, games: {} },
    collections: [{ type: "Item", folders: [], entries: [item(1)], ...collection }],
    ...frame,
  });
const holding = (json) => book({ entries: [item(1, { flags: "here" })] }).replace('"here"', json);
const read = (text) => readBookFile(text, { format: 2, foundry: 14 });

describe("a book's file", () => {
  it.each([
    ["limit.bytes", () => " ".repeat(30_000_001)],
    ["limit.entries", () => book({ entries: many(10_001, item) })],
    ["limit.documents", () => book({ entries: [item(1, { effects: many(50_000, () => ({})) })] })],
    ["limit.depth", () => holding("[".repeat(100_000) + "]".repeat(100_000))],
    ["limit.depth", () => holding(`{"${"a.".repeat(40)}a": {}}`)],
    ["limit.depth", () => holding(`{"${"a.".repeat(40)}a": 1}`)],
    ["limit.tags", () => holding(`"${"<b>".repeat(10_001)}"`)],
    ["encoding", () => Buffer.from(book(), "utf16le").toString()],
    ["notJson", () => book().slice(0, -20)],
    ["notJson", () => ""],
    ["notBook", () => '{"houseRules": 1, "games": {}}'],
    ["notBook", () => "null"],
    ["newer", () => book({}, { realmspireBook: 2, collections: "in another layout" })],
    ["newer", () => book({}, { format: 3 })],
    ["newer", () => book({}, { foundry: 15 })],
    ["newer", () => book({}, { houseRules: { houseRules: 2 } })],
    ["newer", () => book({ entries: [item(1, { system: { contents: [{ system: { format: 3 } }] } })] })],
    ["forbiddenKey __proto__", () => holding('{"__proto__": {"isGM": true}}')],
    ["forbiddenKey a.constructor.prototype.b", () => holding('{"a.constructor.prototype.b": 1}')],
    ["damaged collections.0.entries.0._id", () => book({ entries: [item(1, { _id: "short" })] })],
    ["damaged collections.0.type", () => book({ type: "Macro" })],
    ["damaged collections.0.compendium.name", () => book({ compendium: { name: "../users" } })],
    ["twice Item 1", () => book({ entries: [item(1), item(1)] })],
    ["folders F1", () => book({ folders: [folder(1, 2), folder(2, 1)] })],
    ["folders F5", () => book({ folders: many(5, (number) => folder(number, number - 1 || null)) })],
  ])("is refused as %s", (problem, text) => expect(() => read(text())).toThrow(problem));

  it("opens after an editor has added a byte order mark and other line ends, and may hold any character", () => {
    const text = book({ entries: [item(1, { name: "Épée \uFFFD" })] });
    expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`).collections[0].entries[0].name).toBe("Épée \uFFFD");
  });
});

describe("comparing", () => {
  it.each([
    ["v2", undefined, [], "new"],
    ["v2", "v2", [], "same"],
    ["v2", "v1", ["v1"], "changed"],
    ["v2", "v1", ["v1", "v2"], "changed"],
    ["v1", "mine", ["v1"], "edited"],
    ["v2", "mine", ["v1"], "conflict"],
    ["v2", "mine", [], "conflict"],
  ])("the book's %s with the world's %s after importing %j is %s", (inBook, inWorld, imported, state) =>
    expect(stateOf(inBook, 0, inWorld, { imported, copies: [] })).toBe(state),
  );

  const effects = [
    { _id: "a", name: "A" },
    { _id: "b", name: "B" },
  ];
  const rope = item(1, { system: { price: 2, quantity: 1 }, effects, flags: {} });
  it.each([
    [{ _id: id(2), folder: id(3), sort: 5, ownership: { default: 2 }, _stats: { modifiedTime: 1 } }, true, true],
    [{ system: { quantity: 1, price: 2 }, effects: effects.toReversed(), flags: { piles: { item: {} } } }, true, true],
    [{ system: { price: 2, quantity: 9, usesSpent: { use: 1 } } }, false, true],
    [{ system: { price: 3, quantity: 1 } }, false, false],
    [{ effects: effects.slice(1) }, false, false],
    [{ flags: { piles: { hidden: true } } }, false, false],
  ])("after %j an entry is the same: %s, and a copy: %s", (change, asEntry, asCopy) => {
    const isSame = (print) => print(rope, String) === print({ ...rope, ...change }, String);
    expect([isSame(fingerprintOf), isSame(copyFingerprintOf)]).toEqual([asEntry, asCopy]);
  });
});

describe("disarming", () => {
  const run = (data) => {
    const omitted = [];
    const guard = {
      cleanHtml: () => "clean",
      keepsPicture: (address) => address === "a.png",
      omitted: (kind) => omitted.push(kind),
    };
    return [disarmed(data, guard), omitted];
  };

  it.each([
    ["system.adjust.armor", "STR <END ? 1 : 2", true],
    ["realmspire.test.parry", 2, true],
    ["ATL.light.dim", "10", true],
    ["system._source.biography", "x", false],
    ["system.parent.ownership.default", "3", false],
    ["system.constructor.prototype.x", "1", false],
    ["ownership.default", "3", false],
    ["macro.execute", "Wipe", false],
    ["flags.dae.macro", "Wipe", false],
    ["system.biography", "<img src=x onerror=go()>", false],
    ["img", "https://pictures.invalid/a.png", false],
    [["system.x"], "1", false],
  ])("an effect on %s to %s is kept: %s", (key, value, isKept) => {
    const holder = (list) => ({
      effects: [{ changes: list }, { system: { changes: list } }],
      system: { abilities: [{ outcomes: list.map((change) => ({ kind: "effect", ...change })) }] },
    });
    expect(run(holder([{ key, value }]))[0]).toEqual(holder(isKept ? [{ key, value }] : []));
  });

  it("keeps the flags that are data, and none that could be code or a journal of writes", () => {
    const kept = {
      world: { note: "a (b)" },
      realmspire: { light: { dim: 2 } },
      piles: { description: "Old", price: 3 },
    };
    const flags = {
      ...kept,
      realmspire: { ...kept.realmspire, journal: "{}" },
      itemacro: { command: "go" },
      x: { when: "go()" },
      "-=y": null,
    };
    expect(run({ flags })).toEqual([
      { flags: { ...kept, itemacro: { command: "" }, x: { when: "" } } },
      ["moduleCode", "moduleCode"],
    ]);
  });

  it("reaches text and pictures at any depth, and takes no list for a text", () => {
    const skills = { icon: { rank: 1 } };
    const data = {
      img: "a.png",
      system: { skills, biography: ["<script>"], features: [{ img: "b.png", system: { description: "x" } }] },
    };
    expect(run(data)[0]).toEqual({
      img: "a.png",
      system: { skills, features: [{ system: { description: "clean" } }] },
    });
  });

  it.each([
    ["icons/svg/aura.svg", "local"],
    ["worlds/mine/a b (1).webp", "local"],
    ["data:image/png;base64,AAAA", "local"],
    ["https://Pictures.invalid/a.png", "web"],
    [" /\t\\pictures.invalid/a.png", "web"],
    ["https://trusted.invalid@pictures.invalid/a.png", "refused"],
    ["https:pictures.invalid/a.png", "refused"],
    ["java\nscript:go()//.png", "refused"],
    ["data:image/svg+xml;base64,AAAA", "refused"],
    ['a" onerror="go().png', "refused"],
  ])("the picture %j is %s", (address, kind) => expect(pictureSource(address).kind).toBe(kind));
});
