import { isActorBuilt } from "./compat/token-actor.ts";
import type { Creature, CreatureState } from "./rules/creature/creature.ts";
import { DEFAULT_GAME, GAMES } from "./rules/games/index.ts";
import { EMPTY_BOOK, rulesIn } from "./rules/house-rules/book.ts";
import { safeCreature } from "./rules/house-rules/fallback.ts";
import type { Fault } from "./rules/creature/fault.ts";
import { overlay } from "./rules/house-rules/overlay.ts";
import { mapValues, own } from "./rules/records.ts";
import type { Ruleset } from "./rules/games/ruleset.ts";

export const SYSTEM_ID = "realmspire";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "realmspire.ruleset": string;
    "realmspire.houseRules": ObjectConstructor;
    "realmspire.openNpcs": boolean;
    "realmspire.landHits": boolean;
  }
  namespace Hooks {
    interface HookConfig {
      "realmspire.rulesChanged": () => void;
      "realmspire.secretsChanged": () => void;
      "realmspire.houseRuleFailed": (actor: Actor.Implementation, game: string, fault: Fault) => void;
    }
  }
}

/** Each game under its house rules, built when first asked for. */
const rulesets = new Map<string, Ruleset>();

export function registerSettings(): void {
  game.settings.register(SYSTEM_ID, "ruleset", {
    name: "REALMSPIRE.Settings.ruleset.name",
    hint: "REALMSPIRE.Settings.ruleset.hint",
    scope: "world",
    config: Object.keys(GAMES).length > 1,
    type: String,
    choices: mapValues(GAMES, ({ id }) => `REALMSPIRE.Games.${id}.name`),
    default: DEFAULT_GAME.id,
    onChange: () => void Hooks.callAll("realmspire.rulesChanged"),
  });
  game.settings.register(SYSTEM_ID, "openNpcs", {
    name: "REALMSPIRE.Settings.openNpcs.name",
    hint: "REALMSPIRE.Settings.openNpcs.hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: false,
    onChange: () => void Hooks.callAll("realmspire.secretsChanged"),
  });
  game.settings.register(SYSTEM_ID, "landHits", {
    name: "REALMSPIRE.Settings.landHits.name",
    hint: "REALMSPIRE.Settings.landHits.hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  game.settings.register(SYSTEM_ID, "houseRules", {
    scope: "world",
    config: false,
    type: Object,
    default: EMPTY_BOOK,
    onChange() {
      rulesets.clear();
      resetActors();
      Hooks.callAll("realmspire.rulesChanged");
    },
  });
}

export function storedHouseRules(): unknown {
  return game.settings.get(SYSTEM_ID, "houseRules");
}

/** The rules by which an actor or a card of this game is played; none if this release does not know the game. */
export function rulesetOf(id: string): Ruleset | undefined {
  const shipped = own(GAMES, id);
  if (!shipped) return undefined;
  let ruleset = rulesets.get(id);
  if (!ruleset) {
    const rules = rulesIn(storedHouseRules(), id);
    rulesets.set(id, (ruleset = Object.keys(rules).length > 0 ? overlay(shipped, rules) : shipped));
  }
  return ruleset;
}

/** A house formula that fails for this actor gives way to the default, and a hook says so. */
export function creatureFor(actor: Actor.Implementation, ruleset: Ruleset, state: CreatureState): Creature {
  return safeCreature(ruleset, state, (fault) => Hooks.callAll("realmspire.houseRuleFailed", actor, ruleset.id, fault));
}

/** The game that new actors belong to. */
export function worldRuleset(): Ruleset {
  return rulesetOf(game.settings.get(SYSTEM_ID, "ruleset")) ?? DEFAULT_GAME;
}

/** Unlinked tokens come last, as they are built on the world's actors. Those not yet built will get the new rules. */
function resetActors(): void {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const unlinked = tokens.flatMap((token) => (!token.actorLink && isActorBuilt(token) && token.actor) || []);
  const packed = game.packs.contents.flatMap(
    (pack) => pack.filter((entry) => entry instanceof Actor) as Actor.Stored[],
  );
  for (const actor of [...game.actors, ...packed, ...unlinked]) actor.reset();
}
