import { expect, it } from "vitest";
import { realmspire } from "../../src/rules/games/realmspire.ts";
import { rollUnder } from "../../src/rules/tests/mechanics/roll-under.ts";
import { keyForSkill } from "../../src/rules/creature/skills.ts";
import { bestSetup, setUpTest } from "../../src/rules/tests/test-setup.ts";
import { tester } from "./creatures.ts";

const target = (who, attribute, choices = {}) => rollUnder.targetNumber(setUpTest(who, attribute, choices));
const values = (who, attribute, choices = {}) => setUpTest(who, attribute, choices).modifiers.map(({ value }) => value);

it("adds 2 a rank, which is no bonus and so stacks with one", () => {
  const climber = tester({}, { athletics: { rank: 3 } });
  expect(target(climber, "strength", { skill: "athletics", modifiers: [{ id: "rope", value: 2 }] })).toBe(18);
  expect(target(climber, "strength")).toBe(10);
});

it("uses no more ranks than the limiting skill has", () => {
  const sailor = tester({}, { fightingStyle: { rank: 3 }, acrobatics: { rank: 1 }, dodge: { rank: 5 } });
  const limited = (limitedBy) => target(sailor, "agility", { skill: "fightingStyle", limitedBy });
  expect(["acrobatics", "dodge", "nature"].map(limited)).toEqual([12, 16, 10]);
});

it("lets Fatigue, load and wounds compete", () => {
  const weary = tester({ pools: { stamina: -1 }, bulk: 31, statuses: ["wounded"] });
  expect(target(weary, "strength")).toBe(5);
  expect(target(weary, "intellect")).toBe(6);
  expect(target(weary, "intellect", { switches: { "condition.wounded": false } })).toBe(8);
});

it("fails only physical tests under twice the capacity", () => {
  const crushed = tester({ bulk: 61 });
  expect([values(crushed, "endurance"), values(crushed, "charisma")]).toEqual([["fail"], []]);
});

it("leaves a switch that only the table can judge off until asked", () => {
  const hidden = tester({ statuses: ["concealed"] });
  expect(values(hidden, "agility", { skill: "fightingStyle" })).toEqual([]);
  expect(values(hidden, "agility", { skill: "fightingStyle", switches: { "condition.concealed": true } })).toEqual([
    "boon",
  ]);
});

it.each([
  [{ scores: { agility: 13 } }, "agility"],
  [{ scores: { agility: 13 }, armorKind: "heavy" }, "strength"],
  [{ scores: { strength: 20, agility: 24 } }, "agility"],
])("picks the likeliest attribute for %j", (state, best) => {
  const who = tester(state);
  const setups = ["strength", "agility"].map((attribute) => setUpTest(who, attribute, { skill: "acrobatics" }));
  expect(bestSetup(who, setups).attribute).toBe(best);
});

it.each([
  ["Boat Handling", "boatHandling"],
  ["  Thieves' Cant! ", "thievesCant"],
  ["Épée.work", "epeeWork"],
  ["Luck", "luck2"],
  ["constructor", "constructor2"],
  ["All", "all2"],
  ["航海", "ppmlmf"],
  ["?!", "skill"],
])("keys the custom skill %j as %s", (name, key) => {
  expect(keyForSkill(realmspire, name, {})).toBe(key);
});
