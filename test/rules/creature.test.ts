import { describe, expect, it } from "vitest";
import { creature } from "./creatures.ts";

const maxima = ({ pools }) => Object.fromEntries(Object.entries(pools).map(([key, { max }]) => [key, max]));

describe("derived numbers", () => {
  it("follow the bonuses, which round down", () => {
    const scores = { strength: 15, endurance: 13, agility: 9, perception: 11, intellect: 7, willpower: 8, luck: 5 };
    const hero = creature({ scores });
    expect(maxima(hero)).toEqual({ health: 30, stamina: 6, mana: 15, luck: 2, actions: 3 });
    expect(hero.stats).toEqual({ speed: 9, initiative: 7, woundThreshold: 17, capacity: 40 });
  });

  it("keep a score and Health at 1 or more, and other maxima at 0 or more", () => {
    const wretch = creature({ scores: { endurance: -3 }, adjust: { mana: -99 } });
    expect(wretch.attributes.endurance).toEqual({ score: 1, bonus: 0 });
    expect(maxima(wretch)).toMatchObject({ health: 1, stamina: 0, mana: 0 });
  });

  it("add adjustments to a fixed number as to a formula", () => {
    expect(creature({ overrides: { health: 7, speed: null }, adjust: { health: 2 } })).toMatchObject({
      pools: { health: { value: 9, max: 9 } },
      stats: { speed: 10 },
    });
  });
});

describe("speed", () => {
  it.each([
    [{ armorKind: "light" }, 8],
    [{ statuses: ["slowed"], adjust: { speed: 1 } }, 6],
    [{ statuses: ["slowed"], armorKind: "heavy", scores: { agility: 12 } }, 5],
    [{ statuses: ["slowed"], bulk: 31 }, 5],
    [{ bulk: 61, adjust: { speed: 9 } }, 0],
    [{ statuses: ["unconscious"] }, 0],
  ])("with %j is %i", (state, speed) => {
    expect(creature(state).stats.speed).toBe(speed);
  });
});

it.each([
  [30, 0],
  [30.01, 1],
  [60, 1],
  [60.01, 2],
])("puts a load of %d against a capacity of 30 at level %i", (bulk, level) => {
  const bearer = creature({ bulk });
  expect(bearer.loadLevel).toBe(level);
  expect(bearer.conditions.has("slowed")).toBe(level > 0);
});

it.each([
  [0, 0],
  [-1, 1],
  [-5, 5],
  [-9, 5],
])("gives Stamina %i a Fatigue of %i", (stamina, level) => {
  expect(creature({ pools: { stamina } }).fatigue).toBe(level);
});

it("is Bloodied at half Health or less", () => {
  const bloodied = (health) => creature({ scores: { endurance: 12 }, pools: { health } }).conditions.has("bloodied");
  expect([16, 15].map(bloodied)).toEqual([false, true]);
});

it("takes no notice of a status that is not the game's", () => {
  expect([...creature({ statuses: ["constructor", "fly"] }).conditions]).toEqual([]);
});
