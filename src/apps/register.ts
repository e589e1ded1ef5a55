import { SYSTEM_ID } from "../settings.ts";
import { registerCombat } from "./canvas/register.ts";
import { keepCardsCurrent } from "./chat/refresh.ts";
import { registerFinder } from "./finder/open.ts";
import { registerKeybindings } from "./keybindings.ts";
import { CharacterSheet } from "./sheets/actor/character-sheet.ts";
import { CreatureSheet } from "./sheets/actor/creature-sheet.ts";
import { NpcSheet } from "./sheets/actor/npc-sheet.ts";
import { EffectSheet } from "./sheets/effect/effect-sheet.ts";
import { registerInventory } from "./sheets/inventory/register.ts";
import { RealmspireItemSheet } from "./sheets/item/item-sheet.ts";
import { registerTurnBar } from "./turn-bar/open.ts";

export function registerApps(): void {
  const { DocumentSheetConfig } = foundry.applications.apps;
  const options = { makeDefault: true, label: "REALMSPIRE.Common.sheetName" };
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, CharacterSheet, { ...options, types: ["character"] });
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, NpcSheet, { ...options, types: ["npc"] });
  DocumentSheetConfig.registerSheet(Item, SYSTEM_ID, RealmspireItemSheet, options);
  DocumentSheetConfig.registerSheet(ActiveEffect, SYSTEM_ID, EffectSheet, options);
  registerInventory();
  registerFinder();
  registerCombat();
  registerTurnBar();
  registerKeybindings();
  keepCardsCurrent();
  // A sheet shows how many rounds its effects have left, which changes with no change to its actor.
  Hooks.on("updateCombat", redrawEffectTabs);
}

function redrawEffectTabs(): void {
  for (const app of foundry.applications.instances.values()) {
    if (app instanceof CreatureSheet && app.tabGroups.primary === "effects") void app.render();
  }
}
