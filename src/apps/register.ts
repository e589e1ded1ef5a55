import { SYSTEM_ID } from "../settings.ts";
import { CharacterSheet } from "./actor/character-sheet.ts";
import { NpcSheet } from "./actor/npc-sheet.ts";
import { keepCardsCurrent } from "./chat/draw-card.ts";
import { EffectSheet } from "./effect/effect-sheet.ts";
import { registerInventory } from "./inventory/register.ts";
import { registerCombat } from "./combat/register.ts";
import { registerNpcTools } from "./npc/register.ts";
import { registerGmScreen } from "./gm-screen/register.ts";
import { registerHouseRules } from "./house-rules/register.ts";
import { registerSelfCheck } from "./self-check/register.ts";
import { RealmspireItemSheet } from "./item/item-sheet.ts";

export function registerApps(): void {
  const { DocumentSheetConfig } = foundry.applications.apps;
  const options = { makeDefault: true, label: "REALMSPIRE.Common.sheetName" };
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, CharacterSheet, { ...options, types: ["character"] });
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, NpcSheet, { ...options, types: ["npc"] });
  DocumentSheetConfig.registerSheet(Item, SYSTEM_ID, RealmspireItemSheet, options);
  DocumentSheetConfig.registerSheet(ActiveEffect, SYSTEM_ID, EffectSheet, options);
  registerInventory();
  registerCombat();
  registerNpcTools();
  registerGmScreen();
  registerHouseRules();
  registerSelfCheck();
  keepCardsCurrent();
}
