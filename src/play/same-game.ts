import type { PlayableActor } from "../documents/actor.ts";
import { term } from "../i18n.ts";
import { Refusal } from "./refusal.ts";

/** Tests of two games cannot be compared. */
export function requireSameGame(actor: PlayableActor, other: PlayableActor): void {
  if (other.system.ruleset === actor.system.ruleset) return;
  const [own = "", game = ""] = [actor, other].map(({ system }) => term(system.creature.ruleset, "name"));
  throw new Refusal("mixedGames", { name: other.name, game, starter: actor.name, own });
}
