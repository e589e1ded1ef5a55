import { offerFor, type Offer } from "../abilities/offers.ts";
import { actionCost, burnsScore, limitOn } from "../cards/costs.ts";
import { situationFor } from "../cards/situations.ts";
import type { World } from "../cards/world.ts";
import type { CombatAction } from "../combat/combat.ts";
import type { Participant } from "../history/participant.ts";

/** For a creature that lacks the Action Points for an action, the game's way to buy them, such as an Action Surge. */
export function surgeFor(world: World, user: Participant, action: CombatAction | undefined): Offer | undefined {
  if (!action || limitOn(user, action) !== "noActions") return undefined;
  const cost = Object.entries(actionCost(user, action) ?? {});
  return Object.entries(user.ruleset.uses).flatMap(([key, { restores = {} }]) => {
    const isEnough = cost.every(
      ([pool, shift]) => (user.creature.pools[pool]?.value ?? 0) + (restores[pool] ?? 0) + shift >= 0,
    );
    const offer = isEnough && offerFor(user, key, situationFor(world, user, "used"));
    return typeof offer === "object" && !burnsScore(offer) ? offer : [];
  })[0];
}
