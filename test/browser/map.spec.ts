import type { Page } from "@playwright/test";
import { expect, lastMessage, openSheet, settle, targetToken, test } from "./fixtures.ts";

/** A point of the map on the screen, from one in spaces. */
async function spot(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = (await page.locator("#map svg").boundingBox())!;
  return [box.x + 1 + x * 30, box.y + 1 + y * 30];
}

async function dragOnMap(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...(await spot(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, ...to)), { steps: 2 });
  await page.mouse.up();
  await settle(page);
}

test("the preview's map moves, selects and targets tokens, and takes walls", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1");
  await dragOnMap(gm, [1.5, 0.5], [5.5, 3.5]);
  await dragOnMap(gm, [4, 1], [4, 6]);
  await dragOnMap(player, [0.5, 0.5], [2.5, 2.5]);
  await dragOnMap(player, [1.5, 1.5], [7.5, 7.5]);
  await player.mouse.click(...(await spot(player, 2.5, 2.5)));
  await player.mouse.click(...(await spot(player, 5.5, 3.5)), { button: "right" });
  const seen = await player.evaluate(() => ({
    places: canvas.scene.tokens.map(({ x, y }) => `${x} ${y}`),
    walls: canvas.scene.walls.map(({ c }) => c),
    chosen: [...canvas.tokens.controlled, ...game.user.targets].map(({ name }) => name),
  }));
  expect(seen).toEqual({
    places: ["200 200", "0 100", "500 300", "100 100"],
    walls: [[400, 100, 400, 600]],
    chosen: ["Brenna Ashdown", "Goblin"],
  });
});

test("a Strike's dialog follows flanking and cover until its user decides", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1");
  await targetToken(player, "Goblin");
  const sheet = await openSheet(player, "Brenna Ashdown");
  await sheet
    .getByRole("button", { name: /^(Strike with )?Longsword/ })
    .first()
    .click();
  const dialog = player.locator(".rs-test-dialog");
  const [flanking, cover] = ["flanking", "cover"].map((name) => dialog.locator(`[name=${name}]`));
  await expect(flanking).not.toBeChecked();
  await dragOnMap(gm, [0.5, 1.5], [2.5, 0.5]);
  await expect(flanking).toBeChecked();
  await dragOnMap(gm, [1, 3], [1, 0]);
  await expect(cover).toBeChecked();
  await expect(flanking).not.toBeChecked();
  await expect(dialog.locator(".rs-switches")).toContainText("Full cover");
  await cover.uncheck();
  await dialog.getByRole("button", { name: "Roll" }).click();
  await expect(lastMessage(player)).toContainText("Longsword");
  await expect(lastMessage(player)).not.toContainText("cover");
});
