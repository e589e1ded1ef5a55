import { AxeBuilder } from "@axe-core/playwright";
import { expect, openSheet, openTab, test } from "./fixtures.ts";

test("a GM enters house rules, a player's open sheet follows, and they travel as a file", async ({ join, context }) => {
  await context.routeWebSocket(/.*/, (ws) => {
    const server = ws.connectToServer();
    let q = Promise.resolve();
    const lag = Math.random() < 0.5 ? 900 : 60;
    server.onMessage((m) => {
      q = q.then(() => new Promise((r) => setTimeout(r, Math.random() * lag))).then(() => ws.send(m));
    });
  });
  const gm = await join("gm");
  const player = await join("player1");
  const sheet = await openSheet(player, "Brenna Ashdown");
  const health = () => player.evaluate(() => game.actors.getName("Brenna Ashdown").system.pools.health.max);
  await expect((await openTab(player, "Settings")).getByRole("button", { name: "House Rules" })).toHaveCount(0);

  await (await openTab(gm, "Settings")).getByRole("button", { name: "House Rules" }).click();
  const rules = gm.locator(".rs-house-rules");
  const rule = (name) => rules.getByRole("group", { name, exact: true });
  const turnTo = (name) => rules.getByRole("navigation").getByRole("button", { name }).click();
  await rules.getByRole("combobox", { name: "Examples for" }).selectOption({ label: "Brenna Ashdown" });

  const formula = rule("Health").getByRole("textbox");
  await formula.fill("7x end − 1");
  await expect(rule("Health")).toContainText("7 × END 6 - 1 = 41");
  expect(await health()).toBe(30);
  await formula.press("Enter");
  await expect(rule("Health")).toContainText("House rule");
  await expect(sheet).toContainText("41");
  await formula.fill("7 / 0");
  await formula.press("Tab");
  await expect(rule("Health")).toContainText("Not saved. It divides by zero.");
  await expect(formula).toHaveValue("7 / 0");
  expect(await health()).toBe(41);

  await turnTo("Conditions");
  const prone = rule("Prone: Tests");
  await prone.getByRole("button", { name: "Add" }).click();
  await prone.getByRole("textbox", { name: "Modifier" }).pressSequentially("BANE");
  await gm.keyboard.press("Tab");
  await gm.keyboard.type("dodge, str");
  await gm.keyboard.press("Tab");
  await expect(prone).toContainText("Dodge, Strength tests: Bane");
  expect((await new AxeBuilder({ page: gm }).include(".rs-house-rules .window-content").analyze()).violations).toEqual(
    [],
  );

  await turnTo("Skills");
  await rules.getByRole("button", { name: "Remove Nature" }).click();
  await rules.getByRole("button", { name: "Add a skill" }).click();
  const prompt = gm.locator(".rs-prompt");
  await prompt.getByRole("textbox").fill("<b>Riding</b>");
  await prompt.getByRole("checkbox", { name: "Agility" }).check();
  await prompt.getByRole("button", { name: "Add" }).click();
  await expect(sheet).toContainText("<b>Riding</b>");
  await expect(sheet).not.toContainText("Nature");

  const downloading = gm.waitForEvent("download");
  await rules.getByRole("button", { name: "Export" }).click();
  const file = await (await downloading).path();
  await rules.getByRole("button", { name: "Reset all" }).click();
  await prompt.getByRole("button", { name: "Reset all" }).click();
  await expect(sheet).toContainText("Nature");

  const choosing = gm.waitForEvent("filechooser");
  await rules.getByRole("button", { name: "Import" }).click();
  await (await choosing).setFiles(file);
  await expect.poll(health).toBe(41);
  expect(await player.evaluate(() => game.settings.get("realmspire", "houseRules").games.realmspire)).toEqual({
    "pools/health/formula": "7 * END - 1",
    "conditions/prone/tests": [{ value: "bane", on: ["dodge", "strength"] }],
    "skills/nature": { removed: true },
    "skills/bRidingB": { name: "<b>Riding</b>", attributes: ["agility"] },
  });
  await turnTo("Formulas");
  await rules.getByRole("button", { name: "Reset Health" }).click();
  await expect(formula).toHaveValue("5 × END");
  await expect.poll(health).toBe(30);
});
