import { usesKey } from "../abilities/costs.ts";
import type { Result } from "../abilities/outcomes/index.ts";
import { matches, resultTagsOf } from "../abilities/tags.ts";
import type { Participant } from "../history/participant.ts";
import { readsSuccesses, resultsTo, workOut, type Activation, type Worked } from "./activation.ts";
import type { Consequence } from "./consequence.ts";
import { payPrice } from "./costs.ts";
import { throwResults, type Rolling } from "./dice.ts";
import type { Due } from "./handler.ts";
import { deedsOf, deliver, impactFrom } from "./impact.ts";
import { concentrate } from "./lasting.ts";
import { sideAt } from "./sides.ts";
import type { PlainCard, RollState, Side, Taken } from "./state.ts";
import { outcomeOf, successesOfSide } from "./verdicts.ts";
import type { World } from "./world.ts";

/** Whether the dice, as they now stand, are what a taken ability asks for. */
export function counts({ sides }: RollState, { side, onlyIf }: Taken, more: readonly string[] = []): boolean {
  return !onlyIf || matches(onlyIf, new Set([...resultTagsOf(outcomeOf(sides[side])), ...more]), false);
}

export function workOutTaken(world: World, { system }: PlainCard, { activation, side }: Taken): Worked {
  const ruleset = world.rulesetOf(system.ruleset);
  return ruleset ? workOut(activation, ruleset, successesOfSide(system.sides[side])) : { activation, results: [] };
}

/** What the abilities that were brought to tests do besides altering them. */
export function consequencesOfTests(world: World, card: PlainCard): Due[] {
  const { system } = card;
  return system.taken.flatMap((taken, place): Due | [] => {
    if (taken.at !== "test" || !counts(system, taken)) return [];
    const side = sideAt(system, taken.side);
    const subject = world.participantOn(card, side.actor);
    const key = `test.${place}`;
    return {
      key,
      basis: readsSuccesses(taken.activation) ? `${successesOfSide(side)}` : "",
      subject,
      listing: { kind: "cost", side: taken.side },
      *carryOut(consequence) {
        if (!subject || !hasUseLeft(subject, taken)) return;
        if (taken.price) payPrice(consequence, subject, taken.price);
        const worked = workOutTaken(world, card, taken);
        const target = world.participantOn(card, side.context?.other);
        const reachesTarget = !!target && resultsTo("target", worked.results).length > 0;
        concentrate(consequence, subject, { ...worked, results: resultsTo("self", worked.results) });
        yield* actOnUser(consequence, card, key, worked, taken.side);
        if (reachesTarget)
          consequence.followUps.push({
            activation: forTargetOnly(worked.activation, side),
            source: subject,
            target,
            seenBy: side.seenBy,
          });
      },
    };
  });
}

/** Does an activation's results for its own user. What the rules refuse of them is left out. */
export function* actOnUser(
  consequence: Consequence,
  card: PlainCard,
  scope: string,
  worked: Worked,
  index: number,
): Rolling {
  const side = sideAt(card.system, index);
  const user = consequence.world.participantOn(card, side.actor);
  if (!user) return;
  const isDue = (result: Result): boolean => "to" in result && result.to === "self";
  yield* throwResults(card, scope, worked, { side, isOpen: !side.seenBy }, isDue);
  deliver(consequence, card, user, impactFrom(consequence.world, deedsOf(card, scope, worked, index, isDue)));
}

/** An activation for a card of its own, which has no test and so is told the Successes. */
export function withSuccesses(activation: Activation, side: Side | undefined): Activation {
  const outcomes = activation.outcomes.filter((outcome) => "to" in outcome);
  return { ...activation, outcomes, notes: [], numbers: { ...activation.numbers, successes: successesOfSide(side) } };
}

function forTargetOnly(activation: Activation, side: Side): Activation {
  const outcomes = activation.outcomes.filter((outcome) => "to" in outcome && outcome.to === "target");
  return withSuccesses({ ...activation, outcomes, anchor: undefined }, side);
}

function hasUseLeft({ vitals }: Participant, { activation, mostUses = Infinity }: Taken): boolean {
  return (vitals.uses[usesKey(activation)] ?? 0) < mostUses;
}
