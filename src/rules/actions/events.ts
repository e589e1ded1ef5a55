import { hasNoOtherSide } from "../abilities/ability.ts";
import type { When } from "../abilities/events.ts";
import { abilitiesAt, offerFor, offersIn, type Offer } from "../abilities/offers.ts";
import { take } from "../abilities/taking.ts";
import { activationOf, bareActivation } from "../cards/activation.ts";
import { costOn, unlisted } from "../cards/consequence.ts";
import { payFor } from "../cards/costs.ts";
import type { Rolling } from "../cards/dice.ts";
import { playUse } from "../cards/play-out.ts";
import { rollSide } from "../cards/roll-side.ts";
import { readPassedOver, situationFor } from "../cards/situations.ts";
import type { AbilityContext, PlainCard, Side } from "../cards/state.ts";
import { openUseCard } from "../cards/use-card.ts";
import type { World } from "../cards/world.ts";
import type { Participant } from "../history/participant.ts";

/** Something that happens to a creature, at which its abilities can act. */
export interface GameEvent {
  readonly when: When;
  readonly subject: Participant;
  /** Its other side and its tags. */
  readonly context?: AbilityContext;
  /** The round for the rest of which its abilities are on offer, if that is not the present one. */
  readonly round?: number | null;
  /** The users who may see what follows from it. It is null for everyone. */
  readonly seenBy: Side["seenBy"];
}

/** Each ability that acts by itself gets a card, and one more card offers those that have to be chosen. */
export function* emit(world: World, event: GameEvent): Rolling {
  const { when, subject, context = {} } = event;
  if (abilitiesAt(subject, when).length === 0) return;
  const situation = situationFor(world, subject, when, context);
  const { offers } = take(subject, situation);
  readPassedOver(unlisted(world, subject), subject, situation, offers, world.participantOn(null, context.other));
  for (const { id } of offers) {
    // An earlier one may have knocked the creature out, or made this one needless.
    const offer = offerFor(subject, id, situationFor(world, subject, when, context));
    if (typeof offer !== "string") yield* playAtEvent(world, event, offer);
  }
  if (
    offersIn(subject, situationFor(world, subject, when, context)).every(
      ({ automatic, held }) => automatic || held.ability.secret,
    )
  )
    return;
  const activation = bareActivation(world.t(`Ability.turn.${when}`));
  const open = { when, round: event.round ?? subject.combat?.round ?? null, context };
  openUseCard(world, { activation, source: subject, targets: [], seenBy: null, event: open, audience: "owners" });
}

export function* playAtEvent(
  world: World,
  { subject, context, seenBy }: GameEvent,
  offer: Offer,
): Rolling<PlainCard<"use">> {
  const { test } = offer.held.ability;
  const other = world.participantOn(null, context?.other);
  const target = hasNoOtherSide(offer.held.ability) ? subject : (other ?? subject);
  const card = openUseCard(world, {
    activation: activationOf(world, subject, offer),
    source: subject,
    targets: [target],
    seenBy,
  });
  const costs = test
    ? yield* rollSide(world, card, 0, subject, { terms: { skill: test.skill }, seenBy })
    : costOn(world, card, 0, subject);
  payFor(costs, subject, offer, other);
  yield* playUse(world, card, (recipient) => recipient === subject);
  return card;
}
