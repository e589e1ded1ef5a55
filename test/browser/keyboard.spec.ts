import { expect, lastMessage, loadDice, openSheet, reload, settle, targetToken, test } from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";

const focus = (page) => page.locator(":focus");
const button = (within, name) => within.getByRole("button", { name: new RegExp(`^${name}`) }).first();
const spoken = (page) => page.locator("#realmspire-results[aria-live=polite]");

/** Presses one key until the focus is in `target`, which must take few presses. */
async function reach(key, target, most = 12) {
  await target.waitFor();
  for (let presses = 0; !(await target.evaluate((element) => element.matches(":focus-within"))); presses++) {
    expect(presses, `presses of ${key} to reach ${target}`).toBeLessThan(most);
    await target.page().keyboard.press(key);
  }
}

/** Tabs to a control's list, goes through the list with an arrow, and presses Enter. */
async function choose(control, arrow = "ArrowRight") {
  // A card that is replaced while it is asked about seems to have no focus, and a Tab would then leave it.
  await settle(control.page());
  await reach("Tab", control.locator("xpath=ancestor::*[@data-arrows][1]"), 16);
  await control.page().keyboard.press("Home");
  await reach(arrow, control);
  await control.page().keyboard.press("Enter");
}

/** Starts in the sheet's name, as Foundry gives no key that opens a sheet. */
async function enter(sheet) {
  const loaded = sheet.page().waitForFunction(() => document.querySelector("[data-keyboard-focus]"));
  await sheet.locator("[name=name]").focus();
  await loaded;
  await sheet.page().waitForLoadState("networkidle");
  await expect(async () => {
    await sheet.locator("[name=name]").press("Tab");
    await expect(sheet.locator(".rs-tabs [tabindex='-1']")).not.toHaveCount(0, { timeout: 200 });
  }).toPass();
  await sheet.locator("[name=name]").focus();
}

/** Tabs through a sheet, and gives the number of stops. */
async function countStops(sheet) {
  await sheet.locator("[name=name]").focus();
  let stops = 0;
  for (; await sheet.locator(".window-content :focus").count(); stops++) await sheet.page().keyboard.press("Tab");
  return stops;
}

test("a turn is played by keyboard alone, and its results are read out", async ({ join }) => {
  const gm = await join("gm");
  const page = await join("player1");
  await targetToken(page, "Goblin");
  const sheet = await openSheet(page, BRENNA);
  const card = lastMessage(page);
  const { keyboard } = page;
  await enter(sheet);

  await test.step("roll, and come back from the dialog", async () => {
    await loadDice(page, 19);
    await choose(button(sheet, "Athletics"), "ArrowDown");
    await expect(button(page.locator(".rs-prompt"), "Roll")).toBeFocused();
    await keyboard.press("Enter");
    await expect(button(sheet, "Athletics")).toBeFocused();
    await expect(spoken(page)).toContainText(/Athletics\. 19 .* Failure/);
  });

  await test.step("spend Luck, and keep the focus on the redrawn card", async () => {
    await loadDice(gm, 2);
    await keyboard.press("F6");
    await choose(button(card, "Reroll"));
    await expect(spoken(page)).toContainText(/Athletics\. 2 .* Success/);
    await expect(card.locator(".rs-card article")).toBeFocused();
    await keyboard.press("F6");
    await expect(button(sheet, "Athletics")).toBeFocused();
  });

  await test.step("strike", async () => {
    await loadDice(gm, 12, 4, 2);
    await reach("Shift+Tab", sheet.locator(".rs-tabs"));
    await choose(button(sheet, "Longsword"));
    await expect(page.locator(".rs-prompt [type=submit]")).toBeFocused();
    await keyboard.press("Enter");
    await expect(spoken(page)).toContainText("9 damage");
  });

  await test.step("defend, and apply the blow", async () => {
    await loadDice(gm, 13, 3, 5);
    await gm.evaluate((name) => {
      const goblin = canvas.scene.tokens.getName("Goblin").actor;
      return game.realmspire.strike([goblin], { targets: [game.actors.getName(name)] }).then(() => null);
    }, BRENNA);
    await button(card, "Parry").waitFor();
    await keyboard.press("F6");
    await choose(button(card, "Parry"));
    await button(card, "Apply").waitFor();
    await expect(card.locator(":focus")).toHaveCount(1);
    await choose(button(card, "Apply"));
    await expect(spoken(page)).toContainText(/Health −\d/);
    const { value, max } = await page.evaluate(() => ({ ...game.user.character.system.pools.health }));
    expect(value).toBeLessThan(max);
  });

  await test.step("hand over the dagger", async () => {
    await keyboard.press("F6");
    await reach("Shift+Tab", sheet.locator(".rs-tabs"));
    await choose(button(sheet, "Inventory"));
    await reach("Tab", sheet.locator(".rs-goods"));
    await reach("ArrowDown", button(sheet, "Actions: Dagger"));
    await keyboard.press("Enter");
    await reach("ArrowDown", sheet.getByRole("menuitem", { name: "Give…" }));
    await keyboard.press("Enter");
    await expect(button(page.locator(".rs-prompt"), "Give")).toBeFocused();
    await keyboard.press("Enter");
    await expect(spoken(page)).toContainText(/Goblin.*Dagger/);
    await expect(button(sheet, "Actions: Dagger")).toHaveCount(0);
    await expect(sheet.locator(":focus")).toHaveCount(1);
  });
});

test("a sheet has few tab stops, and the keyboard reaches every explanation", async ({ join }) => {
  const page = await join("player1");
  const sheet = await openSheet(page, BRENNA);
  await enter(sheet);
  for (const tab of await sheet.locator(".rs-tabs button").all()) {
    await tab.press("Enter");
    await expect(tab).toHaveAttribute("aria-current");
    expect(await countStops(sheet), await tab.innerText()).toBeLessThanOrEqual(20);
    const unreachable = sheet.locator("[data-tooltip-text]:not(button, [tabindex='0'], [data-arrows] [tabindex])");
    await expect(unreachable).toHaveCount(0);
  }

  await sheet.locator("[name=name]").focus();
  await reach("Tab", sheet.locator(".rs-stats"), 20);
  await page.keyboard.press("ArrowDown");
  await expect(focus(page)).toContainText("Initiative");
  await expect(focus(page)).toHaveAccessibleDescription(await focus(page).getAttribute("data-tooltip-text"));
});

test("nothing is read out that the user may not see, nor old cards on load", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1");
  const roll = (page, skill, visibility) =>
    page.evaluate(
      ([name, options]) => game.realmspire.test(game.actors.getName(name), options).then(() => null),
      [BRENNA, { skill, visibility }],
    );
  await roll(player, "stealth", "blind");
  await roll(gm, "dodge", "gm");
  await roll(gm, "athletics", "public");
  await expect(spoken(gm).locator("p")).toHaveText([/Stealth/, /Dodge/, /Athletics/]);
  await expect(spoken(player).locator("p")).toHaveText([/Athletics/]);

  await reload(player);
  await settle(player);
  await roll(gm, "command", "public");
  await expect(spoken(player).locator("p")).toHaveText([/Command/]);
});
