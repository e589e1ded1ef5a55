import type { Page } from "@playwright/test";
import { DIST } from "../../scripts/files.ts";
import { startPreview } from "../preview/server/start.ts";
import {
  entry,
  expect,
  failNextWrite,
  lastMessage,
  loadDice,
  openPack,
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

/** Gives characters a sheet of this file's own, so that these tests do not depend on the system's. */
async function useProbeSheet(page: Page) {
  const parts = {
    head: `<header><input name="name" aria-label="Name" value="{{source.name}}"><nav class="tabs">{{#each tabs}}
      <button type="button" data-action="tab" data-group="{{group}}" data-tab="{{id}}">{{id}}</button>{{/each}}</nav></header>`,
    gear: `<ul class="tab {{tabs.gear.cssClass}}" data-group="main" data-tab="gear">{{#each document.items}}
      <li class="draggable" data-item-id="{{id}}">{{name}}</li>{{/each}}</ul>`,
    notes: `<div class="tab {{tabs.notes.cssClass}}" data-group="main" data-tab="notes">
      <prose-mirror name="system.biography" value="{{source.system.biography}}" toggled></prose-mirror></div>`,
  };
  await page.route("**/probe/*", (route) => route.fulfill({ body: parts[route.request().url().split("/").at(-1)!] }));
  await page.evaluate((ids) => {
    const { api, apps, sheets } = foundry.applications;
    class ProbeSheet extends api.HandlebarsApplicationMixin(sheets.ActorSheetV2) {
      static DEFAULT_OPTIONS = { form: { submitOnChange: true }, position: { width: 400, left: 300 } };
      static PARTS = Object.fromEntries(ids.map((id) => [id, { template: `probe/${id}` }]));
      static TABS = { main: { tabs: [{ id: "gear" }, { id: "notes" }], initial: "gear" } };
    }
    apps.DocumentSheetConfig.registerSheet(Actor, "probe", ProbeSheet, { types: ["character"], makeDefault: true });
  }, Object.keys(parts));
}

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

test("a sheet saves on change, keeps its tab and focus, and takes a compendium entry", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  await useProbeSheet(gm);
  await createAda(gm);
  const sheet = await openSheet(gm, "Ada");
  const row = (await openPack(gm, "Equipment")).locator("[data-entry-id]").first();
  await row.dragTo(sheet);
  await expect(sheet.locator("[data-item-id]")).toHaveText([await row.innerText()]);

  await sheet.getByRole("button", { name: "notes" }).click();
  await sheet.getByRole("button", { name: "Edit" }).click();
  await sheet.getByRole("textbox", { name: "Editor" }).fill("A smith");
  await sheet.getByRole("button", { name: "Save" }).click();
  await settle(gm);
  await sheet.getByLabel("Name").fill("Bea");
  await gm.keyboard.press("Enter");
  await expect(sheet.getByRole("heading")).toContainText("Bea");
  await expect(sheet.getByLabel("Name")).toBeFocused();
  await expect(sheet.locator("prose-mirror")).toBeVisible();
  expect(await gm.evaluate(() => game.actors.getName("Bea").system.biography)).toBe("A smith");

  await sheet.getByRole("button", { name: "Close Window" }).click();
  await expect(sheet).toHaveCount(0);
});

test("an observer's sheet has its controls disabled", async ({ join }) => {
  await createAda(await join("gm", EMPTY), 2);
  const player = await join("player1");
  await useProbeSheet(player);
  await expect((await openSheet(player, "Ada")).getByLabel("Name")).toBeDisabled();
});

test("a write that is made to fail is reported, and is not in the log", async ({ join, expectError }) => {
  const gm = await join("gm", EMPTY);
  await useProbeSheet(gm);
  await createAda(gm);
  const sheet = await openSheet(gm, "Ada");
  const before = await readWrites(gm);
  expectError(/refused the write/);
  await failNextWrite(gm, { documentName: "Actor", action: "update" });
  await sheet.getByLabel("Name").fill("Bea");
  await gm.keyboard.press("Tab");
  await expect(gm.locator(".notification.error").first()).toContainText("refused");
  expect(await readNotices(gm)).toContainEqual({ type: "error", message: expect.stringContaining("refused") });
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
  await useProbeSheet(player);
  for (const page of [gm, player])
    await (await openTab(page, "Journal")).getByRole("button", { name: "Notes" }).click();
  await expect(gm.locator(".journal-page")).toContainText("She lies");
  await expect(player.locator(".journal-page")).toHaveText("InnAsk Ada");
  await player.locator("a.content-link").click();
  await expect(player.getByLabel("Name")).toHaveValue("Ada");
});

test("the directory creates an actor, and the hotbar opens it", async ({ join }) => {
  const gm = await join("gm", EMPTY);
  await useProbeSheet(gm);
  const actors = await openTab(gm, "Actors");
  await actors.getByRole("button", { name: "Create Actor" }).click();
  await gm.getByRole("dialog").getByLabel("Name").fill("Ada");
  await gm.keyboard.press("Enter");
  await gm.locator(".sheet").getByRole("button", { name: "Close Window" }).click();
  await entry(actors, "Ada").dragTo(gm.getByRole("button", { name: "Slot 1", exact: true }));
  await gm.getByRole("button", { name: "Display Ada" }).click();
  await expect(gm.getByLabel("Name")).toHaveValue("Ada");
});
