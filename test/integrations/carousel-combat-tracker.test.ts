// The module's side follows theripper93/combat-tracker-dock at 4ff9ee9: scripts/main.js and scripts/settings.js.
import { expect, test } from "vitest";
import { createCharacter } from "../support/actors.ts";
import { startWorld } from "../support/world.ts";

function startModule() {
  const config = { defaultAttributesConfig: () => ({ other: [{ attr: "hp" }] }) };
  Hooks.callAll("combat-tracker-dock-init", config);
  return config.defaultAttributesConfig();
}

test("portraits show Action Points, and other systems keep their entries", async () => {
  await startWorld();
  const { realmspire, other } = startModule();
  expect(other).toEqual([{ attr: "hp" }]);
  expect(realmspire).toEqual([{ attr: "pools.actions.value", icon: "fa-solid fa-bolt", units: "Action Points" }]);
  const actor = await createCharacter();
  await game.realmspire.setPool(actor, "actions", 1);
  expect(foundry.utils.getProperty(actor.system, realmspire[0].attr)).toBe(1);
});

test("a game with no such pool offers none", async () => {
  await startWorld();
  await game.settings.set("realmspire", "ruleset", "threeRanks");
  expect(startModule().realmspire).toEqual([]);
});
