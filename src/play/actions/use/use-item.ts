import * as v from "valibot";
import { actorAt } from "../../../data/card/card-actors.ts";
import type { Card, ItemOf, PlayableActor } from "../../../data/types.ts";
import { own } from "../../../rules/records.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { requireRollCard } from "../../cards/roll-cards.ts";
import { audienceOf, opponentsAt, rollSide, SIDES_LIMIT, uuidsOf, viewersFor } from "../../cards/sides.ts";
import { createCard } from "../../changes/draft.ts";
import { requirePayment } from "../../changes/payment.ts";
import { actionCost, objectionTo, objectionToActing, throwUnlessOverridden } from "../../combat/action-points.ts";
import { withHooks } from "../../commands/hooks.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { command } from "../../commands/relay.ts";
import { hasSpelltome, isAtHand } from "../../inventory/at-hand.ts";
import { Documents, readOptions } from "../test/plan-test.ts";
import { useHandler } from "./handler.ts";
import { applyAtOnce, newWorking } from "./use-card.ts";

export type Usable = ItemOf<"spell"> | ItemOf<"gear">;

const Details = v.object({ ...ACTION_ENTRIES, targets: Documents });

export type UseItemOptions = v.InferInput<typeof Details> & {
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
};

export function requireUsable(item: unknown): Usable {
  if (item instanceof Item.implementation && (item.isType("spell") || item.isType("gear"))) return item;
  throw new Refusal("notUsable");
}

/** What using an item takes from the actor's pools. It refuses one that cannot be used at all. */
export function costOfUsing(actor: PlayableActor, item: Usable): Record<string, number> {
  const { name } = actor;
  const { skills, attributes } = actor.system;
  const { skill } = item.system.use;
  if (skill && !own(skills, skill) && !own(attributes, skill))
    throw new Refusal("itemSkill", { name, item: item.name });
  if (item.type === "gear") {
    if (!isAtHand(actor, item)) throw new Refusal("noneLeft", { name, item: item.name });
    return {};
  }
  const { magic } = actor.system.creature.ruleset;
  const paid = magic && requirePayment(actor, magic.pool, (item as ItemOf<"spell">).system.cost, false);
  return { ...actionCost(actor, "spell"), ...(paid && { [paid.pool]: 0 - paid.cost }) };
}

export function objectionToUsing(actor: PlayableActor, item: Item.Implementation): Refusal | null {
  if (!item.isType("spell")) return objectionToActing(actor);
  if (!actor.system.creature.ruleset.magic?.memorised || item.system.memorised || hasSpelltome(actor))
    return objectionTo(actor, "spell");
  return objectionToActing(actor) ?? new Refusal("notMemorised", { name: actor.name, item: item.name });
}

const askUse = command(
  "useItem",
  v.object({
    ...ACTION_ENTRIES,
    actor: v.string(),
    item: v.string(),
    targets: v.pipe(v.array(v.string()), v.maxLength(SIDES_LIMIT)),
  }),
  async ({ actor: uuid, item: id, targets: uuids, anyway, ...test }, request) => {
    const actor = requirePlayable(actorAt(uuid), request.sender);
    const found = actor.items.get(id);
    const item = requireUsable(found);
    const cost = costOfUsing(actor, item);
    throwUnlessOverridden(objectionToUsing(actor, item), anyway);

    const { skill, resist, resistModifier, against, ...working } = item.system.use;
    const kind = working.formula ? working.kind : "none";
    const onSelf = kind === "heal" && uuids.every((target) => target === uuid);
    const modifiers = resistModifier === 0 ? [] : [{ label: item.name, value: resistModifier }];
    const seenBy = viewersFor(test.visibility, request.sender);
    const targets = onSelf ? [actor] : opponentsAt(uuids);
    const outline = {
      ...working,
      kind,
      title: item.name,
      source: actor,
      seenBy,
      targets,
      // Nobody fends off healing, whatever the item was before it became a cure.
      ...(working.kind !== "heal" && resist && { resist: { skill: resist, modifiers } }),
      ...(working.kind !== "heal" && skill && against && { against }),
    };
    const state = { ...newWorking(outline), img: item.img ?? "" };
    await createCard(state, request, async (draft) => {
      if (skill) await rollSide(draft, 0, { ...test, skill }, seenBy);
      await draft.charge(actor, cost, { side: 0 }, found?.isType("gear") && found.system.consumable ? found : null);
      await useHandler.advance?.(draft);
      return { type: "use", speaker: actor, fallback: item.name, audience: audienceOf(state, request.sender) };
    });
    if (onSelf && !skill) await applyAtOnce(request.id, request);
    return request.id;
  },
);

/** Casts a spell or uses a piece of gear: pays, tests, and rolls its damage or healing for all targets. */
export async function useItem(subject: Item.Implementation, options: UseItemOptions = {}): Promise<Card<"use">> {
  const item = requireUsable(subject);
  const actor = requirePlayable(item.actor);
  const details = { ...readOptions(Details, options), item: item.id ?? "", targets: uuidsOf(options.targets) };
  return withHooks("useItem", actor, details, async () =>
    requireRollCard(game.messages.get(await askUse({ ...details, actor: actor.uuid })), "use"),
  );
}
