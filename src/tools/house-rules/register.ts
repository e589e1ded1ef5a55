import { redrawToken } from "../../compat/token-redraw.ts";
import { onDemand } from "../../on-demand.ts";
import { syncAllDerivedStatuses } from "../../play/changes/derived-statuses.ts";
import { GAMES } from "../../rules/games/index.ts";
import { isBook } from "../../rules/house-rules/book.ts";
import { houseOf } from "../../rules/house-rules/overlay.ts";
import { rulesetOf, storedHouseRules, SYSTEM_ID } from "../../settings.ts";
import { settingsMenu } from "../settings-menu.ts";
import { attempt } from "../../apps/notices.ts";

const houseRules = onDemand(() => import("./house-rules-window.ts"));
const warnings = onDemand(() => import("./warnings.ts"));

export function registerHouseRules(): void {
  game.settings.registerMenu(SYSTEM_ID, "houseRules", {
    name: "REALMSPIRE.HouseRules.title",
    label: "REALMSPIRE.HouseRules.title",
    hint: "REALMSPIRE.HouseRules.hint",
    icon: "fa-solid fa-scale-balanced",
    type: settingsMenu(houseRules.openHouseRules),
    restricted: true,
  });

  const ready = new Promise((resolve) => Hooks.once("ready", () => resolve(null)));
  const tellGm = (tell: () => unknown): void =>
    void attempt(async () => {
      await ready;
      if (game.user.isGM) await tell();
    });
  const tellOfFaults = (): unknown => areRulesSound() || warnings.tellOfFaults();
  tellGm(tellOfFaults);
  Hooks.on("realmspire.houseRuleFailed", (...failure) => tellGm(() => warnings.tellOfFailure(...failure)));
  Hooks.on("realmspire.rulesChanged", () => {
    tellGm(tellOfFaults);
    redraw();
    if (game.users.activeGM?.id === game.user.id) void attempt(syncAllDerivedStatuses);
  });
}

function areRulesSound(): boolean {
  const games = Object.keys(GAMES).flatMap((id) => rulesetOf(id) ?? []);
  return isBook(storedHouseRules()) && games.every((ruleset) => !houseOf(ruleset)?.faults.length);
}

function redraw(): void {
  for (const app of foundry.applications.instances.values()) {
    if (app.options.classes.includes(SYSTEM_ID)) void app.render();
  }
  void ui.combat?.render();
  for (const token of game.scenes.viewed?.tokens ?? []) redrawToken(token);
}
