import * as v from "valibot";
import { perkOf } from "../../data/actor/learner.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { ItemOf, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { PURCHASE_KINDS, type PurchaseKind } from "../../rules/advancement/advancement-rule.ts";
import { offerFor, refundObstacle, type Learner, type LedgerEntry } from "../../rules/advancement/advancement.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { requireGm, requirePlayable } from "../base/checks.ts";
import { requireAsShown, Shown } from "../commands/shown.ts";
import { copyOf } from "../inventory/library.ts";
import { planPurchase, planRefund, requireLearner } from "./ledger.ts";

const Purchase = v.object({
  kind: v.picklist(PURCHASE_KINDS),
  /** An attribute's or a skill's key, or a perk's UUID. */
  key: v.string(),
  /** A GM's gift, with no price, cap or requirement. */
  free: v.optional(v.boolean(), false),
});
export type Purchase = v.InferInput<typeof Purchase>;

const sendBuy = command(
  "buy",
  v.object({
    uuid: v.string(),
    ...Purchase.entries,
    shown: Shown,
  }),
  async ({ uuid, kind, key, free, shown }, transaction) => {
    const { sender } = transaction;
    const actor = requirePlayable(actorAt(uuid), sender);
    if (free) requireGm(sender);
    const { source, perk, state, price, to, step, obstacle } = await offerTo(actor, kind, key, sender);
    requireAsShown(shown, { step, price });
    if (obstacle && (!free || obstacle === "highest"))
      throw new Refusal(`advance.${obstacle}`, { xp: term(state.ruleset, "xp") });

    const entry = {
      id: transaction.newId(),
      kind,
      key: perk?.key ?? key,
      label: perk?.name ?? "",
      xp: free ? 0 : price,
      to,
      refunded: false,
    };
    return planPurchase(transaction, actor, entry, source && copyOf(source as Item.Stored));
  },
);

const sendRefund = command("refund", v.object({ uuid: v.string(), id: v.string() }), ({ uuid, id }, transaction) => {
  const { sender } = transaction;
  const actor = requirePlayable(actorAt(uuid), sender);
  const entry = actor.system._source.ledger.find((each) => each.id === id && !each.refunded);
  if (!entry) throw new Refusal("advance.noEntry");
  if (!mayRefund(entry, sender)) throw new Refusal("gmOnly");
  const obstacle = refundObstacle(requireLearner(actor), entry);
  if (obstacle) throw new Refusal(`advance.${obstacle}`);

  return planRefund(transaction, actor, entry);
});

/** Buys one point, one rank or one perk. The request says what its sender saw, so that a double click buys once. */
export async function buy(subject: Actor.Implementation, purchase: Purchase): Promise<LedgerEntry> {
  const actor = requirePlayable(subject);
  const { kind, key, free } = readOptions(Purchase, purchase);
  return withHooks("buy", actor, { kind, key, free }, async () => {
    const { step, price } = await offerTo(actor, kind, key, game.user);
    return sendBuy({ uuid: actor.uuid, kind, key, free, shown: { step, ...(!free && { price }) } });
  });
}

export async function refund(subject: Actor.Implementation, id: string): Promise<LedgerEntry> {
  const actor = requirePlayable(subject);
  return withHooks("refund", actor, { id }, () => sendRefund({ uuid: actor.uuid, id }));
}

/** What a GM gave, only a GM takes back. */
export function mayRefund({ kind, xp }: LedgerEntry, user: User.Implementation): boolean {
  return user.isGM || (kind !== "award" && xp > 0);
}

interface Offered extends ReturnType<typeof offerFor> {
  /** It differs after each purchase of this, even of a perk that can be taken again. */
  readonly step: number;
  readonly state: Learner;
  readonly source: ItemOf<"perk"> | null;
  readonly perk: ReturnType<typeof perkOf> | null;
}

async function offerTo(
  actor: PlayableActor,
  kind: PurchaseKind,
  key: string,
  user: User.Implementation,
): Promise<Offered> {
  const source = kind === "perk" ? await perkAt(key, user) : null;
  const perk = source && perkOf(source);
  const state = requireLearner(actor);
  if (!perk && own(kind === "skill" ? state.ranks : state.scores, key) === undefined) {
    throw new Refusal(kind === "skill" ? "unknownSkill" : "unknownAttribute", { name: actor.name, key });
  }
  const offer = offerFor(state, perk ? { kind: "perk", perk } : { kind: kind === "skill" ? kind : "attribute", key });
  const step = perk ? state.perks.filter((held) => held.key === perk.key).length : offer.to;
  return { ...offer, step, state, source, perk };
}

async function perkAt(uuid: string, user: User.Implementation): Promise<ItemOf<"perk">> {
  const item: unknown = await foundry.utils.fromUuid(uuid);
  if (item instanceof Item.implementation && item.isType("perk") && item.testUserPermission(user, "LIMITED"))
    return item;
  throw new Refusal("advance.noPerk", { uuid });
}
