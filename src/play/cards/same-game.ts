import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { Refusal } from "../commands/refusal.ts";
import { nameFor } from "./names.ts";

/** Tests of two games cannot be compared. */
export function requireSameGame(actor: PlayableActor, other: PlayableActor): void {
  requireGame(actor.system.ruleset, nameFor(actor, null), other);
}

/** The same, for a card whose starter may be gone. */
export function requireGame(id: string, starter: string, other: PlayableActor): void {
  if (other.system.ruleset === id) return;
  const game = term(other.system.creature.ruleset, "name");
  throw new Refusal("mixedGames", { name: nameFor(other, null), game, starter, own: term({ id }, "name") });
}
