import { SYSTEM_ID } from "../../settings.ts";
import { lazyMenu } from "../base/lazy-menu.ts";
import { attempt } from "../notices.ts";
import { leftovers } from "./leftovers.ts";

export function registerSelfCheck(): void {
  game.settings.registerMenu(SYSTEM_ID, "selfCheck", {
    name: "REALMSPIRE.SelfCheck.title",
    label: "REALMSPIRE.SelfCheck.open",
    hint: "REALMSPIRE.SelfCheck.hint",
    icon: "fa-solid fa-stethoscope",
    type: lazyMenu(async () => (await import("./self-check-window.ts")).openSelfCheck()),
    restricted: true,
  });
  Hooks.once("ready", () => {
    if (leftovers().length > 0) void attempt(async () => (await import("./scratch.ts")).removeLeftovers());
  });
}
