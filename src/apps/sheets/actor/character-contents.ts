import { clicksOn, type SheetContents } from "../../base/sheet-contents.ts";
import { ADVANCEMENT_CLICKS } from "./advancement-clicks.ts";
import { advancementView } from "./advancement-view.ts";
import { attributesView } from "./attributes-view.ts";
import type { CharacterSheet } from "./character-sheet.ts";
import { CREATION_CLICKS, creationView } from "./creation.ts";
import { creatureContents } from "./creature-contents.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";

export function characterContents(sheet: CharacterSheet): SheetContents {
  const creature = creatureContents(sheet);
  let givesFree = false;
  const toggleFree = (): Promise<unknown> => {
    givesFree = !givesFree;
    return sheet.render();
  };
  return {
    ...creature,
    clicks: { ...creature.clicks, ...clicksOn(sheet, { ...CREATION_CLICKS, ...ADVANCEMENT_CLICKS, toggleFree }) },
    partView(partId, context: SheetContext) {
      const creating = sheet.isCreating;
      const editing = context.editing || creating;
      if (partId === "header") return { ...headerView(context), editing, creating };
      if (partId === "attributes") return attributesView({ ...context, editing }, creating);
      if (partId === "creation") return creationView(context);
      if (partId === "advancement") return advancementView(context, givesFree);
      return creature.partView(partId, context);
    },
  };
}
