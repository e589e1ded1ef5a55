import * as v from "valibot";
import type { Card } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { burnable, burnFor } from "../../rules/cards/handlers/offer.ts";
import type { OfferState } from "../../rules/cards/state.ts";
import { Refusal } from "../../rules/refusal.ts";
import { createCard, requireCard } from "../cards/messages.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { requireNumber } from "../base/checks.ts";
import { answerers, chosen, gather, GROUP_ENTRIES, newGroupState, Uuids, type Actors } from "./members.ts";

export const BURN_RANGE = { min: 1, max: 999 };

const Options = v.object(GROUP_ENTRIES);

const sendOffer = command(
  "offerBurn",
  v.object({ ...GROUP_ENTRIES, actors: Uuids, points: v.number() }),
  ({ actors, points, note, visibility }, transaction) => {
    const { sender, world } = transaction;
    requireNumber(points, BURN_RANGE, t("Offer.points"));
    const group = gather(actors, sender, (actor) => {
      const { name, system } = actor;
      const key = burnable(system.creature.ruleset);
      if (!key) throw new Refusal("group.notInGame", { name });
      const attribute = term(system.creature.ruleset, `attribute.${key}`);
      if (!burnFor(world.of(actor), points)) throw new Refusal("group.cannotBurn", { name, points, attribute });
      return t("Offer.title", { points, attribute });
    });
    const state: OfferState = { ...newGroupState(world, group, group.members[0].plan, note), points };
    const audience = answerers(group, visibility, sender);
    return createCard(transaction, { type: "offer", state, speaker: sender, fallback: state.title, audience });
  },
);

/** Offers to avert a catastrophe for points of the Luck score. Each actor's owner accepts or declines on the card. */
export async function offerBurn(
  actors: Actors,
  points: number,
  options: v.InferInput<typeof Options> = {},
): Promise<Card<"offer">> {
  const details = { actors: chosen(actors), points, ...readOptions(Options, options) };
  return withHooks("offerBurn", null, details, async () => requireCard(await sendOffer(details), "offer"));
}
