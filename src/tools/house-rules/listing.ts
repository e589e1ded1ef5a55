import { additionAt, isRemoved } from "../../rules/house-rules/additions.ts";
import { houseOf } from "../../rules/house-rules/overlay.ts";
import { valueAt } from "../../rules/house-rules/paths.ts";
import { placesOf, slotAt, type Slot } from "../../rules/house-rules/slots.ts";
import { own } from "../../rules/records.ts";
import type { Ruleset, Standing } from "../../rules/games/ruleset.ts";
import { standingOf } from "../../rules/games/standing.ts";
import { rulesetOf } from "../../settings.ts";
import { wordingOf, type Wording } from "./labels.ts";
import { remembered } from "./remembered.ts";
import { defaultOf } from "./vet.ts";

/** One thing that a GM can change, as it is now. */
export interface Entry extends Wording {
  readonly path: string;
  readonly slot: Slot;
  readonly value: unknown;
  readonly shipped: unknown;
  /** That of the value that ships; null for what the GM added. */
  readonly standing: Standing | null;
  readonly changed: boolean;
}

export const entriesOf = remembered((game): readonly Entry[] => {
  const inForce = houseOf(rulesetOf(game.id) ?? game)?.inForce ?? {};
  const places = placesOf(game);
  return [...new Set([...places.keys(), ...Object.keys(inForce)])].flatMap((path) => {
    const slot = slotAt(game, path);
    const wording = wordingOf(game, path);
    const added = additionAt(path)?.path;
    if (!slot || !wording || (added && added !== path && isRemoved(inForce[added]))) return [];
    const shipped = defaultOf(game, path);
    const standing = places.has(path) && !added ? standingAt(game, path) : null;
    return {
      ...wording,
      path,
      slot,
      shipped,
      standing,
      value: own(inForce, path) ?? shipped,
      changed: path in inForce || added !== undefined,
    };
  });
});

/** A value of which any part is ours is not to pass for the game's, and nor is what a rest does not mention. */
function standingAt(game: Ruleset, path: string): Standing {
  const dotted = path.replace(/\/(\d+)\//, (_, level: string) => `/${Number(level) - 1}/`).replaceAll("/", ".");
  const inner = Object.entries(game.standings).filter(([part]) => part.startsWith(`${dotted}.`));
  const isUnsaid = path.startsWith("rests/") && valueAt(game, path) === undefined;
  const all = [standingOf(game, dotted), ...inner.map(([, standing]) => standing)];
  const isOurs = /^conditions\/\w+\/(most|soaks|helps|disables|attackers)$/.test(path);
  if (isOurs || isUnsaid || all.includes("default")) return "default";
  return all.includes("ruling") ? "ruling" : standingOf(game, dotted);
}
