import { Refusal } from "../rules/refusal.ts";
import { SYSTEM_ID } from "../settings.ts";
import { openSheet } from "./base/open-sheet.ts";
import { attempt } from "./notices.ts";

const SHIFT = "Shift" as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;

export function registerKeybindings(): void {
  bindShiftKey("ownSheet", "KeyM", openOwnSheet);
}

export function bindShiftKey(action: string, key: string, run: () => Promise<void>, { restricted = false } = {}): void {
  game.keybindings.register(SYSTEM_ID, action, {
    name: `REALMSPIRE.Keys.${action}.name`,
    hint: `REALMSPIRE.Keys.${action}.hint`,
    editable: [{ key, modifiers: [SHIFT] }],
    restricted,
    onDown() {
      void attempt(run);
      return true;
    },
  });
}

/** Foundry's own key for a sheet prefers the selected token. */
async function openOwnSheet(): Promise<void> {
  const owned = game.user.isGM ? [] : game.actors.filter(({ type, isOwner }) => type === "character" && isOwner);
  const actor = game.user.character ?? (owned.length === 1 ? owned[0] : undefined);
  if (!actor) throw new Refusal("noOwnCharacter");
  await openSheet(actor);
}
