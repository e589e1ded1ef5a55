import * as v from "valibot";
import { hasSpelltome } from "../../data/actor/at-hand.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { mayChoose } from "../../data/item/disguise.ts";
import { heldAbilities } from "../../data/item/held-abilities.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { givenName, isUsable, type HeldAbility } from "../../rules/abilities/ability.ts";
import { Refusal } from "../../rules/refusal.ts";
import { fold } from "../../rules/text/fold.ts";
import { ACTION_ENTRIES } from "../cards/answer.ts";
import { viewersFor } from "../base/audience.ts";
import { actAfterHits, unlessFelled } from "../cards/landing.ts";
import { requireCard } from "../cards/messages.ts";
import { objectionTo, objectionToAbility } from "../cards/questions.ts";
import { SideUuids, uuidsOf } from "../commands/actor-options.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { Documents, readOptions } from "../commands/options.ts";
import { Shown } from "../commands/shown.ts";
import { idOf, requirePlayable } from "../base/checks.ts";
import { chosenTokens } from "../base/names.ts";
import { aimAtTokens, type AreaUse } from "../combat/areas.ts";
import { Aiming, aimingFor, landBeforeUse, playOnTargets, readAim, tokenIn, type AimOption } from "./aiming.ts";

/** What a user decides about any ability that is used. */
export const ABILITY_ENTRIES = {
  ...ACTION_ENTRIES,
  /** For one whose cost varies; its lowest cost otherwise. */
  points: v.optional(v.number()),
  /** The key of an ability that makes it cheaper and has to be chosen: `<item id>.<ability id>`. */
  discount: v.optional(v.string()),
  /** Allows paying from a score, for good, if the pool is empty. */
  burn: v.optional(v.boolean(), false),
  shown: Shown,
};

const USE_ENTRIES = {
  ...ABILITY_ENTRIES,
  /** Its id or its name; the item's first, unless given. */
  ability: v.optional(v.string()),
};

const Details = v.object({ ...USE_ENTRIES, targets: Documents, aim: Documents, spare: Documents });

export type UseItemOptions = v.InferInput<typeof Details> & {
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
  /** For an ability with an area, which then finds its own targets. */
  readonly aim?: AimOption | undefined;
  /** Those whom its area leaves out. */
  readonly spare?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
};

export function usableAbilities(item: Item.Implementation): HeldAbility[] {
  return heldAbilities(item).filter(({ ability }) => isUsable(ability) && mayChoose(ability));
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

export function needsMemorising(actor: PlayableActor, item: Item.Implementation): boolean {
  const isAsked = Boolean(actor.system.creature.ruleset.magic?.memorised);
  return isAsked && item.isType("spell") && !item.system.memorised && !hasSpelltome(actor);
}

export function objectionToUsing(
  actor: PlayableActor,
  item: Item.Implementation,
  held: HeldAbility,
  targets: readonly string[] = [],
): Refusal | null {
  if (needsMemorising(actor, item))
    return objectionTo(actor, "none") ?? new Refusal("notMemorised", { name: actor.name, item: item.name });
  return objectionToAbility(actor, held, targets);
}

const sendUse = command(
  "useItem",
  v.object({ ...USE_ENTRIES, actor: v.string(), item: v.string(), targets: SideUuids, aiming: v.optional(Aiming) }),
  async (
    { actor: uuid, item: id, targets, aiming, ability, points, discount, burn, shown, anyway, visibility, ...terms },
    transaction,
  ) => {
    const { world, sender, context } = transaction;
    const actor = requirePlayable(actorAt(uuid), sender);
    const item = actor.items.get(id);
    if (!item) throw new Refusal("noItem");
    const held = requireUsable(item, ability);
    const objection = anyway ? null : objectionToUsing(actor, item, held, targets);
    const seenBy = viewersFor(visibility, sender);
    const order = { user: world.of(actor), held, points, discount, burn, terms, seenBy, objection };
    return actAfterHits(transaction, [actor], () =>
      playOnTargets(world, order, { targets, aiming, shown, chosen: context.tokens }),
    );
  },
);

/** Uses an ability of a spell, a piece of gear, a perk or any other item: pays, tests, and rolls once for all targets. */
export async function useItem(item: Item.Implementation, options: UseItemOptions = {}): Promise<Card<"use">> {
  const { ability, aim, spare, targets } = readOptions(Details, options);
  const held = requireUsable(item, ability);
  const use: AreaUse = { actor: requirePlayable(item.actor), held, chosen: chosenTokens() };
  if (aim !== undefined && !held.ability.area) throw new Refusal("noArea", { item: item.name });
  if (aim !== undefined && targets !== undefined) throw new Refusal("aimAndTargets");
  if (held.ability.area && targets === undefined) await landBeforeUse(use.actor, held);
  // An emanation needs no aim.
  const aimed = aim !== undefined ? readAim(use, aim) : targets === undefined ? aimAtTokens(use, []) : null;
  if (aimed) return useAimed(item, options, aimingFor(use, aimed, uuidsOf(spare)));
  return useAimed(item, { ...options, targets: tokenIn(aim)?.actor ?? options.targets });
}

/** The same, for an area that has been aimed already. */
export async function useAimed(
  item: Item.Implementation,
  options: UseItemOptions,
  aiming?: Aiming,
): Promise<Card<"use">> {
  const { aim: _aim, spare: _spare, ...read } = readOptions(Details, options);
  // A GM's client also knows the secret abilities, so its first one may be another.
  const held = requireUsable(item, read.ability);
  const actor = requirePlayable(item.actor);
  const details = { ...read, item: idOf(item), targets: uuidsOf(options.targets), ...(aiming && { aiming }) };
  return withHooks("useItem", actor, details, async () => {
    await landBeforeUse(actor, held, details.targets);
    return requireCard(unlessFelled(await sendUse({ ...details, ability: held.ability.id, actor: actor.uuid })), "use");
  });
}
