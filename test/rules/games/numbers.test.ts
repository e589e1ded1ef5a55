import { describe, expect, test } from "vitest";
import { readLanguage } from "../../../scripts/language.ts";
import { attributePrice, priceOf } from "../../../src/rules/advancement/advancement.ts";
import { creationObstacle, mayRoll, scoreBudget } from "../../../src/rules/advancement/creation.ts";
import { GAMES } from "../../../src/rules/games/index.ts";
import { weigh } from "../../../src/rules/inventory/load.ts";
import { mapValues } from "../../../src/rules/records.ts";
import { standingOf } from "../../../src/rules/games/standing.ts";
import { creatureOf, upTo } from "./creatures.ts";

const { uesrpg, alteredRealms, threeRanks, unboundTales } = GAMES;
const maxima = ({ pools }) => mapValues(pools, ({ max }) => max);
const novice = (ruleset, scores, rolled = []) => ({ ruleset, scores, rolled, trained: 0 });

describe("UESRPG", () => {
  const scores = {
    strength: 38,
    endurance: 41,
    agility: 55,
    intelligence: 72,
    willpower: 29,
    perception: 44,
    personality: 35,
    luck: 37,
  };

  test("derives its whole table", () => {
    const creature = creatureOf(uesrpg, { scores });
    expect(maxima(creature)).toEqual({ health: 21, stamina: 4, magicka: 72, luck: 3, actions: 3 });
    expect(creature.stats).toEqual({
      woundThreshold: 9,
      linguistics: 4,
      initiative: 16,
      speed: 13,
      capacity: 20,
      luckyNumbers: 3,
      unluckyNumbers: 2,
    });
    expect(creatureOf(uesrpg, { scores: { intelligence: 15, luck: 65 } }).stats).toMatchObject({
      linguistics: 0,
      unluckyNumbers: 0,
    });
  });

  test.each([
    [20, 13, 4],
    [20.5, 12, 3],
    [40, 12, 3],
    [41, 6, 1],
    [61, 0, 0],
  ])("a load of %d leaves speed %i and Stamina %i", (bulk, speed, stamina) => {
    const creature = creatureOf(uesrpg, { scores, bulk });
    expect([creature.stats.speed, creature.pools.stamina.max]).toEqual([speed, stamina]);
  });

  test("counts worn armor and what is packed at half", () => {
    const item = { quantity: 1, carry: "carried", container: null };
    const items = [
      { ...item, id: "mail", bulk: 6, isSuit: true, carry: "equipped" },
      { ...item, id: "spare", bulk: 6, isSuit: true },
      { ...item, id: "bag", bulk: 1, isContainer: true },
      { ...item, id: "rope", bulk: 1, quantity: 3, container: "bag" },
    ];
    expect(weigh(uesrpg.load, items).bulk).toBe(11.5);
  });

  test("ends Fatigue in unconsciousness, then death", () => {
    expect([-3, -4, -5].map((stamina) => [...creatureOf(uesrpg, { pools: { stamina } }).conditions])).toEqual([
      [],
      ["unconscious"],
      ["dead"],
    ]);
  });

  test("prices ranks and points", () => {
    expect(upTo(6).map((rank) => priceOf(uesrpg.advancement.prices.skill, { rank }))).toEqual([
      100, 200, 300, 400, 500, 800,
    ]);
    expect([39, 40].map((score) => attributePrice(uesrpg, score))).toEqual([90, 120]);
  });
});

describe("Altered Realms", () => {
  test.each([
    [0, -5, 0],
    [9, -1, 0],
    [10, 0, 0],
    [13, 1, 1],
    [30, 10, 10],
    [44, 10, 10],
  ])("a score of %i has modifier %i and a pool of %i", (wisdom, bonus, pool) => {
    const creature = creatureOf(alteredRealms, { scores: { wisdom } });
    expect([creature.attributes.wisdom.bonus, creature.pools.willpower.max]).toEqual([bonus, pool]);
  });

  test("adds other changes to a pool before it stops at 0", () => {
    expect(creatureOf(alteredRealms, { scores: { strength: 6 }, adjust: { might: 3 } }).pools.might.max).toBe(1);
  });

  test("prices point buy", () => {
    // 18 costs 1 + 1 + 1 + 2 + 2 + 3 + 3 + 4, 14 costs 5, and 7 gives 3 back.
    expect(scoreBudget(novice(alteredRealms, [18, 14, 7, 10, 10, 10]))).toEqual({ spent: 19, allowed: 32 });
    expect(creationObstacle(novice(alteredRealms, [18, 18, 8, 10, 10, 10]))).toBeNull();
    expect(creationObstacle(novice(alteredRealms, [18, 18, 9, 10, 10, 10]))).toBe("overBudget");
  });

  test("rolls again at 50 and not at 51, and holds the scores to the rolls", () => {
    expect([10, 11].map((last) => mayRoll(novice(alteredRealms, [], [8, 8, 8, 8, 8, last])))).toEqual([true, false]);
    expect(creationObstacle(novice(alteredRealms, [9, 12], [12, 9]))).toBeNull();
    expect(creationObstacle(novice(alteredRealms, [12, 12], [12, 9]))).toBe("notAsRolled");
  });

  test("allows only the Narrator's methods", () => {
    const only = (method) => ({
      ...alteredRealms,
      creation: { ...alteredRealms.creation, [method]: { ...alteredRealms.creation[method], allowed: false } },
    });
    expect(mayRoll(novice(only("rolling"), [10]))).toBe(false);
    expect(creationObstacle(novice(only("pointBuy"), [10]))).toBe("mustRoll");
  });
});

describe("Three Ranks", () => {
  const scores = { strength: 3, endurance: 2, vitality: 1, reflexes: 3, logic: 2, presence: 1 };
  const sums = ({ attributes }) =>
    ["power", "finesse", "body", "reason", "spirit", "mind"].map((key) => attributes[key].score);

  test("sums each rank, and an effect on Health changes no attribute", () => {
    const creature = creatureOf(threeRanks, { scores, adjust: { health: 5 } });
    expect([sums(creature), creature.pools.health.max]).toEqual([[6, 3, 9, 2, 1, 3], 24]);
  });

  test("follows a regrouped tree", () => {
    const attributes = { ...threeRanks.attributes, reflexes: { ...threeRanks.attributes.reflexes, group: "reason" } };
    expect(sums(creatureOf({ ...threeRanks, attributes }, { scores }))).toEqual([6, 0, 6, 5, 1, 6]);
  });

  test("holds creation to 20 points and 3 in one", () => {
    const sets = [[3, 3, 3, 3, 3, 3, 2], [3, 3, 3, 3, 3, 3, 3], [4]];
    expect(sets.map((set) => creationObstacle(novice(threeRanks, set)))).toEqual([null, "overBudget", "outOfRange"]);
  });
});

test("Unbound Tales derives defences and lift", () => {
  const state = {
    scores: { body: 3, agility: -1 },
    level: 4,
    trained: { bodyDefence: true },
    adjust: { bodyDefence: 1 },
    skills: { athletics: { rank: 2 } },
  };
  const creature = creatureOf(unboundTales, state);
  expect(creature.stats).toMatchObject({
    bodyDefence: 18,
    agilityDefence: 9,
    foresightDefence: 10,
    lift: 15,
    speed: 6,
  });
  expect(creatureOf(unboundTales, { ...state, size: "small" }).stats.lift).toBe(10);
  expect(mapValues(creature.pools, ({ value }) => value)).toEqual({ health: 45, injury: 0, recoveries: 5 });
});

test("a standing is that of the nearest thing that has one", () => {
  const paths = ["scores.initial", "scores.bonus", "pools.health.formula", "stats.speed.formula", "harm.down"];
  expect(paths.map((path) => standingOf(uesrpg, path))).toEqual(["default", "site", "site", "rule", "default"]);
});

test.each(Object.values(GAMES))("$id has a label for all that it defines, and a standing only for that", (ruleset) => {
  const labels = readLanguage().REALMSPIRE.Games[ruleset.id];
  const { attributes, groups, pools, stats, skills, conditions, spends, uses, rests, moves, harm, advancement } =
    ruleset;
  const kinds = {
    attribute: { ...attributes, ...groups },
    pool: pools,
    stat: stats,
    short: stats,
    skill: skills,
    condition: conditions,
    spend: spends,
    use: uses,
    rest: rests,
    move: moves,
    save: harm.saves,
    improvement: advancement.improvements?.kinds,
  };
  expect(
    Object.entries(kinds).flatMap(([kind, record = {}]) => Object.keys(record).filter((key) => !labels[kind]?.[key])),
  ).toEqual([]);
  expect(
    Object.keys(ruleset.standings).filter(
      (path) => path.split(".").reduce((node, key) => node?.[key], ruleset) === undefined,
    ),
  ).toEqual([]);
});
