import { isTemporary } from "../tools/self-check/leftovers.ts";
import type { Ruleset } from "../rules/games/ruleset.ts";
import { rulesetOf, worldRuleset } from "../settings.ts";

/** The world's game, then those of its actors. */
function gamesInPlay(): Ruleset[] {
  const ids = game.actors.contents.flatMap((actor) =>
    actor.isCreature() && !isTemporary(actor) ? [actor.system.ruleset] : [],
  );
  return [...new Set([worldRuleset().id, ...ids])].flatMap((id) => rulesetOf(id) ?? []);
}

/** Keeps a part of Foundry's configuration in step with the setting, the house rules and the world's actors. */
export function followGames(configure: (games: readonly Ruleset[]) => void): void {
  let games = [worldRuleset()];
  const refresh = (): void => configure((games = gamesInPlay()));
  configure(games);
  Hooks.once("ready", refresh);
  Hooks.on("realmspire.rulesChanged", refresh);
  Hooks.on("createActor", (actor) => {
    if (actor.isPlayable() && !isTemporary(actor) && !games.some(({ id }) => id === actor.system.ruleset)) refresh();
  });
}
