import { onDemand } from "../../on-demand.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { settingsMenu } from "../settings-menu.ts";
import { attempt } from "../../apps/notices.ts";
import { leftovers } from "./leftovers.ts";

const selfCheck = onDemand(() => import("./self-check-window.ts"));
const scratch = onDemand(() => import("./scratch.ts"));

export function registerSelfCheck(): void {
  game.settings.registerMenu(SYSTEM_ID, "selfCheck", {
    name: "REALMSPIRE.SelfCheck.title",
    label: "REALMSPIRE.SelfCheck.open",
    hint: "REALMSPIRE.SelfCheck.hint",
    icon: "fa-solid fa-stethoscope",
    type: settingsMenu(selfCheck.openSelfCheck),
    restricted: true,
  });
  Hooks.once("ready", () => {
    if (leftovers().length > 0) void attempt(scratch.removeLeftovers);
  });
}
