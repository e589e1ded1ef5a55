import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";

it.each([
  ["realmspire", { listed: 0, switches: 1 }],
  ["uesrpg", { listed: 1, switches: 0 }],
])("%s: a sheet speaks of memorising only if the game has it", async (ruleset, expected) => {
  await startWorld();
  const items = [{ name: "Zap", type: "spell", system: { memorised: false } }];
  const { sheet } = await Actor.create({ name: "Ivo", type: "npc", system: { ruleset }, items });
  await sheet.render({ force: true });
  const count = (selector) => sheet.element.querySelectorAll(selector).length;
  const listed = count(".rs-spell-section li");
  sheet.element.querySelector("[data-action=tab][data-tab=features]").click();
  await expect.poll(() => count("[data-action=deleteItem]")).toBe(1);
  expect({ listed, switches: count("[data-action=memorise]") }).toEqual(expected);
});
