import { DEFAULT_GAME, GAMES } from "./rules/games/index.ts";
import { mapValues, own } from "./rules/records.ts";
import type { Ruleset } from "./rules/ruleset.ts";

export const SYSTEM_ID = "realmspire";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "realmspire.ruleset": string;
  }
}

export function registerSettings(): void {
  game.settings.register(SYSTEM_ID, "ruleset", {
    name: "REALMSPIRE.Settings.ruleset.name",
    hint: "REALMSPIRE.Settings.ruleset.hint",
    scope: "world",
    config: Object.keys(GAMES).length > 1,
    type: String,
    choices: mapValues(GAMES, ({ id }) => `REALMSPIRE.Games.${id}.name`),
    default: DEFAULT_GAME.id,
  });
}

/** The rules by which an actor or a card of this game is played; none if this release does not know the game. */
export function rulesetOf(id: string): Ruleset | undefined {
  return own(GAMES, id);
}

/** The game that new actors belong to. */
export function worldRuleset(): Ruleset {
  return rulesetOf(game.settings.get(SYSTEM_ID, "ruleset")) ?? DEFAULT_GAME;
}
