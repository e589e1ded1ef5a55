import { own } from "../records.ts";
import type { Modifier, TestSetup } from "../tests/test.ts";
import { endsUnasked, givenName } from "./ability.ts";
import { eventRule } from "./events.ts";
import { abilitiesAt, actsByItself, offerFor, offersIn, spentOn, type AbilityUser, type Offer } from "./offers.ts";
import type { Situation } from "./situation.ts";
import { withPenaltyEased } from "./outcomes/adjust-test.ts";

/** The test once an offer is taken. After a reroll, the caller supplies the new dice. */
export function withOffer<Setup extends TestSetup>(test: Setup, offer: Offer): Setup {
  const { held, results } = offer;
  const label = givenName(held);
  const modifiers = results
    .filter((result) => result.kind === "modifier")
    .map(({ value, dice }, index): Modifier => {
      const id = `spend.${held.key}${index > 0 ? `#${index}` : ""}`;
      return { id, ...(label !== undefined && { label }), value, ...(dice && { dice }) };
    });
  const eased = results.reduce(
    (left, result) => (result.kind === "adjustTest" ? withPenaltyEased(left, result) : left),
    test.modifiers,
  );
  return { ...test, modifiers: [...eased, ...modifiers], spends: [...test.spends, ...spentOn(offer)] };
}

export interface Switch {
  readonly offer: Offer;
  /** `blocked` where those that are on leave no way to take it: too little to pay with, or another pool. */
  readonly state: "on" | "off" | "blocked";
}

export interface Taking<Given extends Situation> {
  /** With all that is on: in its test or its `taken`, and in what is `owed`. */
  readonly situation: Given;
  /** Lists all that could be taken. Only a dialog asks for that. */
  readonly switches: () => Switch[];
  /** Those that are on, which the caller pays for and carries out. */
  readonly offers: Offer[];
}

const NO_CHOICES = {};

/**
 * Takes what is automatic and what was chosen, each in the light of those before it. A choice is an offer's id with
 * true, false, or the points to pay. The dialog's odds and the roll both come from here.
 */
export function take<Given extends Situation>(
  user: AbilityUser,
  start: Given,
  choices: Readonly<Record<string, boolean | number>> = NO_CHOICES,
): Taking<Given> {
  const mayTake =
    choices !== NO_CHOICES ||
    abilitiesAt(user, start.when).some(({ ability, ending }) => ending ?? actsByItself(user, ability));
  if (!mayTake) return { situation: start, offers: [], switches: () => switchesOf(user, start, start, []) };
  const isWanted = ({ id, automatic, held }: Offer): boolean =>
    endsUnasked(held) || (own(choices, id) ?? automatic) !== false;
  const offers: Offer[] = [];
  let situation = start;
  // The automatic ones come first, because what a paid one gives may depend on what the test has already.
  const inOrder = offersIn(user, start)
    .filter(isWanted)
    .toSorted((a, b) => Number(b.automatic) - Number(a.automatic));
  for (const wanted of inOrder) {
    const points = own(choices, wanted.id);
    const isAsOffered = offers.length === 0 && typeof points !== "number";
    const offer = isAsOffered
      ? wanted
      : offerFor(user, wanted.id, situation, typeof points === "number" ? points : undefined);
    if (typeof offer === "string" || !offer.useful) continue;
    offers.push(offer);
    situation = after(situation, offer);
  }
  return { situation, offers, switches: () => switchesOf(user, start, situation, offers) };
}

function switchesOf(user: AbilityUser, start: Situation, end: Situation, taken: readonly Offer[]): Switch[] {
  const open = offersIn(user, start);
  const left = taken.length > 0 ? offersIn(user, end) : open;
  return open
    .filter(({ held }) => !held.ending)
    .map((offer): Switch => {
      const isSame = ({ id }: Offer): boolean => id === offer.id;
      const [on, off] = [taken.find(isSame), left.find(isSame)];
      return { offer: on ?? off ?? offer, state: on ? "on" : off ? "off" : "blocked" };
    });
}

function after<Given extends Situation>(situation: Given, offer: Offer): Given {
  const { when, test, taken = [], owed = [] } = situation;
  const isTest = test && eventRule(when).alters === "test";
  return {
    ...situation,
    ...(isTest ? { test: withOffer(test, offer) } : { taken: [...taken, ...spentOn(offer)] }),
    owed: [...owed, ...offer.payments],
  };
}
