import type { Page } from "@playwright/test";

/** What is left after opening and closing every window `rounds` times, and what there was after warming up. */
export async function countLeaks(page: Page, { warmUp, rounds }) {
  const session = await page.context().newCDPSession(page);
  const after = async (count) => {
    const windows = await page.evaluate((given) => bench.openAndCloseAll(given), count);
    // The browser holds on to what was last drawn until the next frame, and frees elements a collection after their wrappers.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    for (let pass = 0; pass < 3; pass++) await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
    const { usedSize: heap } = await session.send("Runtime.getHeapUsage");
    return { windows, listeners, hooks: await page.evaluate(() => bench.countHooks()), nodes, heap };
  };
  return { before: await after(warmUp), after: await after(rounds) };
}
