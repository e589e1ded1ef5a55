import type { PlayableActor } from "../../data/types.ts";
import type { Distance } from "../../rules/combat/distance.ts";
import { measure } from "./measure.ts";
import { tokenOf } from "./names.ts";

export interface ActorNearby {
  readonly actor: PlayableActor;
  readonly whose: "ally" | "foe";
  readonly distance: () => Distance | null;
}

/**
 * The allies and foes on an actor's scene that pass a test. A character with no token has the other characters that
 * players own for allies. No player's actor notices a hidden token, or its offer would give that token away.
 * With a `judge`, they are that actor's allies and foes, and only the distances are the subject's.
 */
export function actorsAround(
  subject: PlayableActor,
  chosen: readonly string[],
  isWanted: (actor: PlayableActor) => boolean,
  judge = subject,
): ActorNearby[] {
  const own = tokenOf(subject, chosen);
  const isOther = (actor: Actor.Implementation | null): actor is PlayableActor =>
    actor !== null && actor !== subject && actor.isPlayable() && isWanted(actor);
  if (!own?.parent) {
    const party: Actor.Implementation[] = isOfParty(subject) ? game.actors.contents.filter(isOfParty) : [];
    return party.filter(isOther).map((actor) => ({ actor, whose: "ally", distance: () => null }));
  }
  const { disposition } = (judge !== subject && tokenOf(judge, chosen)) || own;
  const found = new Map<PlayableActor, ActorNearby>();
  for (const token of own.parent.tokens) {
    const whose = relationOf(disposition, token.disposition);
    const actor = whose && token.actor;
    if (!whose || !isOther(actor) || found.has(actor) || (own.hidden && actor.hasPlayerOwner)) continue;
    let apart: Distance | null | undefined;
    found.set(actor, { actor, whose, distance: () => (apart ??= measure(token, own)) });
  }
  return [...found.values()];
}

function isOfParty({ type, hasPlayerOwner }: Actor.Implementation): boolean {
  return type === "character" && hasPlayerOwner;
}

/** A secret token counts as a hostile one. A neutral one is nobody's foe. */
export function relationOf(first: number, second: number): ActorNearby["whose"] | null {
  const [a, b] = [Math.sign(first), Math.sign(second)];
  return a === b ? "ally" : a * b < 0 ? "foe" : null;
}
