import { expect, openSheet, settle, test } from "./fixtures.ts";

test("after a click on a sheet's button the keys are Foundry's, and Space does not repeat it", async ({ join }) => {
  const page = await join("gm");
  const sheet = await openSheet(page, "Brenna Ashdown");
  const health = sheet.getByLabel("Health", { exact: true });
  await sheet.getByRole("button", { name: "Lower Health" }).click();
  await expect(health).toHaveValue("29");
  await page.keyboard.press("Space");
  await settle(page);
  await expect(health).toHaveValue("29");
  await page.keyboard.press("Escape");
  await expect(sheet).toHaveCount(0);
});

test("an owner reads a long text whole, and keeps a draft when the GM saves theirs", async ({ join }) => {
  const gm = await join("gm");
  const write = (biography) =>
    gm.evaluate(
      (text) =>
        game.actors
          .getName("Brenna Ashdown")
          .update({ "system.biography": text })
          .then(() => null),
      biography,
    );
  await write("<p>A line.</p>".repeat(30));
  const player = await join("player1");
  const sheet = await openSheet(player, "Brenna Ashdown");
  await sheet.getByRole("button", { name: "Biography" }).click();
  const editor = sheet.locator("prose-mirror").first();
  const content = editor.locator(".editor-content");
  await expect(content.locator("p")).toHaveCount(30);
  expect(await content.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)).toBe(0);

  await editor.getByRole("button", { name: "Edit" }).click();
  await content.fill("My draft");
  await write("<p>The GM's</p>");
  await expect(sheet.getByText("Someone else has changed this text").first()).toBeVisible();
  await expect(content).toHaveText("My draft");
  await editor.getByRole("button", { name: "Save" }).click();
  await expect
    .poll(() => gm.evaluate(() => game.actors.getName("Brenna Ashdown").system.biography))
    .toContain("My draft");
  await expect(content).toHaveText("My draft");
  await expect(sheet.getByText("Someone else has changed this text").first()).toBeHidden();
});
