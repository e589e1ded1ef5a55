import type { Shortcut } from "./apps/combat/hotbar.ts";
import { attempt } from "./apps/notices.ts";
import { mirrorAllConditions } from "./play/mirrors.ts";

export const combatApi = {
  refreshConditionIcons: mirrorAllConditions,

  /** What a hotbar macro calls. It stands for a click on the sheet, so it opens dialogs and shows a refusal. */
  runShortcut(shortcut: Shortcut, event?: { shiftKey?: boolean }): Promise<void> {
    const keys = { shiftKey: event?.shiftKey ?? false };
    return attempt(async () => (await import("./apps/combat/hotbar.ts")).runShortcut(shortcut, keys));
  },
};
