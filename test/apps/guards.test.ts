import { beforeEach, describe, expect, it } from "vitest";
import { pool } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { answer, click, notice, open, prompt, type } from "../support/sheets.ts";

let brenna, settle;
beforeEach(async () => {
  ({ brenna, settle } = await startParty());
});

describe("a control", () => {
  it("is busy until its action ends, through a redraw, and acts once", async () => {
    const sheet = await open(brenna);
    const skill = () => sheet.querySelector("[data-skill=athletics] [data-action=testSkill]");
    click(skill());
    await expect.poll(prompt).toBeTruthy();
    await brenna.update({ "system.skills.athletics.rank": 4 });
    await expect.poll(() => skill().textContent).toContain("IV");
    click(skill());
    await settle();
    expect([...sheet.querySelectorAll("[aria-busy=true]")]).toEqual([skill()]);
    expect(document.querySelectorAll(".rs-prompt")).toHaveLength(1);
    await answer();
    await expect.poll(() => skill().getAttribute("aria-busy")).toBeNull();
    expect(game.messages.filter(({ type }) => type === "test")).toHaveLength(1);
  });

  it("stays busy when Foundry replaces it", async () => {
    const { handleClick } = await import("../../src/apps/base/clicks.ts");
    const log = document.body.appendChild(document.createElement("ol"));
    const draw = () => {
      log.innerHTML = `<li data-message-id="a"><button data-action="x"></button><button data-action="y"></button></li>`;
      return log.querySelector("button")!;
    };
    const ends: (() => void)[] = [];
    const slow = () => new Promise<void>((end) => ends.push(end));
    const first = handleClick(slow, null, draw(), new MouseEvent("click"));
    const redrawn = draw();
    await handleClick(slow, null, redrawn, new MouseEvent("click"));
    await expect.poll(() => [...log.querySelectorAll("[aria-busy]")]).toEqual([redrawn]);
    expect(ends).toHaveLength(1);
    ends[0]!();
    await first;
    expect(log.querySelector("[aria-busy]")).toBeNull();
  });

  it("counts every click if it is a stepper", async () => {
    const minus = (await open(brenna)).querySelector("[data-pool=health] [data-step='-1']");
    for (const detail of [1, 2, 3]) click(minus, { detail });
    await expect.poll(() => pool(brenna, "health")).toBe(27);
  });

  it("on the hotbar acts once for a double click, and once while it is under way", async () => {
    const run = (detail) =>
      game.realmspire.runShortcut({ actor: brenna.uuid, skill: "athletics" }, { shiftKey: true, detail });
    await Promise.all([run(1), run(1)]);
    await run(2);
    expect(game.messages.filter(({ type }) => type === "test")).toHaveLength(1);
  });
});

describe("a second ancestry", () => {
  const ancestries = () => brenna.items.filter(({ type }) => type === "ancestry").map(({ name }) => name);
  const ways = {
    async "a blank one"() {
      await game.realmspire.openFinder({ actor: brenna, type: "ancestry" });
      click(document.querySelector(".rs-finder [data-action=createItem]"));
    },
    async "the finder"() {
      if (!game.items.getName("Ancestry")) await Item.implementation.create({ name: "Ancestry", type: "ancestry" });
      await game.realmspire.openFinder({ actor: brenna, type: "ancestry" });
      click(document.querySelector('.rs-finder [aria-label="Add: Ancestry"]'));
    },
    async "a drop"() {
      const item = await Item.implementation.create({ name: "Ancestry", type: "ancestry" });
      const target = await open(brenna);
      void brenna.sheet._onDropItem({ target }, item);
    },
  };

  it.each(Object.keys(ways))("by %s is asked about first", async (way) => {
    await brenna.createEmbeddedDocuments("Item", [{ name: "Marsh Folk", type: "ancestry" }]);
    await settle();
    await ways[way]();
    await expect.poll(() => prompt()?.textContent).toContain("deletes Marsh Folk");
    await answer("cancel");
    await settle();
    expect(ancestries()).toEqual(["Marsh Folk"]);
    await ways[way]();
    await answer();
    await expect.poll(ancestries).toEqual(["Ancestry"]);
  });
});

it.each([
  ["Wick", "quantity", "50", 2],
  ["Wick", "quantity", "+50", 2],
  ["Wick", "bulk", "3", 0.25],
  ["Purse", "capacity", "0.25", 1],
])("a typed figure cannot overfill a container: %s's %s as %s", async (name, field, text, kept) => {
  const create = async (data) => (await brenna.createEmbeddedDocuments("Item", [data]))[0];
  const purse = await create({ name: "Purse", type: "container", system: { capacity: 1 } });
  await create({ name: "Wick", type: "gear", system: { quantity: 2, bulk: 0.25, container: purse.id } });
  const item = brenna.items.getName(name);
  const input = type(await open(item), `system.${field}`, text);
  await expect.poll(notice).toContain("Purse holds at most");
  expect([item.system[field], input.value]).toEqual([kept, `${kept}`]);
  type(await open(item), `system.${field}`, field === "quantity" ? "4" : "0.5");
  await expect.poll(() => item.system[field]).toBe(field === "quantity" ? 4 : 0.5);
});
