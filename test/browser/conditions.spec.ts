import { AxeBuilder } from "@axe-core/playwright";
import { expect, lastMessage, openSheet, openTab, test } from "./fixtures.ts";

const button = (root, name) => root.getByRole("button", { name });

test("a GM makes a condition that wears down and an action for everyone, and a player has both", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1", { theme: "light" });
  await button(await openTab(gm, "Settings"), "House Rules").click();
  const rules = gm.locator(".rs-house-rules");
  const rule = (name) => rules.getByRole("group", { name, exact: true });

  // Seven clicks make a condition like Bleeding.
  await button(rules.getByRole("navigation"), "Conditions").click();
  await button(rules, "Add a condition").click();
  const prompt = gm.locator(".rs-prompt");
  await prompt.getByRole("textbox", { name: "Name" }).fill("Acid");
  await prompt.getByRole("checkbox", { name: "value that stacks" }).check();
  await button(prompt, "Add").click();
  await button(rule("Acid: Abilities"), "Edit").click();
  await gm.locator(".rs-abilities [data-action=addAbility]").click();
  await gm.getByRole("menuitem", { name: "wear down" }).click();
  await expect(rule("Acid: Abilities")).toContainText("lower Acid");
  await expect(rule("Acid: Abilities")).not.toContainText("houseAcid");
  await gm.locator(".rs-item [data-action=close]").click();

  await button(rules.getByRole("navigation"), "Actions and spends").click();
  await expect(rules.locator(".rs-ability", { hasText: "Dash" })).toContainText("Our default");
  await button(rules, "Add ability").click();
  await gm.getByRole("menuitem", { name: "Soak damage" }).click();
  const name = rules.locator(".rs-ability-form").getByRole("textbox", { name: "Name" });
  await name.fill("Brace");
  await name.press("Tab");
  await expect(rules.locator(".rs-ability", { hasText: "Brace" })).toContainText("House rule");
  const { violations } = await new AxeBuilder({ page: gm }).include(".rs-house-rules .window-content").analyze();
  expect(violations).toEqual([]);

  const sheet = await openSheet(player, "Brenna Ashdown");
  await button(sheet, "Brace").click();
  await expect(lastMessage(player)).toContainText("Warded");
  await expect(sheet.locator(".rs-states")).toContainText("Warded 8");
  await button(sheet, "Effects").click();
  await sheet.locator("[data-action=toggleCondition]", { hasText: "Acid" }).click();
  await sheet.locator("[name='conditionValue.houseAcid']").fill("4");
  await player.keyboard.press("Tab");
  await expect(sheet.locator(".rs-states")).toContainText("Acid 4");
});
