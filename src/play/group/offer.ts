import * as v from "valibot";
import type { OfferState } from "../../data/card/offer-card-data.ts";
import type { Card } from "../../documents/chat-message.ts";
import { t, term } from "../../i18n.ts";
import { announced } from "../announce.ts";
import { createCard } from "../draft.ts";
import { exchangeCard } from "../exchanges.ts";
import { burnable, burnFor } from "../procedures/offer.ts";
import { numberWithin, Refusal } from "../refusal.ts";
import { intent } from "../relay.ts";
import { readOptions } from "../test-request.ts";
import { chosen, gather, GROUP_ENTRIES, Uuids, type Actors } from "./members.ts";
import { answerers, putTo } from "./put.ts";

export const BURN_RANGE = { min: 1, max: 999 };

const Options = v.object(GROUP_ENTRIES);

const askOffer = intent(
  "offerBurn",
  v.object({ ...GROUP_ENTRIES, actors: Uuids, points: v.number() }),
  ({ actors, points, note, visibility }, request) => {
    numberWithin(points, BURN_RANGE, t("Offer.points"));
    const group = gather(actors, request, (actor) => {
      const { name, system } = actor;
      const key = burnable(system.creature.ruleset);
      if (!key) throw new Refusal("group.notInGame", { name });
      const attribute = term(system.creature.ruleset, `attribute.${key}`);
      if (!burnFor(actor, points)) throw new Refusal("group.cannotBurn", { name, points, attribute });
      return t("Offer.title", { points, attribute });
    });
    const state: OfferState = { ...putTo(group, group.members[0].plan, note), points };
    const audience = answerers(group, visibility, request.sender);
    return createCard(state, request, async () => ({
      type: "offer",
      speaker: request.sender,
      fallback: state.title,
      audience,
    }));
  },
);

/** Offers to avert a catastrophe for points of the Luck score. Each actor's owner accepts or declines on the card. */
export async function offerBurn(
  actors: Actors,
  points: number,
  options: v.InferInput<typeof Options> = {},
): Promise<Card<"offer">> {
  const details = { actors: chosen(actors), points, ...readOptions(Options, options) };
  return announced("offerBurn", null, details, async () =>
    exchangeCard(game.messages.get(await askOffer(details)), "offer"),
  );
}
