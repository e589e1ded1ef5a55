import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, failNextWrite, openSheet, openTab, test } from "./fixtures.ts";

const SAVED = readFileSync("test/book/saved/book-1-foundry-13.json", "utf8");
const button = (within, name) => within.getByRole("button", { name, exact: true });
const box = (within, name) => within.getByRole("checkbox", { name });

async function openBook(page, text?) {
  await button(await openTab(page, "Items"), "Book").click();
  const window = page.locator(".rs-book");
  if (text) await choose(window, text);
  return window;
}

const choose = (window, text) =>
  window
    .locator("[type=file]")
    .setInputFiles({ name: "ours.json", mimeType: "application/json", buffer: Buffer.from(text) });

test("a GM chooses from a book, takes a correction, brings a copy up to date, and hands a part on", async ({
  join,
  expectError,
}) => {
  const gm = await join("gm", { world: "empty" });
  const window = await openBook(gm, SAVED.slice(0, -9));
  await expect(gm.getByText("The book is damaged or cut short")).toBeVisible();
  await choose(window, SAVED);
  await expect(box(window, /^Rope.*Hidden from players/)).toBeChecked();
  await expect(box(window, /^Flare.*Hidden from players/)).toHaveCount(0);
  await box(window, /^Kit/).uncheck();
  expectError(/refused the write/);
  await failNextWrite(gm, { documentName: "Actor" });
  await button(window, "Import 8 entries").click();
  await expect(gm.getByText("Only part of the book was saved")).toBeVisible();
  await button(window, "Import 3 entries").dblclick();
  await expect(window).toBeHidden();
  expect(await gm.evaluate(() => game.items.map(({ name }) => name))).toEqual(["Flare", "Rope", "Elf"]);

  await gm.evaluate(async () => {
    await Actor.create({ name: "Ada", type: "character", items: [game.items.getName("Flare").toObject()] });
    await game.items.getName("Rope").update({ "system.price": 1 });
  });
  await openBook(gm, SAVED.replace("a spark", "a flint").replace('"price":7', '"price":9').replace('"2d6"', '"2d8"'));
  await expect(box(window, /^Flare.*Abilities: 2d6 → 2d8/)).toBeChecked();
  await expect(box(window, /^Rope.*Price: 1 → 9/)).not.toBeChecked();
  expect((await new AxeBuilder({ page: gm }).include(".rs-book").analyze()).violations).toEqual([]);
  await window.getByRole("searchbox").fill("kit");
  await expect(box(window, /^Flare/)).toHaveCount(0);
  await box(window, "All under “New”").uncheck();
  await button(window, "Import 1 entry").click();
  await expect(box(window, "Flare Ada")).toBeChecked();
  await button(window, "Update 1 copy").click();
  await expect(window).toBeHidden();
  expect(
    await gm.evaluate(() => [
      game.actors.getName("Ada").items.getName("Flare").system.description,
      game.items.getName("Rope").system.price,
    ]),
  ).toEqual([expect.stringContaining("a flint"), 1]);

  await openBook(gm);
  await box(window, /^Magic/).uncheck();
  await expect(box(window, /^Fire/)).not.toBeChecked();
  await box(window, /^Our bosses/).uncheck();
  const [download] = await Promise.all([gm.waitForEvent("download"), button(window, "Export").click()]);
  const { collections } = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(collections.map(({ folders, entries }) => [...folders, ...entries].map(({ name }) => name))).toEqual([
    ["Rope", "Elf"],
    ["Wolf"],
    ["Cursed", "Ring"],
  ]);

  const player = await join("player1");
  await expect(button(await openTab(player, "Items"), "Book")).toHaveCount(0);
  await expect(await openSheet(player, "Flare", "Items")).toBeVisible();
});

test("a stranger's text stays text, and formatting stays", async ({ join }) => {
  const gm = await join("gm", { world: "empty" });
  const kept =
    '<p style="color: rgb(1, 2, 3)"><a href="#more">A</a> &amp; @UUID[Item.aaaaaaaaaaaaaaaa]{B}</p><section class="secret" id="secret-a">C</section>';
  const cleaned = [
    [kept, kept],
    ["1 < 2 & so on", "1 < 2 & so on"],
    ['a<script>window.ran = 1</script><b onclick="window.ran = 1">b</b>', "a<b>b</b>"],
    ['a<img src="x" onerror="window.ran = 1" ', "a"],
    ['<a href=" javascript:go()">a</a><iframe srcdoc="b"></iframe><svg onload="go()"></svg>', "<a>a</a>"],
    ['<form><input name="localName"><input name="childNodes"><input name="replaceWith">a</form>', "a"],
    ['<button data-action="close">a</button><a class="content-link" data-link data-uuid="Macro.a">b</a>', "a<a>b</a>"],
    ["@Macro[Wipe] &#64;UUID[Macro.a]{b} @Mac<font>ro</font>[c]", "@ Macro[Wipe] @ UUID[Macro.a]{b} @ Macro[c]"],
    ['<img src="/\\pictures.invalid/a.png"><p style="background: url(a.png)">a</p>', "<p>a</p>"],
  ];
  const name = '<img src=x onerror="window.ran = 1">';
  const entries = cleaned.map(([description], index) => ({
    _id: `entry0000000000${index}`,
    name,
    type: "gear",
    system: { description },
  }));
  const window = await openBook(
    gm,
    JSON.stringify({ ...JSON.parse(SAVED), collections: [{ type: "Item", folders: [], entries }] }),
  );
  await expect(window).toContainText(`Links to macros become plain text in: ${name}.`);
  await expect(box(window, /Allow pictures from pictures.invalid/)).not.toBeChecked();
  await button(window, "Import 11 entries").click();
  await expect(window).toBeHidden();
  expect(await gm.evaluate(() => game.items.map(({ system }) => system.description))).toEqual(
    cleaned.map(([, text]) => text),
  );
  expect(await gm.evaluate(() => globalThis.ran)).toBeUndefined();
});

test("everything that the system ships passes through a book unchanged", async ({ join }) => {
  const gm = await join("gm", { world: "empty" });
  const { size, ...result } = await gm.evaluate(async () => {
    for (const pack of game.packs.filter(({ documentName }) => documentName !== "JournalEntry"))
      await pack.documentClass.createDocuments(
        (await pack.getDocuments()).map((each) => game.items.fromCompendium(each, { clearFolder: true })),
      );
    const { book } = game.realmspire;
    return {
      ...(await book.import(await book.export())),
      size: game.items.size + game.actors.filter(({ type }) => type === "npc").length,
    };
  });
  expect(size).toBeGreaterThan(200);
  expect(result).toEqual({ added: 0, updated: 0, skipped: 0, same: size, copies: 0, leftOut: {} });
});
