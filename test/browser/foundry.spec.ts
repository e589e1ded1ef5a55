import { expect, lastMessage, loadDice, openSheet, readWrites, settle, test } from "./fixtures.ts";

const HERO = "Brenna Ashdown";

test("a GM's two tabs serve each request once, whichever of them stays open", async ({ join }) => {
  const [first, second, player] = [await join("gm"), await join("gm"), await join("player1")];
  await settle(player);
  for (const [index, page] of [first, second].entries()) {
    await page.evaluate((tab) => Hooks.on("preUpdateActor", () => void (window.served ??= []).push(tab)), index);
  }
  const hurt = (page) =>
    page.evaluate((name) => game.realmspire.shiftPool(game.actors.getName(name), "health", -1), HERO);
  const health = () => player.evaluate((name) => game.actors.getName(name).system.pools.health.value, HERO);
  const served = (page) => page.evaluate(() => window.served?.length ?? 0);
  const full = await health();

  await Promise.all([player, second, first, player].map(hurt));
  await settle(player);
  expect([await health(), await served(first), await served(second)]).toEqual([full - 4, 4, 0]);

  await first.close();
  await hurt(second);
  await hurt(player);
  await settle(player);
  expect([await health(), await served(second)]).toEqual([full - 6, 2]);
  expect((await readWrites(player)).filter(({ documentName }) => documentName === "Actor")).toHaveLength(6);
});

test("a card's button keeps Foundry's keys only when it is reached by keyboard", async ({ join }) => {
  const gm = await join("gm");
  await loadDice(gm, 19, 2);
  await gm.evaluate((name) => game.realmspire.test(game.actors.getName(name), { skill: "athletics" }), HERO);
  const buttons = lastMessage(gm).locator(".rs-card-buttons button");
  await buttons.first().hover();
  await gm.mouse.down();
  await expect(buttons.first()).toBeFocused();
  await expect(buttons.first()).not.toHaveAttribute("data-keyboard-focus");
  await gm.mouse.move(0, 0);
  await gm.mouse.up();

  await gm.keyboard.press("Shift+Tab");
  await buttons.first().press("Space");
  await expect.poll(() => gm.evaluate(() => game.messages.contents.at(-1).system.test.spends.length)).toBe(1);
});

test("Escape closes a prompt from inside it, and no other window", async ({ join }) => {
  const gm = await join("gm");
  const sheet = await openSheet(gm, HERO);
  await sheet.getByRole("button", { name: /^Athletics/ }).click();
  await gm.locator(".rs-prompt input[type=text]").first().press("Escape");
  await expect(gm.locator(".rs-prompt")).toHaveCount(0);
  await expect(sheet).toBeVisible();
});
