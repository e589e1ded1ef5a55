import { asAbilityUser } from "../../data/actor/actor-abilities.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { appliedIn } from "../../data/card/card-changes.ts";
import { hasPassed, isOpen, isSideOpen, sidesOf, type Side } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { offersIn, type Offer } from "../../rules/abilities/offers.ts";
import { TEST_CHANGES } from "../../rules/abilities/results.ts";
import { hasActionFor } from "../abilities/costs.ts";
import { hitOffers, sideIndexAt, type Party } from "../abilities/hits.ts";
import { situationOf } from "../abilities/situations.ts";
import { combatOf } from "../combat/combatants.ts";
import { handlerOf, type RollCard } from "./roll-cards.ts";
import { ownActor, seesRow, seesSide } from "./sides.ts";

/** An ability that a side may take on a card: for its test, for its turn, or for the hit of one row. */
export interface CardOffer extends Offer {
  readonly hit?: Party & { readonly row: number };
}

type Points = Record<string, number>;

/** What a user may take for a side now. It never depends on a roll that they cannot see. */
export function offersOn(card: RollCard, index: number, user: User.Implementation, points: Points = {}): CardOffer[] {
  const side = card.system.sides[index];
  const actor = side && isOpen(card.system) && ownActor(card, side.actor, user);
  if (!actor || actor.system.gameSession !== side.gameSession) return [];
  const isRollOpen = isSideOpen(card.system, index) && seesSide(side, user);
  return [
    ...(isRollOpen ? [...testOffers(card, index, side, actor, points), ...turnOffers(card, actor, points)] : []),
    ...offersAtHits(card, index, actor, user, points),
  ].filter((offer) => hasActionFor(actor, offer));
}

function testOffers(card: RollCard, index: number, side: Side, actor: PlayableActor, points: Points): Offer[] {
  const { test, context } = side;
  if (test?.ruleset !== actor.system.ruleset) return [];
  const offers = offersIn(asAbilityUser(actor), { ...situationOf(actor, "afterTest", context), test }, points);
  const isEnough = hasPassed(card.system, side) && handlerOf(card).passSuffices?.(card.system, index);
  const doesMore = ({ results }: Offer): boolean => results.some(({ kind }) => !TEST_CHANGES.includes(kind));
  return offers.filter((offer) => (!offer.automatic || offer.held.ability.orAfter) && (!isEnough || doesMore(offer)));
}

/** A turn's offers are open for the rest of that round, or of the next for a turn that ended with its round. */
function turnOffers(card: RollCard, actor: PlayableActor, points: Points): Offer[] {
  const turn = card.isType("use") ? card.system.activation.turn : undefined;
  if (!turn || combatOf(actor)?.round !== turn.round) return [];
  const situation = { ...situationOf(actor, turn.when), taken: turn.taken };
  return offersIn(asAbilityUser(actor), situation, points).filter(({ automatic }) => !automatic);
}

/** A Power Strike may be bought before the defence is known. A hidden miss keeps all offers, or it would be given away. */
function offersAtHits(
  card: RollCard,
  index: number,
  actor: PlayableActor,
  user: User.Implementation,
  points: Points,
): CardOffer[] {
  const { system } = card;
  return system.rows.flatMap((row, place) => {
    const when = (["onHit", "whenHit"] as const).find((each) => sideIndexAt(row, each) === index);
    const hit = when && appliedIn(system, place).length === 0 && handlerOf(card).hit?.(system, row);
    const [source, target] = sidesOf(system, row);
    if (!hit || (target && !actorAt(target.actor))) return [];
    const seesResult = seesRow(system, row, user);
    if (seesResult && hit.lands === false) return [];
    const party = { when, actor, other: (when === "onHit" ? target : source)?.actor, row: place };
    return hitOffers(null, system, row, hit, party, seesResult, points)
      .filter(({ held }) => !seesResult || hit.lands || held.term)
      .map((offer) => ({ ...offer, hit: party }));
  });
}
