import { gzipSync } from "node:zlib";
import type { BrowserContext, Page } from "@playwright/test";
import { entry, expect, lastMessage, openSheet, openTab, readNotices, reload, settle, test } from "./fixtures.ts";

const START_UP_BYTES = 200_000;
const AT_START = ["realmspire", "rolldown-runtime", "start"];
const PLAY_CHUNK = "**/chunks/play-*.js";

/** Every script of the system that a page has fetched so far, and their gzipped size. */
async function fetched(page: Page) {
  const addresses = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = addresses.filter((address) => /\/systems\/realmspire\/.*\.js\b/.test(address));
  const bodies = await Promise.all(scripts.map(async (address) => (await page.request.get(address)).body()));
  return {
    names: scripts.map((address) => /(\w[\w-]*?)(-[\w-]{8})?\.js/.exec(address)?.[1] ?? address).toSorted(),
    bytes: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0),
  };
}

async function expectNoTools(page: Page) {
  await settle(page);
  await page.waitForLoadState("networkidle");
  await expect.poll(async () => (await fetched(page)).names).toEqual(["play", ...AT_START]);
}

/** Keeps the chunk for play from every page, until the function that it returns is called. */
async function holdPlayChunk(context: BrowserContext) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route(PLAY_CHUNK, (route) => released.then(() => route.continue()));
  return release;
}

// The browser's list would otherwise stop at 250 entries, and the double alone may fill it.
test.beforeEach(async ({ context }) => {
  await context.addInitScript(() => performance.setResourceTimingBufferSize(10_000));
});

test("a world is ready and shows its cards with under 200 kB, and an early click is not lost", async ({
  join,
  context,
}) => {
  const gm = await join("gm");
  await gm.evaluate(async () => {
    await game.realmspire.damage(game.actors.getName("Brenna Ashdown"), 1);
  });
  const release = await holdPlayChunk(context);
  const player = await join("player1");
  await expect(lastMessage(player).locator(".rs-card")).toContainText("Damage");
  await expect.poll(async () => (await fetched(player)).names).toEqual(AT_START);
  const { names, bytes } = await fetched(player);
  test.info().annotations.push({ type: "start-up", description: `${bytes} bytes in ${names.join(", ")}` });
  expect(bytes).toBeLessThan(START_UP_BYTES);

  await entry(await openTab(player, "Actors"), "Brenna Ashdown")
    .getByRole("button", { name: "Brenna Ashdown" })
    .click();
  release();
  await expect(player.locator(".rs-character").getByRole("button", { name: /^Athletics/ })).toBeVisible();
});

test("a user whose chunk for play does not arrive is told to reload", async ({ join, context, expectError }) => {
  expectError(/chunks\/play-/);
  await context.route(PLAY_CHUNK, (route) => route.abort());
  const player = await join("player1");
  await expect.poll(() => readNotices(player)).toMatchObject([{ message: expect.stringContaining("reload the page") }]);
});

test("a GM and a player start without the GM tools, in a world with actors and house rules", async ({ join }) => {
  const player = await join("player1");
  const gm = await join("gm");
  await expectNoTools(gm);
  await expectNoTools(player);

  await gm.evaluate(() => game.realmspire.houseRules.set({ "pools/health/formula": "6 * END" }));
  await reload(gm);
  await expectNoTools(gm);
  await expectNoTools(player);
});

test("the GM of a new world starts without the GM tools, welcome card included", async ({ join }) => {
  const gm = await join("gm", { world: "new" });
  await expect(lastMessage(gm).locator(".rs-card")).toBeVisible();
  await expectNoTools(gm);
});

test("a GM who is still loading serves a player's first requests, in their order", async ({ join, context }) => {
  const player = await join("player1");
  await expectNoTools(player);
  const release = await holdPlayChunk(context);
  const gm = await join("gm");
  await expect.poll(() => player.evaluate(() => Boolean(game.users.activeGM))).toBe(true);
  await gm.evaluate(() => {
    window.asked = 0;
    game.socket.on("system.realmspire", ({ command }) => command && window.asked++);
  });
  const health = player.evaluate(async () => {
    const actor = game.actors.find(({ isOwner }) => isOwner);
    const { setPool, shiftPool } = game.realmspire;
    await Promise.all([setPool(actor, "health", 9), setPool(actor, "health", 5), shiftPool(actor, "health", 2)]);
    return actor.system.pools.health.value;
  });
  await expect.poll(() => gm.evaluate(() => window.asked)).toBe(3);
  release();
  expect(await health).toBe(7);
  await expectNoTools(gm);
});

test("a sheet loads none of the GM's tools, and its class keeps the name that Foundry stores", async ({ join }) => {
  const player = await join("player1");
  const name = await player.evaluate(() => game.actors.find(({ isOwner }) => isOwner).name);
  await openSheet(player, name);
  await expectNoTools(player);

  const classes = await player.evaluate(() => ({
    sheets: ["Actor", "Item", "ActiveEffect"]
      .flatMap((kind) => Object.values<object>(CONFIG[kind].sheetClasses).flatMap((sheets) => Object.keys(sheets)))
      .filter((id) => id.startsWith("realmspire.")),
    rolls: CONFIG.Dice.rolls.slice(1).map((Roll) => Roll.name),
  }));
  expect(new Set(classes.sheets)).toEqual(
    new Set(["Character", "Npc", "Loot", "RealmspireItem", "Effect"].map((kind) => `realmspire.${kind}Sheet`)),
  );
  expect(classes.rolls).toEqual(["RollUnderRoll", "PercentileRoll", "RollOverRoll", "DamageRoll"]);
});
