import { attempt, reportFailure } from "../apps/notices.ts";
import { FORMAT } from "../data/format-number.ts";
import { hasNewerFormat, isNewer, worldFormat, type Stored } from "../data/format.ts";
import { t } from "../i18n.ts";
import { Refusal } from "../play/commands/refusal.ts";
import { SYSTEM_ID } from "../settings.ts";

/** The kinds of document that the system writes. */
const GUARDED = ["Actor", "Item", "ActiveEffect", "ChatMessage", "Combat", "Combatant", "Macro"];

// The types know each hook by its name, and these names are put together.
interface OpenHooks {
  on(hook: string, listener: (subject: Stored & { type?: string }, changes: Stored) => boolean): number;
}

/** Marks a world with its format, and stops any write to newer data, whoever makes it. */
export function guardFormat(): void {
  // Foundry's own settings window would save this one.
  if (isNewer()) Object.assign(game.settings.settings.get(`${SYSTEM_ID}.ruleset`) ?? {}, { config: false });
  for (const name of GUARDED) {
    for (const action of ["Create", "Update", "Delete"]) {
      (Hooks as unknown as OpenHooks).on(`pre${action}${name}`, (subject, changes) => {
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
    else if (worldFormat() === 0 && game.users.activeGM?.id === game.user.id) {
      void attempt(() => game.settings.set(SYSTEM_ID, "format", FORMAT));
    }
  });
}
