import { beforeEach, describe, expect, it } from "vitest";
import { changesOf, updateForChange } from "../../src/compat/effect-changes.ts";
import { updateForDuration } from "../../src/compat/effect-duration.ts";
import { GAMES } from "../../src/rules/games/index.ts";
import { EXAMPLES } from "../support/example-abilities.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { click, notice, open, type } from "../support/sheets.ts";
import { runs } from "../support/runs.ts";

let settle, tokens, brenna, goblin;
beforeEach(async () => {
  ({ settle, tokens, brenna, goblin } = await startParty());
});

const give = async (actor, { name, type: kind, system }) =>
  (await actor.createEmbeddedDocuments("Item", [{ name, type: kind, system }]))[0];
const perk = (...abilities) => ({ name: "Knack", type: "perk", system: { abilities } });
const texts = (root, selector) => [...root.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
const control = (sheet, path) => sheet.querySelector(`[data-ability-field="${path}"]`);

function enter(sheet, path, value) {
  Object.assign(control(sheet, path), { value }).dispatchEvent(new Event("change", { bubbles: true }));
}

async function press(item, selector, init?) {
  click(item.sheet.element.querySelector(selector), init);
  await settle();
  return open(item);
}

async function menuOf(item, action) {
  await press(item, `[data-action=${action}]`);
  await expect.poll(() => document.querySelector(".rs-menu")).toBeTruthy();
  return [...document.querySelectorAll(".rs-menu button")];
}

async function choose(item, entry) {
  click(entry);
  await settle();
  return open(item);
}

async function edit(data, actor = brenna) {
  const item = await give(actor, data);
  await open(item);
  return { item, sheet: await press(item, "[data-action=toggleAbility]") };
}

const RULESETS = runs(["realmspire"], Object.keys(GAMES));

describe("the editor", () => {
  it.each(RULESETS)("in %s, adds every part and outcome with nothing left to mend", async (ruleset) => {
    const actor = await Actor.create({ name: "Ivo", type: "npc", system: { ruleset } });
    const { item, sheet } = await edit(perk({ id: "a", targets: "one" }), actor);
    for (const label of ["A cost", "Limited uses", "A test that you must pass", "A test to resist it"]) {
      const entries = await menuOf(item, "addAbilityPart");
      await choose(
        item,
        entries.find(({ textContent }) => textContent.trim() === label),
      );
    }
    // There are more kinds than one ability can hold, so each makes way for the next.
    const [kinds, faults] = [new Set(), []];
    for (let index = 0, count = 1; index < count; index++) {
      const entries = await menuOf(item, "addOutcome");
      count = entries.length;
      await choose(item, entries[index]);
      const [ability] = item.toObject().system.abilities;
      kinds.add(ability.outcomes[0].kind);
      faults.push(...texts(sheet, ".rs-fault:not([hidden])"));
      expect(sheet.outerHTML).not.toContain("REALMSPIRE.");
      await item.update({ "system.abilities": [{ ...ability, outcomes: [] }] }, { render: false });
    }
    expect(item.system.abilities[0]).toMatchObject({ prices: [{}], uses: {}, test: {}, resist: {} });
    expect(kinds.size).toBeGreaterThan(12);
    expect(faults).toEqual(["Conditions: This needs a value.", "Item: This needs a value."]);
  });

  it("keeps both of two quick edits, and an ability that it cannot read", async () => {
    const later = { id: "b", outcomes: [{ kind: "teleport" }] };
    const { item, sheet } = await edit(perk({ id: "a", outcomes: [{ kind: "heal" }] }, later));
    enter(sheet, "name", "Mend");
    enter(sheet, "outcomes.0.amount", "2d4");
    await settle();
    expect(item.system.abilities).toMatchObject([{ name: "Mend", outcomes: [{ amount: "2d4" }] }, later]);
    await press(item, "[data-ability-id=b] [data-action=deleteAbility]", { shiftKey: true });
    expect(item.system.abilities.map(({ id }) => id)).toEqual(["a"]);
  });

  it("puts a field back if it is out of range, or cannot be saved", async () => {
    const { item, sheet } = await edit(perk({ id: "a", prices: [{ pool: "stamina" }] }));
    enter(sheet, "prices.0.amount", "lots");
    await expect.poll(notice).toContain("Amount must be a whole number");
    expect(control(sheet, "prices.0.amount").value).toBe("1");
    Hooks.on("preUpdateItem", () => false);
    enter(sheet, "name", "Mend");
    await expect.poll(() => control(sheet, "name").value).toBe("");
    expect(item.system.abilities).toEqual([{ id: "a", prices: [{ pool: "stamina" }] }]);
  });

  it("drops a word that an effect's new key does not take", async () => {
    const { item, sheet } = await edit(perk({ id: "a", outcomes: [{ kind: "effect", key: "realmspire.test.all" }] }));
    for (const [name, value, expected] of [
      ["value", "boon", "boon"],
      ["key", "realmspire.test.dodge", "boon"],
      ["key", "system.adjust.armor", "2"],
    ]) {
      enter(await open(item), `outcomes.0.${name}`, value);
      await settle();
      expect(item.system.abilities[0].outcomes[0].value).toBe(expected);
    }
    expect(texts(sheet, ".rs-fault:not([hidden])")).toEqual([]);
  });

  it("offers only the tags that its moment can know", async () => {
    const { item, sheet } = await edit(perk({ id: "a", when: "beforeTest" }));
    await press(item, "[data-action=togglePicker]");
    const offered = () =>
      texts(sheet, ".rs-picker button").filter((tag) => /^(Failed|Passed|Melee|Fire damage)$/.test(tag));
    expect(offered()).toEqual(["Melee", "Fire damage"]);
    enter(sheet, "when", "onHit");
    await expect.poll(offered).toEqual(["Melee", "Passed", "Fire damage"]);
  });

  it("names a pool and a skill that the actor lacks, there and on the actor's sheet", async () => {
    const { item, sheet } = await edit(perk({ id: "a", prices: [{ pool: "might" }], test: { skill: "sailing" } }));
    const problems = ["Pool: This game or actor has no “might”.", "Test: This game or actor has no “sailing”."];
    expect(texts(sheet, ".rs-fault:not([hidden])")).toEqual(problems);
    expect(texts(await open(brenna, "features"), ".rs-fault:not([hidden])")).toEqual([problems.join(" ")]);
    await brenna.update({ "system.skills.sailing": { label: "Sailing", attributes: ["agility"], rank: 1 } });
    expect(texts(await open(item), ".rs-fault:not([hidden])")).toEqual([problems[0]]);
  });
});

describe("an actor's sheet", () => {
  it("has the sentence in the row, on hover and in chat, as text", async () => {
    const { id } = await give(brenna, perk({ id: "a", outcomes: [{ kind: "reminder", text: "<b>duck</b>" }] }));
    const row = (await open(brenna, "features")).querySelector(`[data-item-id="${id}"]`);
    expect(row.textContent).toContain("When used: <b>duck</b>.");
    expect(row.querySelector(".rs-entry").dataset.tooltipText).toBe("When used: <b>duck</b>.");
    expect(texts(row, "[data-action=playItem]")).toEqual(["Use"]);
    click(row.querySelector(".rs-entry"));
    await expect.poll(() => row.querySelector(".rs-details")).toBeTruthy();
    click(row.querySelector("[data-action=sendToChat]"));
    await expect.poll(() => game.messages.contents.at(-1)?.content).toContain("When used: &lt;b&gt;duck&lt;/b&gt;.");
  });

  it("lists all of an NPC's abilities, and a character's that are used or counted", async () => {
    const listed = async (actor) => {
      for (const example of [EXAMPLES.troll, EXAMPLES.ring]) await give(actor, example);
      return texts(await open(actor), ".rs-ability-section b").filter((name) => /^(Regen|Breath|Ring)/.test(name));
    };
    expect(await listed(goblin)).toEqual(["Ring of Shadows", "Regeneration", "Breath"]);
    expect(await listed(brenna)).toEqual(["Ring of Shadows", "Breath"]);
  });

  it("uses the ability whose button is pressed", async () => {
    const gives = (id, condition) => ({ id, name: condition, outcomes: [{ kind: "condition", condition }] });
    await give(goblin, perk(gives("a", "prone"), gives("b", "slowed")));
    click((await open(goblin)).querySelector("[data-ability-id=b] [data-action=useAbility]"));
    await expect.poll(() => goblin.statuses.has("slowed")).toBe(true);
    expect(goblin.statuses.has("prone")).toBe(false);
  });

  it("names the type of damage that a weapon is given", async () => {
    const sword = brenna.items.getName("Longsword");
    type(await open(sword), "system.damageType", "cold");
    await settle();
    expect(texts(await open(brenna), `[data-item-id="${sword.id}"] small`)[0]).toMatch(/^1d10 \/ 1d12 · cold · /);
  });

  it("takes the uses left, up to the limit", async () => {
    const ring = await give(goblin, EXAMPLES.ring);
    const name = `usesLeft.${ring.id}.a0`;
    type(await open(goblin), name, "1");
    await settle();
    type(await open(goblin), name, "4");
    await expect.poll(notice).toContain("from 0 to 3");
    expect(goblin.items.get(ring.id).system.usesSpent).toEqual({ a0: 2 });
  });

  it("puts a perk on the hotbar only if it can be used", async () => {
    const drop = async (data) =>
      Hooks.call("hotbarDrop", { locked: false }, { type: "Item", uuid: (await give(brenna, data)).uuid }, 1);
    expect([await drop(EXAMPLES.twinParry), await drop(EXAMPLES.troll)]).toEqual([true, false]);
    await expect.poll(() => game.macros.get(game.user.hotbar[1])?.name).toContain("Troll");
  });
});

describe("an effect", () => {
  const create = async (parent, data = {}) =>
    (await parent.createEmbeddedDocuments("ActiveEffect", [{ name: "Hide", ...data }]))[0];
  const summary = async () => (await open(brenna, "effects")).querySelector("[data-effect-id]").textContent;

  it("takes the new keys and formulas, and names a bad one", async () => {
    const effect = await create(brenna);
    click((await open(effect)).querySelector("[data-action=addChange]"));
    const set = async (aspect, text) => {
      await settle();
      type(await open(effect), `change.0.${aspect}`, text);
      await settle();
    };
    await set("key", "system.adjust.armor");
    await set("value", "ENDD");
    expect(texts(await open(effect), ".rs-fault:not([hidden])")).toEqual(["A formula cannot use “ENDD” here."]);
    expect(await summary()).toContain("A formula cannot use “ENDD” here.");
    await set("value", "END");
    expect(await summary()).toContain("Armor Rating +6 (END)");
    expect(texts(await open(brenna), ".rs-stats li")).toContain("Armor 9");

    const guards = async () => texts(await open(brenna), ".rs-guards li");
    await set("key", "realmspire.damageTaken.fire");
    expect(await guards()).toEqual(["Resists fire ½"]);
    for (const [aspect, text, shown] of [
      ["edge", "immune", "Immune to fire"],
      ["edge", "double", "Weak to fire ×2"],
      ["edge", "", "Resists fire −1"],
      ["value", "3", "Weak to fire +3"],
    ]) {
      await set(aspect, text);
      expect(await guards()).toEqual([shown]);
    }
    await set("key", "realmspire.immunity.prone");
    expect(await guards()).toEqual(["Immune to Prone"]);
    await set("key", "realmspire.attackers");
    await set("edge", "bane");
    const { attackerModifiersOf } = await import("../../src/rules/creature/effect-modifiers.ts");
    expect(attackerModifiersOf(brenna.system.creature)).toEqual(["bane"]);
  });

  it.each([
    ["system.adjust.armor", "2", "realmspire.attackers", "-2"],
    ["system.adjust.armor", "2", "system.adjust.loadLevel", "-2"],
    ["realmspire.damageTaken.all", "-2", "system.adjust.armor", "2"],
  ])("on %s of %s still helps as one on %s", async (key, value, newKey, wanted) => {
    const effect = await create(brenna);
    await effect.update(updateForChange(effect, 0, { key, type: "add", value }));
    type(await open(effect), "change.0.key", newKey);
    await settle();
    expect(changesOf(effect)).toMatchObject([{ key: newKey, value: wanted }]);
  });

  it("of a spell says that it applies when used", async () => {
    const spell = await give(brenna, EXAMPLES.ward);
    const effect = await create(spell);
    await effect.update(updateForChange(effect, 0, { key: "system.adjust.armor", type: "add", value: "2" }));
    expect(await summary()).toContain("Ward: applies when used");
    expect((await open(spell)).textContent).toContain("These apply when the item is used");
  });

  it("counts down its rounds, and names where it came from", async () => {
    const combat = await createCombat(tokens);
    await combat.startCombat();
    const { uuid } = await give(goblin, EXAMPLES.ward);
    await create(brenna, { origin: uuid, ...updateForDuration({ count: 3, units: "rounds" }) });
    expect(await summary()).toMatch(/3 rounds left[^]*from Ward, Goblin/);
    await combat.nextRound();
    await expect.poll(() => brenna.sheet.element.textContent).toContain("2 rounds left");
  });

  it("counts down its time", async () => {
    await create(brenna, updateForDuration({ count: 600, units: "seconds" }));
    expect(await summary()).toContain("10 minutes left");
    await game.time.advance(570);
    await expect.poll(() => brenna.sheet.element.textContent).toContain("30 seconds left");
  });
});
