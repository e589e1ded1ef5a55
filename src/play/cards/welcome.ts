import { isNewer } from "../../data/format.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { requireSaved } from "../base/checks.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "realmspire.welcomed": boolean;
  }
}

export function registerWelcome(): void {
  game.settings.register(SYSTEM_ID, "welcomed", { scope: "world", config: false, type: Boolean, default: false });
}

/** Greets the GMs of a world once. No actor speaks it and no roll mode applies, so it does not go through `createCard`. */
export async function welcome(): Promise<void> {
  if (isNewer() || game.users.activeGM?.id !== game.user.id || game.settings.get(SYSTEM_ID, "welcomed")) return;
  if (!game.messages.some(({ type }) => type === "welcome")) {
    const whisper = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
    const content = `<p>${foundry.utils.escapeHTML(t("Welcome.title"))}</p>`;
    requireSaved(
      await ChatMessage.implementation.create({
        type: "welcome",
        whisper,
        content,
        speaker: { alias: game.system.title },
      }),
    );
  }
  await game.settings.set(SYSTEM_ID, "welcomed", true);
}
