import { AxeBuilder } from "@axe-core/playwright";
import { entry, expect, openSheet, openTab, test } from "./fixtures.ts";

const button = (root, name) => root.getByRole("button", { name });

test("a GM adds a condition with an ability, a number and a save, and a player has them", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1", { theme: "light" });
  await button(await openTab(gm, "Settings"), "House Rules").click();
  const rules = gm.locator(".rs-house-rules");
  const rule = (name) => rules.getByRole("group", { name, exact: true });
  async function add(page, verb, fields) {
    await button(rules.getByRole("navigation"), page).click();
    await button(rules, verb).click();
    for (const [name, text] of Object.entries<string>(fields))
      await gm.locator(".rs-prompt").getByRole("textbox", { name }).fill(text);
    await button(gm.locator(".rs-prompt"), "Add").click();
  }

  await add("Formulas", "Add a derived number", { Name: "Grit", Formula: "2x end" });
  await expect(rule("Grit: Formula")).toContainText("2 × END 5 = 10");
  await add("At 0 Health", "Add a save", { Name: "Shock" });
  await rule("Shock: A failure gives").getByRole("combobox").selectOption({ label: "Prone" });
  await expect(button(rule("Shock: Name"), "for good")).toBeDisabled();
  await add("Conditions", "Add a condition", { Name: "Poisoned" });
  const description = rule("Poisoned: Name").getByRole("textbox", { name: "Description" });
  await description.fill("<b>Until</b> an antidote");
  await description.press("Enter");
  await button(rule("Poisoned: Abilities"), "Edit").click();
  await gm.locator(".rs-abilities [data-action=addAbility]").click();
  await gm.getByRole("menuitem", { name: "Take damage each turn" }).click();
  await expect(rule("Poisoned: Abilities")).toContainText("1d4");
  await gm.locator(".rs-item [data-action=close]").click();
  expect((await new AxeBuilder({ page: gm }).include(".rs-house-rules .window-content").analyze()).violations).toEqual(
    [],
  );

  const sheet = await openSheet(player, "Brenna Ashdown");
  await expect(sheet).toContainText("Grit");
  await button(sheet, "Effects").click();
  await sheet.locator("[data-action=toggleCondition]", { hasText: "Poisoned" }).click();
  await sheet.getByRole("textbox", { name: "Note on Poisoned" }).fill("Marsh adder");
  await player.keyboard.press("Tab");
  await expect(sheet.locator(".rs-states")).toContainText("Poisoned");
  await button(rule("Poisoned: Name"), "Remove").click();
  await expect(sheet.locator(".rs-states")).not.toContainText("Poisoned");
  await button(rule("Poisoned: Name"), "Restore").click();
  await expect(sheet.getByRole("textbox", { name: "Note on Poisoned" })).toHaveValue("Marsh adder");
});

test("a GM makes a class, and a player picks it in creation and undoes that", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1", { theme: "light" });
  await gm.evaluate(async () => {
    await game.settings.set("realmspire", "ruleset", "unboundTales");
    const ownership = { default: 2 };
    await Item.createDocuments([
      { name: "Warden", type: "class", ownership },
      { name: "Dwarf", type: "ancestry", ownership, system: { offsets: { body: 2 } } },
      { name: "Hold Fast", type: "perk" },
    ]);
    await Actor.create({ name: "Bo", type: "character", ownership: { default: 3 } });
  });
  const warden = await openSheet(gm, "Warden", "Items");
  await entry(await openTab(gm, "Items"), "Hold Fast").dragTo(warden.getByRole("heading", { name: "Features" }));
  await warden.getByRole("textbox", { name: "Stamina" }).fill("30 + 4x body");
  await warden.getByRole("checkbox", { name: "Trained Body Defence" }).check();
  await expect(button(warden, "Delete Hold Fast")).toBeVisible();

  const sheet = await openSheet(player, "Bo");
  const state = () =>
    player.evaluate(() => {
      const { items, system } = game.actors.getName("Bo");
      return [items.size, system.pools.health.max];
    });
  await button(sheet, /^Dwarf/).click();
  await button(sheet, /^Warden/).click();
  await expect.poll(state).toEqual([3, 38]);
  await button(player.locator("#chat .rs-card", { hasText: "Hold Fast" }), "Undo").click();
  await expect.poll(state).toEqual([1, 45]);
});
