import { worldRuleset } from "../../settings.ts";

export interface Tool {
  readonly key: string;
  readonly icon: string;
  readonly open: () => Promise<unknown>;
}

/** The ways to make NPCs in this world's game. */
export function npcTools(): Tool[] {
  const quick = { key: "quick", icon: "bolt", open: async () => (await import("./quick-window.ts")).openQuickNpc() };
  const paste = { key: "paste", icon: "paste", open: async () => (await import("./import-window.ts")).openImport() };
  return worldRuleset().npcs ? [quick, paste] : [paste];
}
