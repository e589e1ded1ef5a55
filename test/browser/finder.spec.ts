import { AxeBuilder } from "@axe-core/playwright";
import { expect, openSheet, openTab, test, token } from "./fixtures.ts";

const button = (root, name) => root.getByRole("button", { name, exact: true });

test("a player finds, reads, buys and drags, while the GM finds an NPC and adds to the world", async ({ join }) => {
  const [gm, player] = [await join("gm"), await join("player1")];
  const sheet = await openSheet(player, "Brenna Ashdown");
  await button(sheet, "Inventory").click();
  await button(sheet, "Add an item").click();
  const finder = player.locator(".rs-finder");
  const rows = finder.locator(".rs-row");
  await expect(rows).toHaveCount(15);
  await rows.last().scrollIntoViewIfNeeded();
  await expect(rows.nth(15)).toBeAttached();

  // The search box has had the keyboard since the window opened.
  await player.keyboard.type("weapons under 3 galleons");
  await expect(rows.locator(".rs-entry b")).toHaveText(["Club", "Quarterstaff", "Sling", "Throwing Knife"]);
  await gm.evaluate(async () => {
    const description = "<p>A stick of <em>seasoned</em> ash.</p>";
    await Item.create({
      name: "Ash Rod",
      type: "weapon",
      system: { price: 2, description },
      ownership: { default: 2 },
    });
  });
  await rows.getByRole("button", { name: /^Ash Rod/ }).click();
  await expect(finder.locator(".rs-details em")).toHaveText("seasoned");
  await expect(finder.getByRole("searchbox")).toHaveValue("weapons under 3 galleons");
  expect((await new AxeBuilder({ page: player }).include(".rs-finder .window-content").analyze()).violations).toEqual(
    [],
  );

  await finder.getByRole("combobox", { name: "From" }).selectOption("This world");
  await expect(rows.locator(".rs-entry b")).toHaveText(["Ash Rod"]);
  await finder.getByRole("combobox", { name: "From" }).selectOption("Any");

  const money = () => player.evaluate(() => game.actors.getName("Brenna Ashdown").system.money);
  const before = await money();
  await button(finder, "Buy: Ash Rod").click();
  await button(player.locator(".rs-prompt"), "Buy").click();
  await expect(sheet.locator(".rs-goods")).toContainText("Ash Rod");
  await expect(finder.getByRole("searchbox")).toBeFocused();
  await rows.filter({ hasText: "Sling" }).dragTo(sheet.locator("[data-carry=carried] h2 small"));
  await button(player.locator(".rs-prompt"), "Buy").click();
  await expect(rows.filter({ hasText: "Sling" })).toContainText("has 1");
  await expect.poll(money).toBe(before - 3);
  await finder.getByRole("searchbox").press("Escape");
  await expect(finder).toHaveCount(0);
  await expect(sheet).toBeVisible();

  await gm.evaluate(async () => (await Item.create({ name: "Flicker Charm", type: "spell" })).id);
  await button(await openTab(gm, "Items"), "Find Items").click();
  await gm.locator(".rs-finder").getByRole("searchbox").fill("flicker");
  await expect(gm.locator(".rs-finder .rs-row")).toHaveText([
    /Flicker Charm.*Hidden from players/s,
    /Flicker Shield.*\d Mana/s,
  ]);
  await gm.keyboard.press("Escape");

  await button(await openTab(gm, "Actors"), "Find NPCs").click();
  const npcs = gm.locator(".rs-finder");
  await npcs.getByRole("searchbox").fill("villager rank 1");
  await expect(npcs.locator(".rs-row")).toHaveCount(1);
  await npcs.locator(".rs-row").dragTo(gm.locator("#scene"), { targetPosition: { x: 700, y: 20 } });
  await expect(token(gm, "Villager")).toBeAttached();
});
