import type { Payer } from "../../creature/payment.ts";
import type { Ruleset } from "../../games/ruleset.ts";
import type { Consequence } from "../consequence.ts";
import type { CardHandler, Due } from "../handler.ts";
import type { PlainCard } from "../state.ts";

export const ACCEPT = "accept";
const DECLINE = "decline";

export const offerHandler: CardHandler<PlainCard<"offer">> = {
  choices: ({ t }, { system }, _, participant) =>
    (burnFor(participant, system.points) ? [ACCEPT, DECLINE] : [DECLINE]).map((key) => {
      return { key, label: t(`Offer.${key}`), skill: null, suggested: false };
    }),

  consequences: (world, card) =>
    card.system.sides.flatMap(({ choice, actor }, side): Due | [] => {
      if (choice !== ACCEPT) return [];
      const [subject, { points }] = [world.participantOn(card, actor), card.system];
      const carryOut = (consequence: Consequence): void => {
        const burn = subject && burnFor(subject, points);
        if (burn) consequence.demand(subject, { kind: "pay", burn: { [burn.attribute]: points } });
      };
      return { key: `burn.${side}`, basis: "", subject, listing: { kind: "cost", side }, carryOut };
    }),
};

/** The attribute whose score can be burned in a game, if any. */
export function burnable({ burns }: Ruleset): string | undefined {
  return Object.values(burns)[0];
}

/** What burning would do to the stored score. It is null if that cannot bear it. */
export function burnFor(
  { creature: { ruleset }, storedScores }: Payer,
  points: number,
): { attribute: string; from: number; to: number } | null {
  const attribute = burnable(ruleset);
  const from = attribute === undefined ? undefined : storedScores[attribute];
  return attribute && from !== undefined && from - points >= ruleset.scores.min
    ? { attribute, from, to: from - points }
    : null;
}
