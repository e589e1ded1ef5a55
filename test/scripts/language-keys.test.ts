import { describe, expect, it } from "vitest";
import { readLanguage } from "../../scripts/language.ts";
import { readManifest } from "../../scripts/manifest.ts";
import { GAMES } from "../../src/rules/games/index.ts";
import { readUses } from "./key-uses.ts";

function flatten(strings, prefix = ""): [string, string][] {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const { REALMSPIRE, TYPES } = readLanguage();
const { Games, Mechanics, ...shared } = REALMSPIRE;
const texts = new Map(flatten(shared));
const keys = [...texts.keys()];
const { uses: named, literals, words } = readUses();
// Foundry adds the rest to the prefix of a model's fields and of a sheet's tabs.
const PREFIXES = { Item: "Item.FIELDS.*.label", Trap: "Trap.FIELDS.*", "Sheet.tabs": "Sheet.tabs.*" };
const all = named.map((use) => ({ ...use, key: PREFIXES[use.key] ?? use.key }));
const uses = all.filter(({ key }) => !/^(\*|Games\.)/.test(key));
const pattern = (key) => new RegExp(`^${key.replaceAll(".", "\\.").replaceAll("*", "(.+)")}$`);

describe("the language file", () => {
  const particular = Object.values(Mechanics).flatMap((strings) => flatten(strings).map(([key]) => key));

  it("has every key that is asked for", () => {
    const known = [...keys, ...particular];
    const missing = uses.filter(({ key }) => !known.some(RegExp.prototype.test, pattern(key)));
    expect(missing.map(({ key, file }) => `${key} in ${file}`)).toEqual([]);
  });

  it("has no blank that is left unfilled", () => {
    const unfilled = uses.flatMap(({ key, blanks, file }) =>
      (texts.get(key)?.match(/(?<={)\w+/g) ?? [])
        .filter((blank) => blanks && !blanks.includes(blank))
        .map((blank) => `{${blank}} of ${key} in ${file}`),
    );
    expect(unfilled).toEqual([]);
  });

  it("has no key that nothing asks for", () => {
    const passedOn = [...literals].filter(
      (literal) => /^[A-Z]\w+\.[\w.*]+$/.test(literal) && literal.split(".")[0] in shared,
    );
    const patterns = [...uses.map(({ key }) => key), ...passedOn].map(pattern);
    const isSpelt = (parts) => parts.flatMap((part) => part.split(/[._]/)).every((word) => words.has(word));
    const isUsed = (key) => patterns.some((each) => each.test(key) && isSpelt(each.exec(key).slice(1)));
    expect([...keys, ...particular].filter((key) => !isUsed(key))).toEqual([]);
  });

  it("names each type of document, and no other", () => {
    const types = Object.entries(readManifest().documentTypes).flatMap(([kind, each]) =>
      Object.keys(each).map((type) => `${kind}.${type}`),
    );
    expect(
      flatten(TYPES)
        .map(([key]) => key)
        .toSorted(),
    ).toEqual(types.toSorted());
  });
});

describe.each(Object.values(GAMES))("the terms of $id", (game) => {
  const listed = {
    attribute: { ...game.attributes, ...game.groups },
    pool: game.pools,
    stat: game.stats,
    skill: game.skills,
    condition: game.conditions,
    spend: game.spends,
    use: game.uses,
    rest: game.rests,
    move: game.moves,
    save: game.harm.saves,
    tier: game.npcs?.tiers,
    role: game.npcs?.roles,
    kit: game.creation.kits,
    size: Object.fromEntries(game.sizes?.keys.map((key) => [key, true]) ?? []),
  };

  it.each(Object.keys(listed))("name each %s of its definition, and no other", (kind) => {
    const defined = Object.keys(listed[kind] ?? {});
    expect(Object.keys(Games[game.id][kind] ?? {}).toSorted()).toEqual(defined.toSorted());
  });

  it("count each pool that is spent, and explain each use and rest", () => {
    const prices = [...Object.values(game.spends), ...Object.values(game.uses)];
    const needed = [
      ...prices.flatMap(({ pool }) => [`amount.${pool}.one`, `amount.${pool}.other`]),
      ...["use", "rest"].flatMap((kind) => Object.keys(listed[kind]).map((key) => `hint.${kind}.${key}`)),
    ];
    const terms = new Map(flatten(Games[game.id]));
    expect(needed.filter((key) => !terms.has(key))).toEqual([]);
  });

  it("hold no word that neither its definition nor the code has", () => {
    const defined = new Set(JSON.stringify(game).split(/\W+/));
    const isKnown = (word) => defined.has(word) || words.has(word) || /^-?\d+$/.test(word);
    expect(flatten(Games[game.id]).filter(([key]) => !key.split(".").every(isKnown))).toEqual([]);
  });
});
