import {
  entry,
  expect,
  lastMessage,
  loadDice,
  openPack,
  openSheet,
  openTab,
  readNotices,
  reload,
  selectToken,
  settle,
  test,
  token,
} from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";

const button = (within, name) => within.getByRole("button", { name: new RegExp(`^\\W*${name}`) });
const stored = async (page, path) => {
  await settle(page);
  return page.evaluate(
    ([name, at]) => foundry.utils.getProperty(game.actors.getName(name).toObject(), at),
    [BRENNA, path],
  );
};
const enter = async (field, text) => {
  await field.fill(text);
  await field.press("Enter");
};

test("make a character, drop gear on it, roll a test and spend Luck", async ({ join }) => {
  const page = await join("gm", { world: "empty" });
  await (await openTab(page, "Actors")).getByRole("button", { name: "Create Actor" }).click();
  await enter(page.getByLabel("Name"), "Ada");
  const sheet = page.locator(".rs-character");

  await sheet.getByRole("button", { name: "Raise Endurance" }).dblclick();
  await expect(sheet.getByText("2 over 80")).toBeVisible();
  await expect(sheet.getByLabel("Health", { exact: true })).toHaveValue("30");
  await enter(sheet.getByLabel("Charisma", { exact: true }), "8");
  await expect(sheet.getByText("All 80 used")).toBeVisible();
  await button(sheet, "Athletics").click();
  await expect(sheet.getByText("4 of 5 left")).toBeVisible();
  await button(sheet, "Hunter").click();
  await button(sheet, "Finish").dblclick();

  await sheet.getByText("/ 30").hover();
  await expect(page.getByRole("tooltip")).toHaveText("Health 30 = 5 × END 6");
  await button(sheet, "Inventory").click();
  await expect(sheet.getByLabel("Galleons", { exact: true })).toHaveValue("50");
  await expect(sheet.locator("[data-item-id]", { hasText: "Shortbow" })).toHaveCount(1);

  const load = () => page.evaluate(() => game.actors.getName("Ada").system.load.bulk);
  const before = await load();
  const pack = await openPack(page, "Equipment");
  await entry(pack, "Longsword").dragTo(sheet.locator(".rs-header"));
  await page.getByRole("button", { name: "Buy", exact: true }).click();
  await expect.poll(load).toBeCloseTo(before + 2);
  await expect(sheet.locator("[data-item-id]", { hasText: "Longsword" })).toBeVisible();
  await pack.getByRole("button", { name: "Close Window" }).click();

  await openTab(page, "Chat");
  await button(sheet, "Play").click();
  await button(sheet, "Athletics").click();
  const dialog = page.locator(".rs-test-dialog");
  await expect(dialog.getByLabel("Attribute")).toHaveValue("endurance");
  await expect(dialog.locator("dd")).toHaveText(["14", "70%"]);
  await dialog.getByRole("button", { name: "−5" }).click();
  await expect(dialog.locator("dd")).toHaveText(["9", "45%"]);
  await loadDice(page, 17, 6);
  await page.keyboard.press("Enter");

  const card = lastMessage(page);
  await expect(card.locator(".rs-verdict")).toHaveText("Failure");
  await expect(card.locator(".rs-card-buttons [data-action=spend]")).toHaveText([/Reroll/]);
  await button(card, "Reroll").click();
  await expect(card.locator(".rs-verdict")).toHaveText("Success 6 Successes");
  await button(card, "Lucky Success").dblclick({ delay: 80 });
  await settle(page);
  await expect(card.locator(".rs-verdict")).toHaveText("Success 8 Successes");
  await expect(sheet.getByLabel("Luck Points", { exact: true })).toHaveValue("3");
  await expect(page.locator("#chat .rs-result")).toHaveCount(1);
});

test("the dialog's odds follow each choice, and a bad entry holds the roll back", async ({ join }) => {
  const page = await join("player1");
  await page.evaluate((name) => game.actors.getName(name).toggleStatusEffect("wounded"), BRENNA);
  await button(await openSheet(page, BRENNA), "Athletics").click();
  const dialog = page.locator(".rs-test-dialog");
  const odds = dialog.locator("dd");
  await expect(odds).toHaveText(["14", "70%"]);
  await dialog.getByRole("textbox", { name: "Difficulty" }).fill("-2");
  await expect(dialog.locator(".rs-outweighed")).toContainText("Difficulty");
  await dialog.getByLabel("Limiting skill").selectOption("Survival");
  await dialog.getByLabel("Physical Exertion").check();
  await expect(odds).toHaveText(["17", "85%"]);
  await dialog.getByLabel("Boon or bane").selectOption("Bane");
  await dialog.getByLabel("Successes required").fill("10");
  await expect(odds).toHaveText(["17", "20.25%"]);

  await enter(dialog.getByLabel("Successes required"), "lots");
  await expect(dialog.getByRole("alert")).toHaveText("Successes required must be a whole number from 0 to 999.");
  await expect(odds).toHaveText(["17", "20.25%"]);
  await loadDice(page, 12, 9);
  await enter(dialog.getByLabel("Successes required"), "10");
  await expect(lastMessage(page).locator(".rs-verdict")).toHaveText("Too few Successes 9 of 10 Successes");
  expect(await stored(page, "system.pools.stamina.value")).toBe(5);
});

test("after a reload, only the owner and the GM can reroll, and it keeps the roll's terms (faults 15, 16)", async ({
  join,
}) => {
  const [gm, player, other] = [await join("gm"), await join("player1"), await join("player2")];
  await player.evaluate((name) => game.actors.getName(name).toggleStatusEffect("wounded"), BRENNA);
  await button(await openSheet(player, BRENNA), "Survival").click();
  await player.getByRole("checkbox", { name: "Wounded" }).uncheck();
  await loadDice(player, 18);
  await button(player, "Roll$").click();
  await expect(lastMessage(other)).toContainText("Failure");
  await gm.evaluate((name) => game.actors.getName(name).update({ "system.attributes.perception.score": 2 }), BRENNA);

  await reload(player);
  expect(await player.evaluate(() => game.messages.contents.at(-1).rolls[0].constructor.name)).toBe("RollUnderRoll");
  await expect(button(lastMessage(gm), "Reroll")).toBeVisible();
  await expect(lastMessage(other).locator(".rs-card button")).toHaveCount(0);
  await loadDice(gm, 11);
  await button(lastMessage(player), "Reroll").dblclick();
  await expect(lastMessage(other).locator(".rs-result")).toHaveText(/11\s+vs TN 11\s+Success/);
  await expect(lastMessage(other)).not.toContainText("Wounded");
  expect(await stored(player, "system.pools.luck.value")).toBe(3);
});

test("Burn Luck appears when the points run out, and asks first", async ({ join }) => {
  const page = await join("player1");
  const sheet = await openSheet(page, BRENNA);
  await loadDice(page, 19, 2);
  await button(sheet, "Nature").click({ modifiers: ["Shift"] });
  await expect(button(lastMessage(page), "Reroll")).toBeVisible();
  await enter(sheet.getByLabel("Luck Points", { exact: true }), "0");
  const prompt = page.locator(".rs-prompt");
  await button(lastMessage(page), "Burn Luck").click();
  await expect(prompt).toContainText("falls from 8 to 7");
  await button(prompt, "Cancel").click();
  await expect(prompt).toHaveCount(0);
  expect(await stored(page, "system.attributes.luck.score")).toBe(8);
  await button(lastMessage(page), "Burn Luck").click();
  await button(prompt, "Burn Luck").click();
  await expect(lastMessage(page)).toContainText("1 Luck burned");
  expect(await stored(page, "system.attributes.luck.score")).toBe(7);
});

test("a hidden roll shows others nothing, nor does its reroll (faults 8, 10)", async ({ join }) => {
  const pages = { gm: await join("gm"), author: await join("player1"), other: await join("player2") };
  const sheet = await openSheet(pages.author, BRENNA);
  const expectSeenBy = async (viewers) => {
    await settle(pages.gm);
    for (const [who, page] of Object.entries(pages)) {
      if (viewers.includes(who)) await expect(lastMessage(page).locator(".rs-verdict")).toBeVisible();
      else expect(await lastMessage(page).innerHTML(), who).not.toMatch(/rs-|Fail|Success|TN|Nature|>\s*(19|2)\s*</);
    }
  };
  for (const [mode, viewers] of [
    ["self", ["author"]],
    ["gm", ["author", "gm"]],
    ["blind", ["gm"]],
  ]) {
    await button(sheet, "Nature").click();
    await pages.author.getByLabel("Visibility").selectOption(mode);
    await loadDice(pages.author, 19);
    await button(pages.author, "Roll$").click();
    await expectSeenBy(viewers);
  }
  await loadDice(pages.gm, 2);
  await button(lastMessage(pages.gm), "Reroll").click();
  await expect(lastMessage(pages.gm)).toContainText("2 Successes");
  await expectSeenBy(["gm"]);
});

test("spends and rests from the sheet each leave a short card", async ({ join }) => {
  const page = await join("player1");
  const sheet = await openSheet(page, BRENNA);
  const prompt = page.locator(".rs-prompt");
  const expectCard = (text) => expect(lastMessage(page).locator(".rs-card")).toHaveText(text);

  await sheet.getByRole("button", { name: "Lower Action Points" }).click();
  await button(sheet, "Action Surge").click();
  await expectCard(/Action Surge.*Stamina −1\s*Action Points \+1/s);
  await enter(sheet.getByLabel("Stamina", { exact: true }), "1");
  await button(sheet, "March").click();
  await enter(prompt.getByLabel("Stamina"), "3");
  await expectCard(/March.*Stamina −3/s);
  await expect(sheet.locator(".rs-fatigue-step.rs-reached")).toHaveText(["−2", "−4"]);
  await button(sheet, "Well Actually").click();
  await enter(prompt.getByLabel("Note"), "<b>I packed rope</b>");
  await expectCard(/<b>I packed rope<\/b>.*Luck Points −1/s);
  await button(sheet, "Short Rest").click();
  await expectCard(/Short Rest.*Stamina \+1/s);
  await button(sheet, "Long Rest").click();
  await expectCard(/Long Rest.*Stamina \+6/s);
  await button(sheet, "New Game Session").click();
  await expectCard(/New Game Session.*Luck Points \+1/s);
});

test("bad input keeps the old value, says why and blocks nothing else", async ({ join }) => {
  const page = await join("player1");
  const sheet = await openSheet(page, BRENNA);
  await button(sheet, "Edit").click();
  for (const [label, old, range] of [
    ["Health", "30", "0 to 30"],
    ["Strength", "14", "1 to 999"],
  ]) {
    const field = sheet.getByLabel(label, { exact: true });
    for (const bad of ["", "lots", "=-3", "1.5", "99999999999"]) {
      await enter(field, bad);
      await expect(field).toHaveValue(old);
      const reason = bad ? `${label} must be a whole number from ${range}.` : `${label} cannot be blank.`;
      expect((await readNotices(page)).at(-1).message).toBe(reason);
    }
  }
  await enter(sheet.getByLabel("Name", { exact: true }), " ");
  await expect(sheet.getByLabel("Name", { exact: true })).toHaveValue(BRENNA);
  await enter(sheet.getByLabel("Health", { exact: true }), " １２ ");
  expect(await stored(page, "system.pools.health.value")).toBe(12);
});

test("an effect made in the editor never leaks into the stored score (fault 13)", async ({ join }) => {
  const page = await join("player1");
  const sheet = await openSheet(page, BRENNA);
  await button(sheet, "Effects").click();
  await button(sheet, "Add effect").click();
  const editor = page.locator(".rs-effect");
  await button(editor, "Add change").click();
  await editor.getByLabel("What it changes").selectOption("Agility score");
  await expect(sheet.locator("[data-attribute=agility] b")).toHaveText("11");
  await editor.getByRole("button", { name: "Close Window" }).click();

  await button(sheet, "Edit").click();
  await expect(sheet.getByLabel("Agility", { exact: true })).toHaveValue("10");
  for (const name of ["A", "B", BRENNA]) await enter(sheet.getByLabel("Name", { exact: true }), name);
  await settle(page);
  await page.evaluate((name) => game.actors.getName(name).sheet.submit(), BRENNA);
  expect(await stored(page, "system.attributes.agility.score")).toBe(10);
  await button(sheet, "Edit").click();
  await expect(sheet.locator("[data-attribute=agility] b")).toHaveText("11");
  await button(sheet, "Effects").click();
  await sheet.getByRole("button", { name: "Delete New effect" }).click({ modifiers: ["Shift"] });
  await expect(sheet.locator("[data-attribute=agility] b")).toHaveText("10");
});

test("a custom skill is added, rolled and removed", async ({ join }) => {
  const page = await join("player1");
  const sheet = await openSheet(page, BRENNA);
  const prompt = page.locator(".rs-prompt");
  await button(sheet, "Edit").click();
  await button(sheet, "Add skill").click();
  await enter(prompt.getByLabel("Skill name"), "Boat Handling");
  await expect(prompt.getByRole("alert")).toContainText("at least one");
  await prompt.getByLabel("Endurance").check();
  await button(prompt, "Add skill").click();
  await sheet.getByLabel("Boat Handling rank").selectOption("III");
  await button(sheet, "Edit").click();
  await button(sheet, "Boat Handling").click({ modifiers: ["Shift"] });
  await expect(lastMessage(page)).toContainText(/Boat Handling.*vs TN 18/s);
  await button(sheet, "Edit").click();
  await button(sheet, "Delete Boat Handling").click();
  await button(prompt, "Delete").click();
  await expect.poll(() => stored(page, "system.skills.boatHandling")).toBeUndefined();
});

test("typing, focus and an open editor survive another user's change and a closed sheet", async ({ join }) => {
  const [gm, page] = [await join("gm"), await join("player1")];
  const sheet = await openSheet(page, BRENNA);
  const mana = sheet.getByLabel("Mana", { exact: true });
  await mana.fill("1");
  await gm.evaluate((name) => game.realmspire.damage(game.actors.getName(name), 2, { ignoreArmor: true }), BRENNA);
  await expect(sheet.getByLabel("Health", { exact: true })).toHaveValue("28");
  await page.keyboard.type("7\n");
  expect(await stored(page, "system.pools.mana.value")).toBe(17);

  await button(sheet, "Biography").click();
  await sheet.locator("prose-mirror").first().getByRole("button", { name: "Edit" }).click();
  await sheet.getByRole("textbox", { name: "Editor" }).fill("A smith");
  await gm.evaluate((name) => game.actors.getName(name).update({ "system.origin.languages": "Common" }), BRENNA);
  await expect(sheet.getByLabel("Languages")).toHaveValue("Common");
  await sheet.getByRole("button", { name: "Close Window" }).click();
  await expect.poll(() => stored(page, "system.biography")).toContain("A smith");
});

test("an observer can look but not touch, until made an owner", async ({ join }) => {
  const [gm, page] = [await join("gm"), await join("player2")];
  const grant = (level) =>
    gm.evaluate(([name, to]) => game.actors.getName(name).update({ "ownership.default": to }), [BRENNA, level]);
  await grant(2);
  const sheet = await openSheet(page, BRENNA);
  await expect(button(sheet, "Athletics")).toBeDisabled();
  await button(sheet, "Inventory").click();
  await expect(sheet.getByText("Longsword")).toBeVisible();
  await grant(3);
  await expect(sheet.getByLabel("Health", { exact: true })).toBeEnabled();
});

test("a sidebar item is edited, given a picture and dragged onto a sheet", async ({ join }) => {
  const page = await join("gm");
  const item = await openSheet(page, "Mace", "Items");
  await enter(item.getByLabel("Damage", { exact: true }), "2D4+1");
  await expect(item.getByLabel("Damage", { exact: true })).toHaveValue("2d4 + 1");
  await enter(item.getByLabel("Damage", { exact: true }), "a lot");
  await expect(item.getByLabel("Damage", { exact: true })).toHaveValue("2d4 + 1");
  await enter(item.getByLabel("Bulk", { exact: true }), "1,5");
  await item.getByRole("button", { name: "Change picture" }).click();
  await page.getByLabel("Path").fill("icons/svg/sword.svg");
  await button(page, "Select File").click();
  await expect(item.locator(".rs-picture img")).toHaveAttribute("src", "icons/svg/sword.svg");
  await item.getByRole("button", { name: "Close Window" }).click();

  const sheet = await openSheet(page, BRENNA);
  await entry(await openTab(page, "Items"), "Mace").dragTo(sheet.locator(".rs-header"));
  await expect(button(sheet, "Mace")).toContainText("2d4 + 1");
  expect((await stored(page, "items")).find(({ name }) => name === "Mace").system.bulk).toBe(1.5);
});

test("the token HUD edits Health and Mana, and the tracker rolls initiative", async ({ join }) => {
  const page = await join("gm");
  await token(page, BRENNA).getByRole("button", { name: "Token HUD" }).click();
  await enter(page.getByRole("textbox", { name: "pools.health" }), "-4");
  await expect.poll(() => stored(page, "system.pools.health.value")).toBe(26);
  await enter(page.getByRole("textbox", { name: "pools.mana" }), "7");
  expect(await stored(page, "system.pools.mana.value")).toBe(7);

  await selectToken(page, BRENNA);
  const tracker = await openTab(page, "Combat");
  await button(tracker, "Add selected tokens").click();
  await loadDice(page, 5);
  await button(tracker, "Roll initiative").click();
  await expect(tracker.locator(".token-initiative")).toHaveText("13");
});
