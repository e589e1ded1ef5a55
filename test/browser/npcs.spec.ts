import { entry, expect, lastMessage, openSheet, openTab, readWrites, reload, settle, test } from "./fixtures.ts";

const ORK = `Ork Raider
STR 14, END 12, AGI 9, PER 8, INT 6, WLP 9, CHA 5, LCK 4
Skills: Fighting Style II, Athletics I, Intimidation I
Gear: Longsword, 3 x Torch`;

const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

test("a new GM is greeted once, and has an NPC in three clicks", async ({ join }) => {
  const gm = await join("gm", { world: "new" });
  await button(lastMessage(gm), /^Quick NPC/).click();
  await button(gm.locator(".rs-quick-npc"), "III").click();
  await button(gm, /^Brute/).click();

  const sheet = gm.locator(".rs-npc");
  const health = sheet.getByRole("textbox", { name: "Health" }).first();
  await expect(sheet).toContainText("Power Rank III");
  await expect(health).toHaveValue("35");
  await button(sheet, "Elite").click();
  await expect(health).toHaveValue("40");
  await expect(button(sheet, /^Strength/)).toHaveAttribute("data-tooltip-text", /Strength 15\nElite: \+2/);
  await button(sheet, "Elite").click();

  await button(sheet, "Edit").click();
  const fixed = sheet.locator('[name="system.overrides.health"]');
  for (const [typed, shown] of [
    ["99", "99"],
    ["", "35"],
  ]) {
    await fixed.fill(typed);
    await fixed.press("Enter");
    await expect(health).toHaveValue(shown);
  }
  await button(sheet, "Edit").click();
  await expect(button(sheet, /^Stealth/)).toBeHidden();
  await button(sheet, /^Athletics/).click({ modifiers: ["Shift"] });
  await expect(lastMessage(gm)).toContainText("Athletics");
  await button(sheet, /^March/).click({ modifiers: ["Shift"] });
  await expect(sheet.getByRole("textbox", { name: "Stamina" })).toHaveValue("6");

  await reload(gm);
  await expect(gm.locator(".rs-welcome")).toHaveCount(1);
  await button(gm.locator(".rs-welcome"), /^Ready characters/).click();
  await expect(entry(gm.locator(".compendium-directory"), "Hedda Stonewall")).toBeVisible();
  await button(gm.locator(".rs-welcome"), /^Guide/).click();
  await expect(gm.locator(".journal-entry a.rs-inline").first()).toBeVisible();
  await expect(gm.locator(".journal-entry .rs-broken")).toHaveCount(0);
});

test("pasted NPCs are previewed, created in one write and copied out", async ({ join, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const gm = await join();
  await button(await openTab(gm, "Actors"), "Paste NPCs").click();
  const window = gm.locator(".rs-import");
  await window.getByRole("textbox").fill("x".repeat(1_000_001));
  await expect(window.getByRole("alert")).toContainText("limit of 1 MB");
  await window
    .getByRole("textbox")
    .fill(`${ORK}\nNotes: A spy\nPublic notes: Tall\n\nImp\nSTR 3, END 4, AGI 15\nGear: <b>Fork</b>`);
  await expect(window.getByRole("article", { name: "Ork Raider" })).toContainText(/3 x Torch\s+Torch ×3/);
  await expect(window).toContainText("No score for Perception");
  await expect(window).toContainText("Imp: “<b>Fork</b>” matches no item");
  await button(window, "Show line 10").click();
  expect(
    await window
      .getByRole("textbox")
      .evaluate(({ value, selectionStart, selectionEnd }) => value.slice(selectionStart, selectionEnd)),
  ).toBe("Gear: <b>Fork</b>");
  const menu = window.getByRole("combobox", { name: "Line 10" });
  await menu.selectOption("A new NPC starts here");
  await expect(window.getByRole("article", { name: "Unnamed NPC" })).toBeVisible();
  await menu.selectOption("Leave out");
  await expect(window.getByRole("status")).toHaveText("1 thing to check.");
  await button(window, "Create 2 NPCs").dblclick();
  await expect(window).toBeHidden();
  expect((await readWrites(gm)).map(({ data }) => data.length)).toEqual([2]);

  const sheet = await openSheet(gm, "Ork Raider");
  await button(sheet, "Copy as text").click();
  await button(gm.locator(".rs-copy"), "Copy").click();
  await expect.poll(() => gm.evaluate(() => navigator.clipboard.readText())).toContain("Gear: Longsword, 3 x Torch");

  await gm.evaluate(() => game.actors.getName("Ork Raider").update({ ownership: { default: 1 } }));
  const player = await join("player1");
  await expect(button(await openTab(player, "Actors"), "Paste NPCs")).toHaveCount(0);
  const outline = await openSheet(player, "Ork Raider");
  await expect(outline.locator(".window-content")).toHaveText("Ork Raider Public notes Tall");
});

test("a GM awards XP, and a player spends it and thinks again", async ({ join }) => {
  const [gm, player] = [await join(), await join("player1")];
  const [gmSheet, sheet] = [await openSheet(gm, "Brenna Ashdown"), await openSheet(player, "Brenna Ashdown")];
  await button(gmSheet, "Advancement").click();
  await button(gmSheet, "Award XP").click();
  await gm.locator(".rs-prompt").getByRole("textbox", { name: "XP" }).fill("1200");
  await gm.keyboard.press("Enter");

  await button(sheet, "Advancement").click();
  const left = sheet.locator(".rs-xp-left dd");
  await expect(left).toHaveText("1200");
  await expect(button(sheet, "Award XP")).toHaveCount(0);
  await button(sheet, "Find and buy a perk").click();
  await button(player.locator(".rs-finder"), "Buy Pack Mule: 100 XP").dblclick();
  await settle(player);
  await player.keyboard.press("Escape");
  await expect(left).toHaveText("1100");
  await button(sheet, "Buy Agility 11: 1000 XP").click();
  await expect(sheet.locator(".rs-header")).toContainText("Power Rank II");
  await button(sheet, "Refund Agility 11").click();
  await expect(left).toHaveText("1100");

  await button(gmSheet, "Give freely").click();
  await button(gmSheet, "Buy Athletics III: Free").click();
  await expect(sheet.locator(".rs-ledger li").first()).toHaveText("Athletics III Free");

  const strength = button(gmSheet, /^Strength/).locator("b");
  const items = await openTab(gm, "Items");
  for (const [name, offset, shown] of [
    ["Ork", 2, "16"],
    ["Elf", -1, "13"],
  ] as const) {
    await gm.evaluate((data) => Item.create(data), {
      name,
      type: "ancestry",
      system: { offsets: { strength: offset } },
    });
    await entry(items, name).dragTo(gmSheet.locator(".rs-states"));
    if (name === "Elf") await button(gm.locator(".rs-prompt"), "Replace ancestry").click();
    await expect(strength).toHaveText(shown);
  }
  await button(gmSheet, "Spells & Perks").click();
  await button(gmSheet, "Delete Elf").click({ modifiers: ["Shift"] });
  await expect(strength).toHaveText("14");
});

test("a perk that is added on a sheet is named by typing", async ({ join }) => {
  const gm = await join("gm");
  const sheet = await openSheet(gm, "Goblin");
  await sheet.getByRole("button", { name: "Spells & Perks" }).click();
  await sheet.getByRole("button", { name: "Add to Perks" }).click();
  await button(gm.locator(".rs-finder"), "New Perk").click();
  await expect(gm.locator(".rs-name input:focus")).toHaveValue("Perk");
  await gm.keyboard.type("Thick Hide\n");
  await expect(sheet).toContainText("Thick Hide");
});
