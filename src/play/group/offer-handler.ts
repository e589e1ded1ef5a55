import type { OfferState } from "../../data/card/offer-card-data.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { CardHandler } from "../cards/handler.ts";

export const ACCEPT = "accept";
const DECLINE = "decline";

export const offerHandler: CardHandler<OfferState> = {
  choices: ({ points }, _, actor) =>
    (burnFor(actor, points) ? [ACCEPT, DECLINE] : [DECLINE]).map((key) => {
      return { key, label: t(`Offer.${key}`), skill: null, suggested: false };
    }),

  advance(draft) {
    const { sides, changes, points } = draft.state;
    for (const [index, side] of sides.entries()) {
      const unpaid =
        side.choice === ACCEPT && !changes.some((change) => change.kind === "cost" && change.side === index);
      const actor = unpaid ? draft.actor(side.actor) : null;
      const burn = actor && burnFor(actor, points);
      if (burn) draft.charge(index, actor, { kind: "pay", burn: { [burn.attribute]: points } });
    }
  },
};

/** The attribute whose score can be burned in a game, if any. */
export function burnable({ burns }: Ruleset): string | undefined {
  return Object.values(burns)[0];
}

/** What burning would do to the stored score; null if that cannot bear it. */
export function burnFor(
  { system }: PlayableActor,
  points: number,
): { attribute: string; from: number; to: number } | null {
  const { creature } = system;
  const attribute = burnable(creature.ruleset) ?? "";
  const from = system.asPayer(creature).storedScores[attribute];
  return from !== undefined && from - points >= creature.ruleset.scores.min
    ? { attribute, from, to: from - points }
    : null;
}
