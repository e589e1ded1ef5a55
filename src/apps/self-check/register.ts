import { SYSTEM_ID } from "../../settings.ts";
import { attempt } from "../notices.ts";
import { leftovers } from "./leftovers.ts";

/** Foundry wants a menu's class at start-up. This one only loads the real window. */
class SelfCheckMenu extends foundry.applications.api.ApplicationV2 {
  override async render(): Promise<this> {
    await attempt(async () => (await import("./self-check-window.ts")).openSelfCheck());
    return this;
  }
}

export function registerSelfCheck(): void {
  game.settings.registerMenu(SYSTEM_ID, "selfCheck", {
    name: "REALMSPIRE.SelfCheck.title",
    label: "REALMSPIRE.SelfCheck.open",
    hint: "REALMSPIRE.SelfCheck.hint",
    icon: "fa-solid fa-stethoscope",
    type: SelfCheckMenu,
    restricted: true,
  });
  Hooks.once("ready", () => {
    if (leftovers().length > 0) void attempt(async () => (await import("./scratch.ts")).removeLeftovers());
  });
}
