import { onDemand } from "../../on-demand.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { bindShiftKey } from "../keybindings.ts";
import { attempt } from "../notices.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "realmspire.turnBar": boolean;
  }
}

const turnBar = onDemand(() => import("./follow.ts"));

export function registerTurnBar(): void {
  game.settings.register(SYSTEM_ID, "turnBar", {
    name: "REALMSPIRE.Settings.turnBar.name",
    hint: "REALMSPIRE.Settings.turnBar.hint",
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
    onChange: () => void ui.combat?.render(),
  });
  bindShiftKey("turnBar", "KeyN", turnBar.focusTurnBar);
  // Nothing is loaded before the first combat. From then on the bar follows the tracker by itself.
  const id = Hooks.on("renderCombatTracker", ({ viewed }) => {
    if (!viewed?.started) return;
    Hooks.off("renderCombatTracker", id);
    void attempt(turnBar.followCombat);
  });
}
