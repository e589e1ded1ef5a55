import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, lastMessage, openSheet, reload, settle, test } from "./fixtures.ts";

const START_UP_BYTES = 250_000;
const AT_START = ["realmspire", "start"];

/** Every script of the system that a page has fetched, once it has gone quiet, and their gzipped size. */
async function fetched(page: Page) {
  await settle(page);
  await page.waitForLoadState("networkidle");
  const addresses = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = addresses.filter((address) => /\/systems\/realmspire\/.*\.js\b/.test(address));
  const bodies = await Promise.all(scripts.map(async (address) => (await page.request.get(address)).body()));
  return {
    names: scripts.map((address) => /(\w[\w-]*?)(-[\w-]{8})?\.js/.exec(address)?.[1] ?? address).toSorted(),
    bytes: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0),
  };
}

async function expectNoTools(page: Page) {
  const { names, bytes } = await fetched(page);
  test.info().annotations.push({ type: "start-up", description: `${bytes} bytes in ${names.join(", ")}` });
  expect(names).toEqual(AT_START);
  expect(bytes).toBeLessThan(START_UP_BYTES);
}

// The browser's list would otherwise stop at 250 entries, and the double alone may fill it.
test.beforeEach(async ({ context }) => {
  await context.addInitScript(() => performance.setResourceTimingBufferSize(10_000));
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

test("a GM who has opened nothing serves a player's first requests, in their order", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1");
  const health = await player.evaluate(async () => {
    const actor = game.actors.find(({ isOwner }) => isOwner);
    const { setPool, shiftPool } = game.realmspire;
    await Promise.all([setPool(actor, "health", 9), setPool(actor, "health", 5), shiftPool(actor, "health", 2)]);
    return actor.system.pools.health.value;
  });
  expect(health).toBe(7);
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

test("a chat log with a card in it loads nothing more", async ({ join }) => {
  const gm = await join("gm");
  await gm.evaluate(async () => {
    const victim = game.actors.find((actor) => actor.isPlayable());
    await game.realmspire.damage(victim, 1);
  });
  await reload(gm);
  await expect(lastMessage(gm).locator(".rs-card")).toBeVisible();
  await expectNoTools(gm);
});
