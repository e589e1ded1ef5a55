import { countLanguages, type Novice } from "../../rules/advancement/creation.ts";
import type { PlayableActor } from "../types.ts";

export function noviceOf({ system }: PlayableActor): Novice {
  const { creature, rolled, origin } = system;
  const { languages } = creature.ruleset.creation;
  return {
    ruleset: creature.ruleset,
    scores: Object.values(system.asPayer(creature).storedScores),
    rolled,
    trained: Object.values(creature.state.trained ?? {}).filter(Boolean).length,
    ...(languages && { languages: { spent: countLanguages(origin.languages), allowed: creature.evaluate(languages) } }),
  };
}
