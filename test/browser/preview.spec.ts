import type { Page } from "@playwright/test";
import { DIST } from "../../scripts/files.ts";
import { startPreview } from "../preview/server/start.ts";
import {
  entry,
  expect,
  failNextWrite,
  lastMessage,
  loadDice,
  openSheet,
  openTab,
  readNotices,
  readWrites,
  ready,
  reload,
  selectToken,
  settle,
  targetToken,
  test,
  token,
} from "./fixtures.ts";

const EMPTY = { world: "empty" } as const;

const actorNames = (page: Page) => page.evaluate(() => game.actors.map(({ name }) => name));

async function createAda(gm: Page, level = 3) {
  await gm.evaluate(async (all) => {
    await Actor.create({ name: "Ada", type: "character", ownership: { default: all } });
  }, level);
}

test("a player who comes first finds the sample, as the chosen user, theme and generation", async ({
  join,
  generation,
}) => {
  const page = await join("player1", { theme: "light" });
  expect(await page.evaluate(() => [game.ready, game.user.name, game.release.generation])).toEqual([
    true,
    "player1",
    generation,
  ]);
  expect(await actorNames(page)).not.toEqual([]);
  await expect(page.getByText("This is not Foundry VTT")).toBeVisible();
  await expect(page.locator("body")).toHaveClass(/theme-light/);
  await page.getByLabel("Theme").selectOption("dark");
  await expect(page.locator("body")).toHaveClass(/theme-dark/);
});

test("pages share one world, which outlives a reload", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  const player = await join("player1");
  await createAda(gm);
  await expect(entry(await openTab(player, "Actors"), "Ada")).toBeVisible();
  await reload(gm);
  expect(await actorNames(gm)).toEqual(["Ada"]);
});

test("a page with a ping waits that long for each trip, and the server counts the trips", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  await gm.goto(`${gm.url()}&ping=200`);
  await ready(gm);
  const { time, trips } = await gm.evaluate(async () => {
    await preview.ask("countTrips");
    const start = performance.now();
    const [first] = await Promise.all(["A", "B"].map((name) => Item.create({ name, type: "gear" })));
    await first.delete();
    return { time: performance.now() - start, trips: await preview.ask("trips") };
  });
  expect(time).toBeGreaterThan(390);
  expect(trips.writes).toEqual(["1 create Item", "1 create Item", "2 delete Item"]);
});

test("the preview runs under a route prefix, and serves only the core icons that are known", async ({ page }) => {
  const { url, close } = await startPreview({ dist: DIST, prefix: "table" });
  try {
    await page.goto(`${url}?world=empty`);
    await ready(page);
    expect(new URL(page.url()).pathname).toBe("/table/");
    expect((await page.request.get(`${url}icons/svg/skull.svg`)).status()).toBe(200);
    expect((await page.request.get(`${url}icons/svg/teapot.svg`)).status()).toBe(404);
    expect((await page.request.get(new URL("/icons/svg/skull.svg", url).href)).status()).toBe(404);
  } finally {
    await page.close();
    close();
  }
});

test("an observer's sheet has its controls disabled", async ({ join }) => {
  await createAda(await join("gm", EMPTY), 2);
  const player = await join("player1");
  await expect((await openSheet(player, "Ada")).getByLabel("Name", { exact: true })).toBeDisabled();
});

test("a write that is made to fail is reported, and is not in the log", async ({ join, expectError }) => {
  const gm = await join("gm", EMPTY);
  await createAda(gm);
  const sheet = await openSheet(gm, "Ada");
  const before = await readWrites(gm);
  expectError(/refused the write/);
  expectError(/could not be saved/);
  await failNextWrite(gm, { documentName: "Actor", action: "update" });
  await sheet.getByLabel("Name", { exact: true }).fill("Bea");
  await gm.keyboard.press("Tab");
  await expect(gm.locator(".notification.error").first()).toContainText("not be saved");
  expect(await readNotices(gm)).toContainEqual({ type: "error", message: expect.stringContaining("not be saved") });
  expect(await readWrites(gm)).toEqual(before);
});

test("a dialog gives its form's data, or null when it is dismissed", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  const content = `<input name="count" type="number" autofocus><input name="blank" type="number"><input name="off" disabled>`;
  const ask = () => gm.evaluate((html) => foundry.applications.api.DialogV2.input({ content: html }), content);
  for (const [key, answer] of [
    ["Enter", { count: 3, blank: null }],
    ["Escape", null],
  ] as const) {
    const asked = ask();
    await expect(gm.locator("[name=count]")).toBeFocused();
    await gm.keyboard.type("3");
    await gm.keyboard.press(key);
    expect(await asked).toEqual(answer);
    await expect(gm.getByRole("dialog")).toHaveCount(0);
  }
});

test("a private roll is a placeholder to others until it is revealed", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  const player = await join("player1");
  await gm.getByLabel("Message mode").selectOption({ label: "Private to GM" });
  await loadDice(gm, 77);
  await gm.evaluate(async () => (await new Roll("1d100").toMessage()).id);
  await expect(lastMessage(gm).locator(".message-content")).toContainText("77");
  await expect(lastMessage(player)).toContainText("privately rolled");
  await expect(lastMessage(player).locator(".message-content")).not.toContainText("77");
  await gm.evaluate(async () => (await game.messages.contents[0].update({ whisper: [] })).id);
  await expect(player.locator(".message-content")).toHaveText([/77/]);
});

test("a dropped actor becomes a token, which can be targeted, changed and brought into combat", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  await createAda(gm);
  await entry(await openTab(gm, "Actors"), "Ada").dragTo(gm.locator("#scene"));
  await selectToken(gm, "Ada");
  await targetToken(gm, "Ada");
  expect(await gm.evaluate(() => [canvas.tokens.controlled.length, game.user.targets.size])).toEqual([1, 1]);

  const ada = token(gm, "Ada");
  await ada.getByRole("button", { name: "Token HUD" }).click();
  const health = ada.getByRole("textbox", { name: "pools.health" });
  const full = Number(await health.inputValue());
  await health.fill("-3");
  await health.press("Enter");
  await expect(health).toHaveValue(String(full - 3));
  await ada.locator("[data-status-id]").first().click();
  await expect(ada.locator(".token-state img")).toHaveCount(1);

  const tracker = await openTab(gm, "Combat");
  for (const name of ["Add selected tokens", "Roll initiative", "Begin combat", "Next turn"]) {
    await tracker.getByRole("button", { name }).click();
    await settle(gm);
  }
  await expect(tracker).toContainText("Round 2");
  await expect(tracker.locator("li.combatant.active")).toContainText("Ada");
});

test("a journal page hides its secrets from players and links to documents", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  await createAda(gm);
  await gm.evaluate(async () => {
    const content = `<p>Ask @UUID[${game.actors.getName("Ada").uuid}]</p><section class="secret">She lies</section>`;
    await JournalEntry.create({
      name: "Notes",
      ownership: { default: 2 },
      pages: [{ name: "Inn", text: { content } }],
    });
  });
  const player = await join("player1");
  for (const page of [gm, player])
    await (await openTab(page, "Journal")).getByRole("button", { name: "Notes" }).click();
  await expect(gm.locator(".journal-page")).toContainText("She lies");
  await expect(player.locator(".journal-page")).toHaveText("InnAsk Ada");
  await player.locator("a.content-link").click();
  await expect(player.getByLabel("Name", { exact: true })).toHaveValue("Ada");
});

test("the directory creates an actor, and the hotbar opens it", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  const actors = await openTab(gm, "Actors");
  await actors.getByRole("button", { name: "Create Actor" }).click();
  await gm.getByRole("dialog").getByLabel("Name").fill("Ada");
  await gm.keyboard.press("Enter");
  await gm.locator(".sheet").getByRole("button", { name: "Close Window" }).click();
  await entry(actors, "Ada").dragTo(gm.getByRole("button", { name: "Slot 1", exact: true }));
  await gm.getByRole("button", { name: "Display Ada" }).click();
  await expect(gm.getByLabel("Name", { exact: true })).toHaveValue("Ada");
});
