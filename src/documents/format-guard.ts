import { reportFailure } from "../apps/notices.ts";
import { hasNewerFormat, isNewer, type Stored } from "../data/format.ts";
import { t } from "../i18n.ts";
import { openHooks } from "../play/base/hooks.ts";
import { Refusal } from "../rules/refusal.ts";
import { SYSTEM_ID } from "../settings.ts";

/** The kinds of document that the system writes. */
const GUARDED = ["Actor", "Item", "ActiveEffect", "ChatMessage", "Combat", "Combatant", "Macro"];

/** Stops any write to newer data, whoever makes it. */
export function guardFormat(): void {
  // Foundry's own settings window would save this one.
  if (isNewer()) Object.assign(game.settings.settings.get(`${SYSTEM_ID}.ruleset`) ?? {}, { config: false });
  for (const name of GUARDED) {
    for (const action of ["Create", "Update", "Delete"]) {
      openHooks().on(`pre${action}${name}`, (subject: Stored & { type?: string }, changes: Stored) => {
        const isTalk = name === "ChatMessage" && subject.type === "base";
        // One newer document may be thrown away whole.
        const touched = action === "Delete" && !subject.parent ? undefined : subject;
        if (isTalk || !(isNewer(touched) || hasNewerFormat(changes))) return true;
        reportFailure(new Refusal("newerFormat"));
        return false;
      });
    }
  }
  Hooks.once("ready", () => {
    if (isNewer()) ui.notifications.warn(t("Format.newerWorld"), { permanent: true });
  });
}
