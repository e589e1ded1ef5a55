import { beforeEach, describe, expect, it } from "vitest";
import { createCharacter } from "../support/actors.ts";
import { drawn, pool, withDice } from "../support/cards.ts";
import { gain } from "../support/compendia.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { open, type } from "../support/sheets.ts";
import { startWorld } from "../support/world.ts";

let api, house, settle, brenna, goblin, tokens;
beforeEach(async () => {
  ({ settle, brenna, goblin, tokens } = await startParty());
  api = game.realmspire;
  house = api.houseRules;
});

const POISON = {
  "conditions/housePoisoned/tests": [{ value: -3 }],
  "conditions/housePoisoned": { name: "Poisoned", icon: "icons/svg/poison.svg", note: "Until an antidote." },
  "conditions/housePoisoned/numbers": { speed: { add: -2 } },
  "conditions/housePoisoned/abilities": [
    { id: "sting", when: "turnStart", outcomes: [{ kind: "damage", amount: "2", ignoreArmor: true }] },
    {
      id: "purge",
      when: "turnEnd",
      test: { skill: "endurance" },
      outcomes: [{ kind: "endCondition", conditions: ["housePoisoned"] }],
    },
  ],
};
const GRIT = { "stats/houseGrit": { name: "Grit" }, "stats/houseGrit/formula": "2 * END - 20" };
const has = (actor, ...keys) => keys.map((key) => actor.system.creature.conditions.has(key));
const status = (id) => CONFIG.statusEffects.find((each) => each.id === id);
const poison = (actors) => api.groupAction(actors, "condition", { key: "housePoisoned" });
const stored = () => game.settings.get("realmspire", "houseRules").games.realmspire;

describe("an added condition", () => {
  beforeEach(() => house.set(POISON));

  it("is on the token HUD and the sheet, changes tests and numbers, and takes a note", async () => {
    expect(status("housePoisoned")).toMatchObject({ name: "Poisoned", img: "icons/svg/poison.svg" });
    const figures = async () => [
      brenna.system.stats.speed,
      (await api.test(brenna, { attribute: "luck" })).system.roll.targetNumber,
    ];
    const [speed, target] = await figures();
    await brenna.toggleStatusEffect("housePoisoned");
    expect(await figures()).toEqual([speed - 2, target - 3]);
    type(await open(brenna, "effects"), "flags.realmspire.conditionNotes.housePoisoned", "Marsh adder");
    await settle();
    const sheet = await open(brenna);
    expect(sheet.querySelector(".rs-states [data-tooltip-text]").dataset.tooltipText).toMatch(
      /^Marsh adder.*Until an antidote.\nA house rule.$/s,
    );
  });

  it("is given by an ability, and its own hurt each turn and may end it, for its bearer alone", async () => {
    const outcomes = [{ kind: "condition", condition: "housePoisoned" }];
    const [venom] = await brenna.createEmbeddedDocuments("Item", [
      { name: "Venom", type: "perk", system: { abilities: [{ id: "a", outcomes }] } },
    ]);
    await api.useItem(venom);
    const combat = await createCombat([tokens[0], tokens[2]]);
    await combat.startCombat().then(settle);
    expect([has(brenna, "housePoisoned"), pool(brenna, "health")]).toEqual([[true], 28]);
    await withDice([5], () => combat.nextTurn().then(settle));
    await combat.nextTurn().then(settle);
    expect([has(brenna, "housePoisoned"), pool(brenna, "health"), pool(goblin, "health")]).toEqual([[false], 28, 15]);
  });

  it("is given to a group and undone", async () => {
    const card = await poison([brenna, goblin]);
    expect([(await drawn(card)).text, has(goblin, "housePoisoned")]).toEqual([
      expect.stringContaining("Poisoned gained"),
      [true],
    ]);
    await api.undo(card);
    expect([brenna, goblin].flatMap((actor) => has(actor, "housePoisoned"))).toEqual([false, false]);
  });

  it("loses nothing while it is removed, and its card can be undone when it is back", async () => {
    const card = await poison([brenna]);
    const rule = POISON["conditions/housePoisoned"];
    await house.set({ "conditions/housePoisoned": { ...rule, removed: true } });
    await api.damage(brenna, 1, { ignoreArmor: true });
    expect([status("housePoisoned"), has(brenna, "housePoisoned"), (await drawn(card)).text]).toEqual([
      undefined,
      [false],
      expect.stringContaining("Poisoned"),
    ]);
    await house.set({ "conditions/housePoisoned": rule });
    expect([has(brenna, "housePoisoned"), stored()]).toEqual([[true], POISON]);
    await api.undo(card);
    expect([has(brenna, "housePoisoned"), pool(brenna, "health")]).toEqual([[false], 29]);
    await house.reset(["conditions/housePoisoned"]);
    expect([stored(), (await drawn(card)).text]).toEqual([undefined, expect.stringContaining("Poisoned")]);
  });

  it("has an effect of its own, however alike two names begin", async () => {
    const keys = ["houseLastingInjuryArm", "houseLastingInjuryLeg"];
    await house.set(Object.fromEntries(keys.map((key) => [`conditions/${key}`, { name: key }])));
    for (const key of keys) await brenna.toggleStatusEffect(key);
    expect(has(brenna, ...keys)).toEqual([true, true]);
  });
});

it("adds a derived number that the sheet shows, formulas read by name, and effects change", async () => {
  await house.set(GRIT);
  await house.set({ "stats/speed/formula": "20 + grit", "conditions/prone/numbers": { houseGrit: { add: 1 } } });
  await brenna.toggleStatusEffect("prone");
  expect([brenna.system.stats.houseGrit, stored()["stats/speed/formula"]]).toEqual([-7, "20 + houseGrit"]);
  expect((await open(brenna)).textContent).toContain("Grit");
  await expect(house.set({ "stats/houseGrit": { name: "Grit", removed: true } })).rejects.toThrow(
    "Grit: Name: “Striding Speed” uses that",
  );
  await expect(house.set({ "stats/houseGrit/formula": "speed" })).rejects.toThrow("depends on itself");
});

it.each([
  [{ "conditions/houseX": { name: "prone" } }, "already called"],
  [{ "stats/houseX": { name: "END" } }, "already called"],
  [{ "conditions/houseX": {} }, "wrong kind"],
  [{ "conditions/houseX": { name: "X", icon: "notes.txt" } }, "path of an image"],
  [{ "conditions/houseX/tests": [{ value: 1 }] }, "no such rule"],
  [{ "conditions/prone": { name: "X" } }, "no such rule"],
  [{ "conditions/prone/abilities": [{ id: "a", usesUpItem: true }] }, "belongs to no item"],
  [{ "harm/saves/cling/condition": "bloodied" }, "not a known name"],
])("refuses %j", async (rules, cause) => {
  await expect(house.set(rules)).rejects.toThrow(cause);
  expect(stored()).toBeUndefined();
});

it("exports all that was added, for another world to import", async () => {
  const save = { "harm/saves/houseShock": { name: "Shock" }, "harm/saves/houseShock/condition": "housePoisoned" };
  const rules = { ...POISON, ...GRIT, ...save, "harm/dying": true, damageTypes: ["physical", "rust"] };
  await house.set(rules);
  const text = await house.export();
  await startWorld();
  await game.realmspire.houseRules.import(text);
  expect([stored(), status("housePoisoned").name, (await createCharacter()).system.stats.houseGrit]).toEqual([
    rules,
    "Poisoned",
    -10,
  ]);
});

describe("at 0 Health", () => {
  const fell = (actor) => api.damage(actor, 99, { ignoreArmor: true });

  it("nobody is dying or makes a save until the rule is on", async () => {
    await fell(brenna);
    expect(has(brenna, "dying")).toEqual([false]);
    await brenna.toggleStatusEffect("dying");
    await expect(api.save(brenna, "cling")).rejects.toMatchObject({ reason: "noSave" });
  });

  it("the dying test each turn, and a failure that is undone gives their life back", async () => {
    await house.set({ "harm/dying": true });
    await Promise.all([fell(brenna), fell(goblin)]);
    const combat = await createCombat([tokens[0], tokens[2]]);
    await withDice([10], () => combat.startCombat().then(settle));
    // Endurance 12, +5, and −4 for the wound.
    expect([game.messages.contents.at(-1).system.roll.targetNumber, has(brenna, "dying", "dead")]).toEqual([
      13,
      [true, false],
    ]);
    const count = game.messages.size;
    await combat.update({ turn: 1 }).then(settle);
    expect(game.messages.size).toBe(count);
    await withDice([19], () => combat.nextTurn().then(settle));
    expect(has(brenna, "dying", "dead")).toEqual([false, true]);
    await api.undo(game.messages.contents.at(-1));
    expect(has(brenna, "dying", "dead")).toEqual([true, false]);
    await api.heal(brenna, 1);
    expect(has(brenna, "dying", "unconscious")).toEqual([false, false]);
  });

  it("a first aid kit stabilises the dying, until they are hurt again", async () => {
    await house.set({ "harm/dying": true });
    await fell(brenna);
    const tamsin = tokens[1].actor;
    const kit = await gain(tamsin, "equipment", "First Aid Kit");
    await api.apply(await withDice([2], () => api.useItem(kit, { targets: brenna })));
    expect(has(brenna, "dying", "unconscious")).toEqual([false, true]);
    await expect(api.save(brenna, "cling")).rejects.toMatchObject({ reason: "noSave" });
    await api.damage(brenna, 1, { ignoreArmor: true });
    expect(has(brenna, "dying")).toEqual([true]);
  });

  it("an added save gives its own conditions, in a game that had none", async () => {
    await house.set(
      {
        "conditions/houseInjured": { name: "Injured" },
        "conditions/houseSpared": { name: "Spared" },
        "harm/saves/houseShock": { name: "Shock" },
        "harm/saves/houseShock/attribute": "athletics",
        "harm/saves/houseShock/dc": "15",
        "harm/saves/houseShock/condition": "houseInjured",
        "harm/saves/houseShock/spares": "houseSpared",
      },
      "alteredRealms",
    );
    for (const [face, expected] of [
      [14, [true, false]],
      [15, [false, true]],
    ]) {
      const hero = await createCharacter({ ruleset: "alteredRealms" });
      await fell(hero);
      await withDice([face], () => api.save(hero, "houseShock"));
      expect(has(hero, "houseInjured", "houseSpared")).toEqual(expected);
    }
  });
});
