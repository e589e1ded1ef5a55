import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, type Locator, type Page } from "@playwright/test";
import { ROOT } from "../../scripts/files.ts";
import { openTab, openWindow, ready, settle } from "../browser/fixtures.ts";
import { addHandles, closeWindows, CORIN, HEDDA, ORK, setStage, WOLF, YSOLDE } from "./stage.ts";

interface Table {
  readonly gm: Page;
  readonly player: Page;
}

const test = base.extend<object, { table: Table }>({
  table: [
    async ({ browser }, use, { project }) => {
      const { baseURL, viewport, actionTimeout = 0 } = project.use;
      const context = await browser.newContext({ baseURL, viewport, reducedMotion: "reduce" });
      context.setDefaultTimeout(actionTimeout);
      await context.addInitScript(addHandles);
      const open = async (user: string) => {
        const page = await openWindow(context);
        await page.goto(`?${new URLSearchParams({ user, theme: "dark", world: "empty" })}`, { timeout: 0 });
        await ready(page);
        // The time of day would make every card a changed file.
        await page.addStyleTag({ content: ".chat-message time { visibility: hidden; }" });
        return page;
      };
      await use({ gm: await open("gm"), player: await open("player1") });
      await context.close();
    },
    { scope: "worker" },
  ],
});

/** Takes `docs/images/<name>.webp`, cropped to the window or card that `arrange` returns, or to several. */
export function picture(name: string, arrange: (table: Table) => Promise<Locator | Locator[]>): void {
  test(name, async ({ table }) => {
    for (const page of [table.gm, table.player]) {
      await page.evaluate(closeWindows);
      await page.evaluate(() => preview.unloadDice());
      await openTab(page, "Chat");
    }
    await table.gm.evaluate(setStage, { party: [HEDDA, CORIN, YSOLDE], foes: [ORK, WOLF] });
    await settle(table.gm);
    const subjects = [await arrange(table)].flat();
    writeFileSync(join(ROOT, "docs/images", `${name}.webp`), await shoot(subjects));
  });
}

async function shoot(subjects: Locator[]): Promise<Buffer> {
  const page = subjects[0].page();
  await page.mouse.move(0, 0);
  await settle(page);
  for (const subject of subjects) await subject.scrollIntoViewIfNeeded();
  await page.evaluate(async () => {
    document.activeElement?.blur();
    await Promise.allSettled([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
  });
  const boxes = await Promise.all(subjects.map((subject) => subject.boundingBox()));
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  // Playwright's own screenshots are PNG or JPEG, and several times the size.
  const session = await page.context().newCDPSession(page);
  const clip = { x, y, width, height, scale: 1 };
  const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: 88, clip });
  await session.detach();
  return Buffer.from(data, "base64");
}
