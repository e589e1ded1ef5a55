import * as v from "valibot";
import type { AbilityContext } from "../../../data/card/activation.ts";
import { actorAt } from "../../../data/card/card-actors.ts";
import type { CardActivation } from "../../../data/card/use-card-data.ts";
import { heldAbilities } from "../../../data/item/item-abilities.ts";
import type { Card, PlayableActor } from "../../../data/types.ts";
import { givenName, isUsable, type HeldAbility } from "../../../rules/abilities/ability.ts";
import { isHelpful } from "../../../rules/abilities/results.ts";
import { fold } from "../../../rules/text/fold.ts";
import { activationOf } from "../../abilities/activations.ts";
import { payFor, requireOffer } from "../../abilities/costs.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { isSendersOwn, postUse } from "../../cards/consequences.ts";
import { requireCard } from "../../cards/draft.ts";
import { rollSide } from "../../cards/roll-side.ts";
import { opponentsAt, SideUuids, uuidsOf, viewersFor } from "../../cards/sides.ts";
import { objectionTo, objectionToActing, throwUnlessOverridden } from "../../combat/action-points.ts";
import { command } from "../../commands/command.ts";
import { withHooks } from "../../commands/hooks.ts";
import { Documents, readOptions } from "../../commands/options.ts";
import { idOf, Refusal, requirePlayable } from "../../commands/refusal.ts";
import { hasSpelltome } from "../../inventory/at-hand.ts";

const USE_ENTRIES = {
  ...ACTION_ENTRIES,
  /** Its id or its name; the item's first, unless given. */
  ability: v.optional(v.string()),
  /** For one whose cost varies; its lowest cost otherwise. */
  points: v.optional(v.number()),
  /** The key of an ability that makes it cheaper and has to be chosen: `<item id>.<ability id>`. */
  discount: v.optional(v.string()),
  /** Allows paying from a score, for good, if the pool is empty. */
  burn: v.optional(v.boolean(), false),
};

const Details = v.object({ ...USE_ENTRIES, targets: Documents });

export type UseItemOptions = v.InferInput<typeof Details> & {
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
};

export function usableAbilities(item: Item.Implementation): HeldAbility[] {
  return heldAbilities(item).filter(({ ability }) => isUsable(ability));
}

/** One of an item's used abilities, by its id or its name. */
export function requireUsable(item: unknown, wanted?: string): HeldAbility {
  if (!(item instanceof Item.implementation)) throw new Refusal("noItem");
  const usable = usableAbilities(item as Item.Implementation);
  if (usable.length === 0) throw new Refusal("notUsable", { item: item.name });
  const held =
    usable.find(({ ability }) => ability.id === (wanted ?? ability.id)) ??
    usable.find((each) => fold(givenName(each) ?? "") === fold(wanted ?? ""));
  if (held) return held;
  throw new Refusal("unknownAbility", { item: item.name, key: wanted ?? "", known: usable.map(givenName).join(", ") });
}

export function objectionToUsing(
  actor: PlayableActor,
  item: Item.Implementation,
  { ability: { action } }: HeldAbility,
): Refusal | null {
  const isForgotten =
    item.isType("spell") &&
    actor.system.creature.ruleset.magic?.memorised &&
    !item.system.memorised &&
    !hasSpelltome(actor);
  if (isForgotten)
    return objectionToActing(actor) ?? new Refusal("notMemorised", { name: actor.name, item: item.name });
  return action === "none" ? objectionToActing(actor) : objectionTo(actor, action);
}

/** Whether it goes to its user unless they choose someone else. */
export function isForFriends({ ability, item }: HeldAbility): boolean {
  return isHelpful(ability) && (item?.givesEffects === true || ability.outcomes.some((outcome) => "to" in outcome));
}

/** What other abilities know of a used one. */
export function contextOfUse({ item }: HeldAbility, targets: readonly PlayableActor[]): AbilityContext {
  return {
    tags: item?.isSpell ? ["spell"] : [],
    items: item ? [item.id] : [],
    ...(targets.length === 1 && { other: targets[0]?.uuid }),
  };
}

const sendUse = command(
  "useItem",
  v.object({ ...USE_ENTRIES, actor: v.string(), item: v.string(), targets: SideUuids }),
  (
    { actor: uuid, item: id, targets: uuids, ability: wanted, points, discount, burn, anyway, ...request },
    transaction,
  ) => {
    const actor = requirePlayable(actorAt(uuid), transaction.sender);
    const item = actor.items.get(id);
    if (!item) throw new Refusal("noItem");
    const held = requireUsable(item, wanted);
    const { test, targets: reach } = held.ability;
    const isOnSelf = reach === "self" || (isForFriends(held) && uuids.every((target) => target === uuid));
    const targets = isOnSelf ? [actor] : opponentsAt(uuids);
    const context = contextOfUse(held, targets);
    const offer = requireOffer(actor, held, points, burn, context, discount);
    throwUnlessOverridden(objectionToUsing(actor, item, held), anyway);
    const activation: CardActivation = activationOf(actor, offer, transaction.context.tokens);
    if (reach === "one" && targets.length > 1) throw new Refusal("oneTarget", { item: activation.name });
    if (test?.against && reach !== "self") activation.against = test.against;

    const seenBy = viewersFor(request.visibility, transaction.sender);
    return postUse(transaction, {
      activation,
      source: actor,
      targets,
      seenBy,
      context,
      async begin(draft) {
        if (test) await rollSide(draft, 0, { ...request, skill: test.skill }, seenBy);
        payFor(draft, 0, actor, offer);
      },
      ...(isOnSelf && !test && { appliesAtOnce: isSendersOwn }),
    });
  },
);

/** Uses an ability of a spell, a piece of gear, a perk or any other item: pays, tests, and rolls once for all targets. */
export async function useItem(item: Item.Implementation, options: UseItemOptions = {}): Promise<Card<"use">> {
  const read = readOptions(Details, options);
  requireUsable(item, read.ability);
  const actor = requirePlayable(item.actor);
  const details = { ...read, item: idOf(item), targets: uuidsOf(options.targets) };
  return withHooks("useItem", actor, details, async () =>
    requireCard(await sendUse({ ...details, actor: actor.uuid }), "use"),
  );
}
