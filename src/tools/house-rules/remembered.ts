import type { Ruleset } from "../../rules/games/ruleset.ts";
import { rulesetOf } from "../../settings.ts";

/** Works something out once for a game, and again when its house rules change. The window asks at every keystroke. */
export function remembered<Value>(make: (game: Ruleset) => Value): (game: Ruleset) => Value {
  const known = new WeakMap<Ruleset, Value>();
  return (game) => {
    const inForce = rulesetOf(game.id) ?? game;
    const value = known.get(inForce) ?? make(game);
    known.set(inForce, value);
    return value;
  };
}
