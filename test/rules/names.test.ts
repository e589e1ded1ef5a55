import { expect, it } from "vitest";
import { keyForSkill } from "../../src/rules/creature/skills.ts";
import { realmspire } from "../../src/rules/games/realmspire.ts";
import { identifierFor, Names } from "../../src/rules/text/fold.ts";

const among = (...names) => new Names(names.map((name) => [name, name]));

const DIFFERENT = [
  ["Ковка", "Пение"],
  ["мой", "мои"],
  ["かき", "かぎ"],
  ["काम", "कम"],
  ["ข้าว", "ขาว"],
  ["말", "물"],
  ["má", "mà"],
  ["Sword +1", "Sword -1"],
  ["Rope 1.5", "Rope 15"],
  ["🔥", "🌊"],
];

it.each(DIFFERENT)("never takes %s for %s", (one, other) => {
  expect([among(one).find(other), among(other).find(one)]).toEqual([undefined, undefined]);
  expect([among(one, other).find(one), among(one, other).find(other)]).toEqual([one, other]);
  expect(identifierFor(one)).not.toBe(identifierFor(other));
});

it.each(DIFFERENT.slice(0, 6))("gives the skills %s and %s keys of their own", (one, other) => {
  expect(keyForSkill(realmspire, one, {})).not.toBe(keyForSkill(realmspire, other, {}));
});

it("matches exactly first, and loosely only where that leaves one word", () => {
  expect(among("polish", "Polish").find("Polish")).toBe("Polish");
  expect(among("Año", "Ano").all("ANO")).toEqual(["Ano"]);
  expect(among("Épée", "Axe").find("epee")).toBe("Épée");
  expect(among("Thieves’ Tools").find(" thieves tools")).toBe("Thieves’ Tools");
  expect(among("Й".normalize("NFD")).all("й")).toHaveLength(1);
  expect(among("má", "mà").find("ma")).toBeUndefined();
});
