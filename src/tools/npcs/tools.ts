import { onDemand } from "../../on-demand.ts";
import { worldRuleset } from "../../settings.ts";
import { openBook } from "../book/register.ts";

const quickWindow = onDemand(() => import("./quick-window.ts"));
const importWindow = onDemand(() => import("../importer/import-window.ts"));
const itemsWindow = onDemand(() => import("../importer/items-window.ts"));

export interface Tool {
  readonly key: string;
  readonly icon: string;
  readonly open: () => Promise<unknown>;
}

/** The ways to make NPCs in this world's game. */
export function npcTools(): Tool[] {
  const quick = { key: "quick", icon: "bolt", open: () => quickWindow.openQuickNpc() };
  const paste = { key: "paste", icon: "paste", open: () => importWindow.openImport() };
  return worldRuleset().npcs ? [quick, paste] : [paste];
}

export function itemTools(): Tool[] {
  return [
    { key: "pasteItems", icon: "paste", open: () => itemsWindow.openItemImport() },
    { key: "book", icon: "book", open: openBook },
  ];
}
