import AxeBuilder from "@axe-core/playwright";
import { expect, openTab, readNotices, settle, test } from "./fixtures.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function runSelfCheck(gm) {
  await (await openTab(gm, "Settings")).getByRole("button", { name: "Open the Self-Check" }).click();
  const window = gm.locator(".rs-self-check");
  await window.getByRole("button", { name: "Run the checks" }).click();
  await window.getByRole("button", { name: "Copy the report" }).click({ timeout: 90_000 });
  return gm.evaluate(() => navigator.clipboard.readText());
}

const startCombat = (gm) =>
  gm.evaluate(() => Combat.create({ combatants: [{ actorId: game.actors.contents[0].id }] }).then(() => {}));

test("a GM runs the self-check and copies its report, and a player sees nothing", async ({ join, expectError }) => {
  test.setTimeout(120_000);
  expectError(/money/);
  const [gm, player] = [await join("gm"), await join("player1")];
  await startCombat(gm);
  await settle(gm);
  await expect((await openTab(player, "Settings")).getByRole("button", { name: "Open the Self-Check" })).toHaveCount(0);
  await player.evaluate(() => {
    window.sawIt = false;
    const look = () => (window.sawIt ||= /self-check/i.test(document.body.textContent));
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
  });

  const report = await runSelfCheck(gm);
  expect(report).toMatch(/\n\d+ passed, 0 failed, 0 skipped\n/);
  expect(report).not.toMatch(/Brenna|player1|127\.0\.0\.1/);
  const axe = new AxeBuilder({ page: gm }).include(".rs-self-check").withTags(["wcag2a", "wcag2aa", "wcag21aa"]);
  expect((await axe.analyze()).violations).toEqual([]);
  await settle(gm);
  expect([await player.evaluate(() => window.sawIt), await readNotices(player)]).toEqual([false, []]);
});

test("it notices late macros and drag data, missing styles, and a sidebar and tracker of another shape", async ({
  join,
  expectError,
}) => {
  test.setTimeout(120_000);
  expectError(/money/);
  const gm = await join("gm");
  await startCombat(gm);
  await gm.evaluate(() => {
    const styles = [...document.styleSheets].find((sheet) =>
      [...sheet.cssRules].some(({ cssText }) => /realmspire\.css|rs-card/.test(cssText)),
    );
    styles.disabled = true;
    const { execute } = Macro.prototype;
    Macro.prototype.execute = function () {
      return new Promise((resolve) => setTimeout(() => resolve(execute.call(this))));
    };
    const sheet = foundry.applications.sheets.ActorSheetV2.prototype;
    sheet._onDragStart = async ({ currentTarget, dataTransfer }) => {
      const { uuid } = await foundry.utils.fromUuid(
        game.actors.contents.at(-1).items.get(currentTarget.dataset.itemId).uuid,
      );
      dataTransfer.setData("text/plain", JSON.stringify({ type: "Item", uuid }));
    };
    for (const [tab, selector] of [
      [ui.actors, ".header-actions"],
      [ui.items, ".header-actions"],
      [ui.combat, ".token-name"],
    ]) {
      const replace = tab._replaceHTML.bind(tab);
      tab._replaceHTML = (nodes, content) => {
        replace(nodes, content);
        for (const found of content.querySelectorAll(selector)) found.className = "";
      };
    }
    for (const row of ui.compendium.element.querySelectorAll("[data-pack]")) delete row.dataset.pack;
  });
  const report = await runSelfCheck(gm);
  expect(report.match(/(?<=^Failed: ).+/gm)).toEqual([
    "macros",
    "drags",
    "styles",
    "itemsTab",
    "sidebar",
    "compendiumRows",
    "tracker",
  ]);
});
