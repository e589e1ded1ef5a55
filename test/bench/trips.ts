import type { Page } from "@playwright/test";
import { settle } from "../browser/fixtures.ts";
import { ACTIONS } from "../play/actions-table.ts";
import { CROWDS } from "../support/trip-limits.ts";
import { addBench } from "./equip.ts";

/** Each count has a sample world of its own. */
const count = (visit, name, crowd, player?) =>
  visit(async (gm: Page, join) => {
    await addBench(gm);
    await gm.evaluate((given) => bench.prepareAction(...given), [name, crowd]);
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

/** Each action's trips to the server, by name, role and number of goblins. */
export async function countTrips(visit) {
  const counts = {};
  for (const [name, { crowd, player }] of Object.entries(ACTIONS)) {
    console.error(`Trips: ${name}`);
    counts[name] = { gm: [], player: [] };
    for (const goblins of crowd ? CROWDS : [1]) {
      counts[name].gm.push(await count(visit, name, goblins));
      if (player) counts[name].player.push(await count(visit, name, goblins, player));
    }
  }
  return counts;
}

/** The actions that take more trips on a full scene when its bystanders have their abilities. */
export async function compareTrips(visit) {
  const slower: string[][] = [];
  let compared = 0;
  for (const [name, { player }] of Object.entries(ACTIONS)) {
    console.error(`Trips among 50 tokens: ${name}`);
    for (const user of player ? [undefined, player] : [undefined]) {
      const plain = await count(visit, name, { haveAbilities: false }, user);
      const { shown, written } = await count(visit, name, { haveAbilities: true }, user);
      compared++;
      if (shown > plain.shown || written > plain.written)
        slower.push([
          name[0].toUpperCase() + name.slice(1),
          user ? "A player" : "A GM",
          `${plain.shown} / ${plain.written}`,
          `${shown} / ${written}`,
        ]);
    }
  }
  return { compared, slower };
}
