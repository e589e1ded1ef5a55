import type { ActorChange } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { reversal, type Alteration } from "../../rules/creature/alteration.ts";
import { switchedConditions } from "./conditions.ts";

/** What a change does to an actor besides its pools, scores and conditions. */
export type Marks = Pick<ActorChange, "sessions" | "rested" | "heavyBlow" | "liftedBlow">;

export type Altering = Alteration & Marks;

export function opposite(change: Omit<ActorChange, "actor">): Altering {
  return { ...reversal(change), ...unmarking(change) };
}

export function unmarking({ sessions = 0, rested, heavyBlow, liftedBlow }: Marks): Marks {
  return {
    sessions: 0 - sessions,
    ...(rested !== undefined && { rested: !rested }),
    ...(heavyBlow && { liftedBlow: heavyBlow }),
    ...(liftedBlow && { heavyBlow: liftedBlow }),
  };
}

/** A fresh wound starts the list anew. One that was switched on by hand rests on no blow, so no Undo removes it. */
export function blowsAfter(actor: PlayableActor, { heavyBlow, liftedBlow }: Marks): string[] {
  const { creature, woundedBy } = actor.system;
  const { wound } = creature.ruleset.harm;
  if (!heavyBlow || !wound) return woundedBy.filter((blow) => blow !== liftedBlow);
  if (!switchedConditions(actor).includes(wound)) return [heavyBlow];
  return woundedBy.length > 0 ? [...woundedBy, heavyBlow] : [];
}

export function marksOf(
  { system }: PlayableActor,
  { startsGameSession, sessions = startsGameSession ? 1 : 0, rested = system.rested, heavyBlow, liftedBlow }: Altering,
): Marks {
  return {
    ...(sessions !== 0 && { sessions }),
    ...(rested !== system.rested && { rested }),
    ...(heavyBlow && { heavyBlow }),
    ...(liftedBlow && { liftedBlow }),
  };
}
