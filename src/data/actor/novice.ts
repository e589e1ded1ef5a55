import type { Novice } from "../../rules/advancement/creation.ts";
import type { PlayableActor } from "../types.ts";

export function noviceOf({ system }: PlayableActor): Novice {
  const { creature, rolled, trained } = system;
  return {
    ruleset: creature.ruleset,
    scores: Object.values(system.asPayer(creature).storedScores),
    rolled,
    trained: Object.values(trained).filter(Boolean).length,
  };
}
