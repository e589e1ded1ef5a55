import type { Page } from "@playwright/test";
import { settle } from "../browser/fixtures.ts";
import { ACTIONS } from "../play/actions-table.ts";
import { CROWDS } from "../support/trip-limits.ts";
import { addBench } from "./equip.ts";

/** Each action's trips to the server, by name, role and number of goblins. Each count has a sample world of its own. */
export async function countTrips(visit) {
  const count = (name, goblins, player?) =>
    visit(async (gm: Page, join) => {
      await addBench(gm);
      await gm.evaluate((given) => bench.prepareAction(...given), [name, goblins]);
      const acting: Page = player ? await join(player) : gm;
      if (player) await addBench(acting);
      await settle(gm);
      // Either client may be the one that throws.
      for (const page of new Set([gm, acting])) await page.evaluate((given) => bench.loadActionDice(given), name);
      await gm.evaluate(() => preview.ask("countTrips"));
      await acting.evaluate((given) => bench.runAction(given), name);
      await settle(gm);
      return gm.evaluate(() => preview.ask("trips"));
    }, "sample");

  const counts = {};
  for (const [name, { crowd, player }] of Object.entries(ACTIONS)) {
    console.error(`Trips: ${name}`);
    counts[name] = { gm: [], player: [] };
    for (const goblins of crowd ? CROWDS : [1]) {
      counts[name].gm.push(await count(name, goblins));
      if (player) counts[name].player.push(await count(name, goblins, player));
    }
  }
  return counts;
}
