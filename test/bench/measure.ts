import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { addBench, equip, TENFOLD, USUAL } from "./equip.ts";
import { countLeaks } from "./leaks.ts";
import { profiled } from "./profile.ts";

const LEAK_ROUNDS = 200;

/** `visit` lends a task a GM's page in a new, empty world. Profiles are kept in `folder`. */
export async function measure({ visit, seed, isWanted, folder }) {
  const results: any = { features: {}, drawings: {} };
  mkdirSync(folder, { recursive: true });

  const inWorld = (size, task) =>
    visit(async (page) => {
      await equip(page, size, seed);
      return task(page);
    });

  async function time(page: Page, name, [warmUp, runs], run) {
    console.error(name);
    await page.evaluate((start) => bench.seed(start), seed);
    await run(warmUp);
    const { profile, timing } = await profiled(page, () => run(runs));
    writeFileSync(join(folder, `${name.replaceAll(/\W+/g, "-")}.cpuprofile`), JSON.stringify(profile));
    return timing;
  }

  for (const size of [USUAL, TENFOLD]) {
    await inWorld(size, async (page) => {
      for (const { name, ways } of await page.evaluate(() => bench.features)) {
        for (const way of isWanted(name) ? ways : []) {
          const run = (runs) => page.evaluate((given) => bench.timeFeature(...given), [name, way, runs]);
          const timing = await time(
            page,
            `${name}, ${way}, ${size.items} items`,
            size === USUAL ? [2, 5] : [1, 3],
            run,
          );
          ((results.features[name] ??= {})[way] ??= []).push(timing);
          await page.evaluate(() => bench.tidy());
        }
      }
    });
  }

  await inWorld({ items: 2, crowd: 0 }, async (page) => {
    for (const name of (await page.evaluate(() => bench.drawings)).filter(isWanted)) {
      const run = (runs) => page.evaluate((given) => bench.timeDrawing(...given), [name, runs]);
      results.drawings[name] = await time(page, name, name.includes(",000") ? [2, 5] : [10, 15], run);
      await page.evaluate(() => bench.tidy());
    }
  });

  const amongBystanders = await visit((page) => addBench(page).then(() => page.evaluate(() => bench.amongBystanders)));
  for (const name of amongBystanders.filter(isWanted)) {
    await visit(async (page) => {
      await addBench(page);
      await page.evaluate((given) => bench.setScene(given), name);
      const run = (runs) => page.evaluate((given) => bench.timeAmongBystanders(...given), [name, runs]);
      results.drawings[name] = await time(page, name, [10, 15], run);
    }, "sample");
  }

  if (isWanted("100 tokens"))
    results.group = await inWorld({ ...USUAL, crowd: 100 }, (page) => page.evaluate(() => bench.countGroupAction()));

  if (isWanted("Leaks")) {
    console.error("Leaks");
    const counts = await inWorld({ items: 5, crowd: 2 }, (page) =>
      countLeaks(page, { warmUp: 20, rounds: LEAK_ROUNDS }),
    );
    results.leaks = { ...counts, rounds: LEAK_ROUNDS };
  }
  return results;
}
