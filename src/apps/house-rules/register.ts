import { onDemand } from "../../on-demand.ts";
import { mirrorAllConditions } from "../../play/mirrors.ts";
import type { Fault } from "../../rules/house-rules/fault.ts";
import { storedHouseRules, SYSTEM_ID } from "../../settings.ts";
import { EMPTY_BOOK } from "../../rules/house-rules/book.ts";
import { lazyMenu } from "../base/lazy-menu.ts";
import { attempt } from "../notices.ts";

const houseRules = onDemand(() => import("./house-rules-window.ts"));
const warnings = onDemand(() => import("./warnings.ts"));

export function registerHouseRules(): void {
  game.settings.registerMenu(SYSTEM_ID, "houseRules", {
    name: "REALMSPIRE.HouseRules.title",
    label: "REALMSPIRE.HouseRules.title",
    hint: "REALMSPIRE.HouseRules.hint",
    icon: "fa-solid fa-scale-balanced",
    type: lazyMenu(houseRules.openHouseRules),
    restricted: true,
  });

  const ready = new Promise((resolve) => Hooks.once("ready", () => resolve(null)));
  const tell = (failure?: [Actor.Implementation, string, Fault]): void =>
    void attempt(async () => {
      await ready;
      if (!game.user.isGM || JSON.stringify(storedHouseRules()) === JSON.stringify(EMPTY_BOOK)) return;
      const { tellOfFailure, tellOfFaults } = await import("./warnings.ts");
      return failure ? tellOfFailure(...failure) : tellOfFaults();
    });
  tell();
  Hooks.on("realmspire.houseRuleFailed", (...failure) => tell(failure));
  Hooks.on("realmspire.rulesChanged", () => {
    tell();
    redraw();
    if (game.users.activeGM?.id === game.user.id) void attempt(mirrorAllConditions);
  });
}

function redraw(): void {
  for (const app of foundry.applications.instances.values()) {
    if (app.options.classes.includes(SYSTEM_ID)) void app.render();
  }
  void ui.combat?.render();
  for (const token of game.scenes.viewed?.tokens ?? []) token.object?.renderFlags.set({ refreshBars: true });
}
