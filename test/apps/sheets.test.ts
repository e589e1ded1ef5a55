import { beforeEach, describe, expect, it, vi } from "vitest";
import { pool } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { answer, click, notice, open, prompt, type } from "../support/sheets.ts";
import { generation } from "../support/world.ts";

let settle, tokens, brenna, goblin, twin;
beforeEach(async () => {
  ({ settle, tokens, brenna, goblin, twin } = await startParty());
});

const create = async (data) => (await brenna.createEmbeddedDocuments("Item", [data]))[0];
const lastMessage = () => game.messages.contents.at(-1);

describe("a module", () => {
  it("sees the real context, and what it adds shows once after every redraw", async () => {
    const contexts = [];
    Hooks.on("renderActorSheetV2", (_sheet, element, context) => {
      contexts.push(context);
      for (const place of element.querySelectorAll(".rs-header, .rs-pools, .tab[data-tab=biography]")) {
        place.insertAdjacentHTML("afterbegin", `<div class="theirs"><button type="button">Theirs</button></div>`);
      }
    });
    const sheet = await open(brenna);
    const name = sheet.querySelector("[name=name]");
    Object.assign(name, { value: "half" }).focus();
    await game.realmspire.setPool(brenna, "health", 7);
    await settle();
    await open(brenna, "biography");
    expect(sheet.querySelectorAll(".theirs")).toHaveLength(3);
    expect([document.activeElement, name.value]).toEqual([name, "half"]);
    expect(contexts.at(-1).document).toBe(brenna);
    expect(contexts.at(-1).system).toBe(brenna.system);
    expect([contexts.at(-1).editable, contexts.at(-1).tabs.biography.active]).toEqual([true, true]);
    expect(sheet.querySelector("img[data-edit=img]").getAttribute("src")).toBe(brenna.img);
  });

  it("has its own fields saved with their types, and can submit", async () => {
    const sheet = await open(brenna);
    const field = `<input type="number" name="flags.world.fame" value="1">`;
    sheet.querySelector(".window-content").insertAdjacentHTML("beforeend", field);
    const fame = type(sheet, "flags.world.fame", "4");
    await expect.poll(() => brenna.flags.world?.fame).toBe(4);
    await brenna.sheet.render();

    await brenna.update({ "system.pools.stamina.value": 2 }, { render: false });
    fame.value = "5";
    sheet.querySelector('[name="system.pools.health.value"]').value = "12";
    await brenna.sheet.submit({ updateData: { name: "Bree" } });
    expect([brenna.flags.world.fame, pool(brenna, "health"), brenna.name]).toEqual([5, 12, "Bree"]);
    expect(pool(brenna, "stamina"), "a field drawn before the change").toBe(2);
  });
});

describe("an open editor", () => {
  async function edit() {
    await brenna.update({ "system.biography": "<p>old</p>" });
    const editor = (await open(brenna, "biography")).querySelector("prose-mirror");
    click(editor.querySelector("button"));
    return editor;
  }

  it("keeps its draft when another user saves, and says so", async () => {
    const editor = await edit();
    editor.querySelector("p").textContent = "mine";
    await brenna.update({ "system.biography": "<p>theirs</p>" });
    await brenna.sheet.render();
    expect([editor.isConnected, editor.value, editor.matches(".rs-outdated *")]).toEqual([true, "<p>mine</p>", true]);
    brenna.sheet.changeTab("play", "primary");
    await expect.poll(() => brenna.system.biography).toBe("<p>mine</p>");
  });

  it("does not undo another user's change if nothing was typed", async () => {
    await edit();
    await brenna.update({ "system.biography": "<p>theirs</p>" });
    await brenna.sheet.close();
    expect(brenna.system.biography).toBe("<p>theirs</p>");
  });

  it("saves what was typed in source mode, which its own value lacks", async () => {
    (await edit()).append(Object.assign(document.createElement("code-mirror"), { value: "<p>source</p>" }));
    await brenna.sheet.close();
    expect(brenna.system.biography).toBe("<p>source</p>");
  });
});

describe("an item's sheet", () => {
  it("has an input for every labelled field of a schema, and refuses by the schema's range", async () => {
    const item = await create({ name: "Hide", type: "armor" });
    const sheet = await open(item);
    const names = () => [...sheet.querySelectorAll(".rs-fields [name]")].map(({ name }) => name.slice(7));
    expect(names()).toEqual(expect.arrayContaining(["bulk", "quantity", "price", "kind", "rating", "wards"]));
    expect(names()).not.toContain("starter");
    item.system.schema.fields.starter.label = "Starter";
    await open(item);
    expect(names()).toContain("starter");
    type(sheet, "system.identifier", "hide");
    type(sheet, "system.kind", "heavy");
    type(sheet, "system.rating", "100000");
    await expect.poll(notice).toBe("Rating must be a whole number from 0 to 99999.");
    await settle();
    expect(item.system).toMatchObject({ identifier: "hide", kind: "heavy", rating: 1 });
  });

  it("refuses dice that are none, under the field's label", async () => {
    const sword = brenna.items.getName("Longsword");
    type(await open(sword), "system.damage", "lots");
    await expect.poll(notice).toContain("Damage");
    expect(sword.system.damage).toBe("1d10");
  });
});

it("the effect editor sets a free key, a priority, a condition and a time, and its row can be dragged", async () => {
  const [effect] = await brenna.items.getName("Longsword").createEmbeddedDocuments("ActiveEffect", [{ name: "Hex" }]);
  const sheet = await open(effect);
  click(sheet.querySelector("[data-action=addChange]"));
  for (const [name, text] of Object.entries({
    "change.0.key": "",
    "change.0.path": "flags.world.hexed",
    "change.0.type": "override",
    "change.0.value": "yes",
    "change.0.priority": "7",
    "lasts.count": "90",
    "lasts.units": "seconds",
    tint: "#ff0000",
  })) {
    await settle();
    type(await open(effect), name, text);
  }
  sheet.querySelector('[name="status.prone"]').click();
  await settle();
  expect([brenna.flags.world.hexed, brenna.statuses.has("prone"), effect._source.tint]).toEqual([
    "yes",
    true,
    "#ff0000",
  ]);
  const { changes, system, duration } = effect._source;
  expect((generation < 14 ? changes : system.changes)[0].priority).toBe(7);
  expect(duration).toMatchObject(generation < 14 ? { seconds: 90, rounds: null } : { value: 90, units: "seconds" });

  const dataTransfer = new DataTransfer();
  const row = (await open(brenna, "effects")).querySelector(`[data-effect-id="${effect.id}"]`);
  row.dispatchEvent(Object.assign(new Event("dragstart", { bubbles: true }), { dataTransfer }));
  expect(JSON.parse(dataTransfer.getData("text/plain"))).toEqual({ type: "ActiveEffect", uuid: effect.uuid });
});

describe("a dialog", () => {
  const startStrike = async () => click((await open(brenna)).querySelector(".rs-weapon-section .rs-entry"));
  const target = (...indices) =>
    indices.forEach((at, order) => tokens[at].object.setTarget(true, { releaseOthers: order === 0 }));

  it("names a Strike's target, and follows it", async () => {
    await tokens[3].update({ name: "Snik" });
    target(2);
    await startStrike();
    await expect.poll(() => prompt()?.textContent).toContain("Target: Goblin");
    target(2, 3);
    await expect.poll(() => prompt().textContent).toContain("Each attacker strikes one target");
    target(3);
    await expect.poll(() => prompt().textContent).toContain("Target: Snik");
    await answer();
    await settle();
    const stored = JSON.stringify(lastMessage().system);
    expect([stored.includes(twin.uuid), stored.includes(goblin.uuid)]).toEqual([true, false]);
  });

  it("does not open for too many targets", async () => {
    target(2, 3);
    await startStrike();
    await expect.poll(notice).toContain("Each attacker strikes one target");
    expect(prompt()).toBeNull();
  });

  it("follows its actor's state", async () => {
    click((await open(brenna)).querySelector("[data-skill=athletics] [data-action=testSkill]"));
    const shown = () => Number(prompt()?.querySelector(".rs-target-number").textContent);
    await expect.poll(shown).toBeGreaterThan(0);
    const before = shown();
    await brenna.toggleStatusEffect("wounded", { active: true });
    await expect.poll(shown).toBe(before - 4);
  });

  it("tells two Sacks apart", async () => {
    for (const name of ["Sack", "Sack", "Sack"]) await create({ name, type: "container" });
    await create({ name: "Flint", type: "gear", system: { container: brenna.items.getName("Sack").id } });
    const { askToPack } = await import("../../src/apps/sheets/inventory/ask-stack.ts");
    void askToPack(await create({ name: "Wick", type: "gear" }));
    const sacks = () => [...(prompt()?.querySelectorAll("option") ?? [])].map(({ textContent }) => textContent);
    await expect.poll(sacks).toEqual(expect.arrayContaining(["Sack (Flint)", "Sack 1", "Sack 2"]));
    await answer("cancel");
  });
});

describe("a row", () => {
  it("explains itself, opens in place and goes to chat, without its secrets", async () => {
    const description = `<p>Hard to fell.</p><section class="secret"><p>Cursed</p></section><p>[[/test athletics]]{Climb}</p>`;
    const { id } = await create({ name: "<b>Oak</b>", type: "perk", system: { description } });
    const row = (await open(brenna, "features")).querySelector(`[data-item-id="${id}"]`);
    expect(row.querySelector(".rs-entry").dataset.tooltipText).toBe("Hard to fell. Climb");
    click(row.querySelector(".rs-entry"));
    await expect.poll(() => row.querySelector(".rs-details")?.textContent).toContain("Hard to fell.");
    expect(brenna.items.get(id).sheet.rendered).toBe(false);
    click(row.querySelector("[data-action=sendToChat]"));
    await expect.poll(() => lastMessage()?.content).toContain("<h3>&lt;b&gt;Oak&lt;/b&gt;</h3>");
    expect([/Hard to fell/.test(lastMessage().content), /Cursed/.test(lastMessage().content)]).toEqual([true, false]);
    click(row.querySelector("[data-action=openItem]"));
    await expect.poll(() => brenna.items.get(id).sheet.rendered).toBe(true);
  });

  it.each([
    ["play", "athletics", "Tested with Strength or Endurance."],
    ["effects", "condition.wounded", "All tests: −4"],
  ])("on %s for %s does too", async (tab, key, text) => {
    const row = (await open(brenna, tab)).querySelector(`[data-key="${key}"]`);
    click(row.querySelector(".rs-about"));
    await expect.poll(() => row.textContent).toContain(text);
    click(row.querySelector("[data-action=sendToChat]"));
    await expect.poll(() => lastMessage()?.content).toContain(text);
  });
});

it("a new character has a portrait, and keeps the kit that was chosen", async () => {
  const pip = await Actor.implementation.create({ name: "Pip", type: "character" });
  expect(pip.img).toMatch(/^systems\/realmspire\/icons\//);
  const kit = (await open(pip)).querySelectorAll("[data-action=chooseKit]")[1];
  click(kit);
  await settle();
  await pip.sheet.close();
  const { element } = await new pip.sheet.constructor({ document: pip }).render(true);
  expect(element.querySelector("[data-action=chooseKit][aria-pressed=true]").dataset.kit).toBe(kit.dataset.kit);
});

it("the ledger does not show a deleted skill's key", async () => {
  await brenna.update({ "system.skills.sailing": { label: "Sailing", attributes: ["agility"], rank: 1 } });
  await game.realmspire.buy(brenna, { kind: "skill", key: "sailing", free: true });
  const { removeSkill } = await import("../../src/play/character/skills.ts");
  await removeSkill(brenna, "sailing");
  expect((await open(brenna, "advancement")).querySelector(".rs-ledger").textContent).toContain("A deleted skill II");
});

it("Export includes a house rule that is still being saved", async () => {
  const { changeRules } = await import("../../src/tools/house-rules/edit.ts");
  const { exportFile } = await import("../../src/tools/house-rules/window-clicks.ts");
  const saved = vi.spyOn(foundry.utils, "saveDataToFile").mockImplementation(() => {});
  await Promise.all([changeRules("realmspire", { "pools/health/formula": "7 * END" }), exportFile()]);
  expect(saved.mock.calls[0][0]).toContain("7 * END");
});

it("a house rule that fails to save is marked, and Enter tries again", async () => {
  const { openHouseRules } = await import("../../src/tools/house-rules/house-rules-window.ts");
  await openHouseRules();
  const rule = document.querySelector<any>('[data-path="pools/health/formula"]');
  const veto = Hooks.on("realmspire.preChangeHouseRules", () => false);
  const input = type(rule, rule.querySelector("input").name, "7 * END");
  await expect.poll(() => rule.textContent).toContain("Not saved. Press Enter to try again.");
  Hooks.off("realmspire.preChangeHouseRules", veto);
  input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  await expect.poll(() => brenna.system.pools.health.max).toBe(42);
  await expect.poll(() => rule.textContent).not.toContain("Not saved");
});
