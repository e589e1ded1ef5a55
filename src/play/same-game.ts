import type { PlayableActor } from "../documents/actor.ts";
import { term } from "../i18n.ts";
import { nameOf } from "./names.ts";
import { Refusal } from "./refusal.ts";

/** Tests of two games cannot be compared. */
export function requireSameGame(actor: PlayableActor, other: PlayableActor): void {
  requireGame(actor.system.ruleset, nameOf(actor), other);
}

/** The same, for a card whose starter may be gone. */
export function requireGame(id: string, starter: string, other: PlayableActor): void {
  if (other.system.ruleset === id) return;
  const game = term(other.system.creature.ruleset, "name");
  throw new Refusal("mixedGames", { name: nameOf(other), game, starter, own: term({ id }, "name") });
}
