import AxeBuilder from "@axe-core/playwright";
import { expect, lastMessage, openSheet, openTab, test, token } from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";

const button = (within, name) => within.getByRole("button", { name: new RegExp(`^\\s*${name}`) });

test("three days of travel take at most 5 clicks and one card, burn a torch out, and are undone by one", async ({
  join,
}) => {
  const gm = await join("gm");
  const player = await join("player1");
  const sheet = await openSheet(player, BRENNA);
  await sheet.getByRole("button", { name: "Inventory" }).click();
  await button(sheet, "Use: Torch").click();
  await expect(sheet).toContainText("lit, 60 minutes left");
  const light = token(gm, BRENNA).locator(".token-light");
  await expect(light).toHaveText("Light 4 / 8 m");
  await button(gm, "\\+10 minutes").click();
  await expect(sheet).toContainText("lit, 50 minutes left");
  await button(sheet, "Put out: Torch").click();
  await expect(light).toBeHidden();
  await expect(sheet).toContainText("put out, 50 minutes left");
  await button(sheet, "Relight: Torch").click();
  await expect(light).toBeVisible();

  const cards = await gm.evaluate(() => game.messages.size);
  const actors = await openTab(gm, "Actors");
  await gm.evaluate(() => {
    window.clicks = 0;
    addEventListener("pointerdown", () => window.clicks++, { capture: true });
  });
  await button(actors, "GM screen").click();
  const [screen, prompt] = [gm.locator(".rs-screen"), gm.locator(".rs-journey")];
  await screen.locator("thead").getByRole("checkbox").first().click();
  await button(screen, "Journey").click();
  await prompt.getByLabel("Days", { exact: true }).click();
  await gm.keyboard.press("ControlOrMeta+a");
  await gm.keyboard.type("3");
  await expect(prompt).toContainText("Up to 60 km");
  await expect(prompt.getByRole("row", { name: BRENNA })).toBeVisible();
  expect(
    (await new AxeBuilder({ page: gm }).include(".rs-journey").withTags(["wcag2aa"]).analyze()).violations,
  ).toEqual([]);
  await button(prompt, "Travel").click();
  await expect(screen).toContainText("Day 4, 00:10");
  expect(await gm.evaluate(() => [window.clicks, game.messages.size])).toEqual([5, cards + 1]);
  await openTab(player, "Chat");
  await expect(lastMessage(player)).toContainText("Journey of 60 km");
  await expect(sheet).toContainText("burnt out");
  await expect(light).toBeHidden();

  await button(screen, "Undo").click();
  await expect(player.getByRole("timer", { name: "World time" })).toHaveText("Day 1, 00:10:00");
  await expect(sheet).toContainText("lit, 50 minutes left");

  await button(screen, "Journey").click();
  await prompt.getByLabel("Days", { exact: true }).fill("9");
  await prompt.getByLabel("Marches a day").fill("3");
  await prompt.getByLabel("Terrain").selectOption("3");
  await expect(prompt.getByRole("row", { name: BRENNA })).toContainText(/Cannot finish.*Fatigue/s);
});
