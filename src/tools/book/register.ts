import { onDemand } from "../../on-demand.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { settingsMenu } from "../settings-menu.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "realmspire.importedBooks": ObjectConstructor;
  }
}

const bookWindow = onDemand(() => import("./book-window.ts"));

export const openBook = (): Promise<void> => bookWindow.openBook();

export function registerBook(): void {
  game.settings.register(SYSTEM_ID, "importedBooks", { scope: "world", config: false, type: Object, default: {} });
  game.settings.registerMenu(SYSTEM_ID, "book", {
    name: "REALMSPIRE.Book.title",
    label: "REALMSPIRE.Book.title",
    hint: "REALMSPIRE.Book.hint",
    icon: "fa-solid fa-book",
    type: settingsMenu(openBook),
    restricted: true,
  });
}
