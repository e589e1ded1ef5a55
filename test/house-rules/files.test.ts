import fc from "fast-check";
import { beforeEach, expect, it } from "vitest";
import { startWorld } from "../support/world.ts";

let house;
beforeEach(async () => {
  await startWorld();
  house = game.realmspire.houseRules;
});

const RULES = { "pools/health/formula": "6 * END", "skills/epee": { name: "Épée", attributes: ["agility"] } };
const fileOf = (games, houseRules = 1) => JSON.stringify({ houseRules, games }, null, 2);
const TEXT = fileOf({ realmspire: RULES });
const stored = () => game.settings.get("realmspire", "houseRules").games;

async function upload(bytes) {
  const { importBook, readFile } = await import("../../src/tools/house-rules/transfer.ts");
  await importBook(await readFile(new Blob([bytes])));
}

it("an export replaces the rules of its own games and no others", async () => {
  await house.set(RULES);
  const text = await house.export();
  await house.set({ "creation/points": 90 });
  await house.set({ "groups/body/name": "Flesh" }, "threeRanks");
  await upload(`\uFEFF${text.replaceAll("\n", "\r\n")}`.normalize("NFD"));
  expect(stored()).toEqual({ realmspire: RULES, threeRanks: { "groups/body/name": "Flesh" } });
});

it.each([
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le"), "not UTF-8"],
  ["Latin-1", Buffer.from(TEXT, "latin1"), "not UTF-8"],
  ["half a file", TEXT.slice(0, 60), "not valid JSON"],
  ["an actor", '{"name": "Ada"}', "not an export"],
  ["a later format", fileOf({}, 2), "newer version"],
  ["an unknown game", fileOf({ chess: {} }), "no game “chess”"],
  ["a huge file", " ".repeat(200_001), "at most 200 kB"],
  [
    "deep nesting",
    `{"houseRules":1,"games":{"realmspire":{"a":${"[".repeat(9999)}${"]".repeat(9999)}}}}`,
    "not an export",
  ],
  ["a kit of nothing known", fileOf({ realmspire: { "creation/kits/rogue": [{ identifier: "wand" }] } }), "“wand”"],
  ["one bad game of two", fileOf({ realmspire: RULES, uesrpg: { training: [] } }), "exactly 7 numbers"],
])("refuses %s", async (_, bytes, cause) => {
  await expect(upload(bytes)).rejects.toThrow(cause);
  expect(stored()).toEqual({});
});

it("any file is refused with a cause, or gives rules that hold and export as they are", async () => {
  const { GAMES } = await import("../../src/rules/games/index.ts");
  const { houseOf } = await import("../../src/rules/house-rules/overlay.ts");
  const { Refusal } = await import("../../src/rules/refusal.ts");
  const { rulesetOf } = await import("../../src/settings.ts");
  const books = [];
  for (const id of Object.keys(GAMES)) {
    const listed = await house.list(id);
    const paths = fc.constantFrom(...listed.map(({ path }) => path), "__proto__", "skills/toString", "skills/x", "");
    const odd = fc.dictionary(
      fc.constantFrom("value", "on", "name", "attributes", "min", "speed"),
      fc.jsonValue({ maxDepth: 2 }),
    );
    const values = fc.oneof(
      fc.constantFrom(...listed.map(({ value }) => value)),
      fc.nat(9),
      fc.jsonValue({ maxDepth: 2 }),
      odd,
      fc.array(odd),
    );
    books.push(fc.dictionary(paths, values, { minKeys: 1, maxKeys: 2 }).map((rules) => fileOf({ [id]: rules })));
  }
  const mangled = fc
    .tuple(fc.nat(TEXT.length), fc.string({ maxLength: 2 }))
    .map(([at, text]) => TEXT.slice(0, at) + text + TEXT.slice(at + 1));
  let accepted = 0;
  const property = fc.asyncProperty(fc.oneof(...books, mangled), async (text) => {
    const before = await house.export();
    const error = await house.import(text).then(
      () => null,
      (reason) => reason,
    );
    if (error) {
      expect(error).toBeInstanceOf(Refusal);
      expect(error.message).not.toContain("REALMSPIRE");
      expect(await house.export()).toBe(before);
      return;
    }
    accepted++;
    for (const id of Object.keys(stored())) expect(houseOf(rulesetOf(id)).faults).toEqual([]);
    expect(JSON.parse(await house.export()).games).toEqual(stored());
  });
  await fc.assert(property, { seed: 6, numRuns: 700 });
  expect(accepted).toBeGreaterThan(30);
});
