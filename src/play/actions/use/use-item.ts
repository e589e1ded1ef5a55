import * as v from "valibot";
import type { Audience } from "../../../compat/visibility.ts";
import { isAtHand } from "../../../data/actor/actor-abilities.ts";
import { actorAt } from "../../../data/card/card-actors.ts";
import type { Card, ItemOf, PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import type { Change } from "../../../rules/creature/change.ts";
import { paying } from "../../../rules/creature/payment.ts";
import { own } from "../../../rules/records.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { applyToOwnTargets } from "../../cards/apply.ts";
import { createCard, requireCard } from "../../cards/draft.ts";
import { appearanceOf } from "../../cards/names.ts";
import { audienceOf, opponentsAt, rollSide, SideUuids, uuidsOf, viewersFor } from "../../cards/sides.ts";
import { requirePayment } from "../../changes/payment.ts";
import { actionCost, objectionTo, objectionToActing, throwUnlessOverridden } from "../../combat/action-points.ts";
import { command } from "../../commands/command.ts";
import { withHooks } from "../../commands/hooks.ts";
import { Documents, readOptions } from "../../commands/options.ts";
import { idOf, Refusal, requirePlayable } from "../../commands/refusal.ts";
import { hasSpelltome } from "../../inventory/at-hand.ts";
import { newUseState, useHandler } from "./handler.ts";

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
export function costOfUsing(actor: PlayableActor, item: Usable): Change | null {
  const { name } = actor;
  const { skills, attributes } = actor.system;
  const { skill } = item.system.use;
  if (skill && !own(skills, skill) && !own(attributes, skill))
    throw new Refusal("itemSkill", { name, item: item.name });
  if (item.type === "gear") {
    if (!isAtHand(actor, item)) throw new Refusal("noneLeft", { name, item: item.name });
    return null;
  }
  const { magic } = actor.system.creature.ruleset;
  const paid = magic && requirePayment(actor, magic.pool, (item as ItemOf<"spell">).system.cost, false);
  const shift = actionCost(actor, "spell");
  return paid?.cost || shift ? { kind: "pay", ...(paid && paying(paid)), shift } : null;
}

export function objectionToUsing(actor: PlayableActor, item: Item.Implementation): Refusal | null {
  if (!item.isType("spell")) return objectionToActing(actor);
  if (!actor.system.creature.ruleset.magic?.memorised || item.system.memorised || hasSpelltome(actor))
    return objectionTo(actor, "spell");
  return objectionToActing(actor) ?? new Refusal("notMemorised", { name: actor.name, item: item.name });
}

const sendUse = command(
  "useItem",
  v.object({
    ...ACTION_ENTRIES,
    actor: v.string(),
    item: v.string(),
    targets: SideUuids,
  }),
  ({ actor: uuid, item: id, targets: uuids, anyway, ...test }, transaction) => {
    const { sender } = transaction;
    const actor = requirePlayable(actorAt(uuid), sender);
    const found = actor.items.get(id);
    const item = requireUsable(found);
    const cost = costOfUsing(actor, item);
    throwUnlessOverridden(objectionToUsing(actor, item), anyway);

    const { skill, resist, resistModifier, against, ...use } = item.system.use;
    const kind = use.formula ? use.kind : "none";
    const onSelf = kind === "heal" && uuids.every((target) => target === uuid);
    // The target reads this, in its own test.
    const label = appearanceOf(actor, transaction.context.tokens).hidden ? t("Test.circumstance") : item.name;
    const modifiers = resistModifier === 0 ? [] : [{ label, value: resistModifier }];
    const seenBy = viewersFor(test.visibility, sender);
    const targets = onSelf ? [actor] : opponentsAt(uuids);
    const outline = {
      ...use,
      kind,
      title: item.name,
      source: actor,
      seenBy,
      targets,
      // Nobody fends off healing, whatever the item was before it became a cure.
      ...(use.kind !== "heal" && resist && { resist: { skill: resist, modifiers } }),
      ...(use.kind !== "heal" && skill && against && { against }),
    };
    const state = { ...newUseState(outline), img: item.img ?? "" };
    const used = found?.isType("gear") && found.system.consumable ? found : null;
    const audience = (): Audience => audienceOf(state, sender);
    return createCard(
      transaction,
      { type: "use", state, speaker: actor, fallback: item.name, audience },
      async (draft) => {
        if (skill) await rollSide(draft, 0, { ...test, skill }, seenBy);
        if (cost ?? used) draft.charge(0, actor, cost ?? { kind: "pay" }, used);
        await useHandler.advance?.(draft);
        if (onSelf && !skill) await applyToOwnTargets(draft);
      },
    );
  },
);

/** Casts a spell or uses a piece of gear: pays, tests, and rolls its damage or healing for all targets. */
export async function useItem(subject: Item.Implementation, options: UseItemOptions = {}): Promise<Card<"use">> {
  const item = requireUsable(subject);
  const actor = requirePlayable(item.actor);
  const details = { ...readOptions(Details, options), item: idOf(item), targets: uuidsOf(options.targets) };
  return withHooks("useItem", actor, details, async () =>
    requireCard(await sendUse({ ...details, actor: actor.uuid }), "use"),
  );
}
