import { api } from "./api.ts";
import { claimKeysWhileFocused } from "./apps/base/keyboard.ts";
import { registerApps } from "./apps/register.ts";
import { registerModels } from "./data/models.ts";
import { registerRolls } from "./dice/rolls.ts";
import { guardFormat } from "./documents/format-guard.ts";
import { registerDocuments } from "./documents/register.ts";
import { registerStatuses } from "./documents/statuses.ts";
import { listenToRelay } from "./play/relay.ts";
import { registerSettings } from "./settings.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
}

Hooks.once("init", () => {
  registerSettings();
  registerModels();
  registerDocuments();
  guardFormat();
  registerStatuses();
  registerRolls();
  registerApps();
  Object.assign(game, { realmspire: api });
});

Hooks.once("ready", () => {
  listenToRelay();
  // oxlint-disable-next-line no-restricted-globals -- For the chat and the sidebar; each of our windows covers itself.
  claimKeysWhileFocused(document.body);
});
