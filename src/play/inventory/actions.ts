import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import type { Carry } from "../../rules/inventory/load.ts";
import { COPY_LIMIT, LOOSE } from "../../rules/inventory/packing.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { idOf, requireNumber } from "../base/checks.ts";
import { withHooks } from "../base/hooks.ts";
import { afterOwnHits } from "../cards/landing-ahead.ts";
import { requireCard } from "../cards/messages.ts";
import { readOptions } from "../commands/options.ts";
import { Shown } from "../commands/shown.ts";
import { Figures, sendCopy, sendPay } from "./acquire.ts";
import { sendArrange, sendRecount, sendRemove, type Arranging } from "./arrange.ts";
import { sendHandBack } from "./hand-back.ts";
import { sendHandOver, sendShareOut, type What } from "./hand-over.ts";
import { requireHeld, requireHolder, rulesetFor, requireHeldByOne } from "./holders.ts";
import { requireMeantHolder, requireMeantItem } from "./meant-holders.ts";
import { sendPile } from "./make-pile.ts";
import { PlaceSchema } from "./places.ts";

type AnyActor = Actor.Implementation;
type AnyItem = Item.Implementation;
type Receipt = Promise<Card<"transfer">>;
const AcquireOptions = v.object({
  figures: v.optional(Figures),
  quantity: v.optional(v.number()),
  pay: v.optional(v.boolean(), false),
  place: v.optional(PlaceSchema, LOOSE),
  shown: Shown,
});
const DiscardOptions = v.object({ withContents: v.optional(v.boolean(), false), shown: Shown });
const GiveOptions = v.object({ place: v.optional(PlaceSchema, LOOSE), shown: Shown });
const ShareOptions = v.object({ shown: Shown });

export async function give(
  subject: AnyItem,
  to: AnyActor,
  quantity?: number,
  options: v.InferInput<typeof GiveOptions> = {},
): Receipt {
  const item = requireMeantItem(subject);
  return hand(item.actor, to, { item: item.id, quantity: counted(quantity) }, { item, quantity }, options);
}

/** Hands over several whole stacks of one actor's, with one receipt. */
export async function giveStacks(
  items: readonly AnyItem[],
  to: AnyActor,
  options: v.InferInput<typeof GiveOptions> = {},
): Receipt {
  const { actor, ids } = requireHeldByOne(items);
  return hand(actor, to, { items: ids }, { items }, options);
}

export async function giveMoney(from: AnyActor, to: AnyActor, amount: number): Receipt {
  const money = sum(from, amount);
  return hand(from, to, { money }, { money });
}

export async function takeAll(from: AnyActor, to: AnyActor): Receipt {
  return hand(from, to, "all", { all: true });
}

/** Resolves to each one's share. The remainder stays. */
export async function splitMoney(
  from: AnyActor,
  among: AnyActor[],
  options: v.InferInput<typeof ShareOptions> = {},
): Promise<number> {
  const asked = {
    from: requireMeantHolder(from).uuid,
    among: listOf(among).map((actor) => requireMeantHolder(actor).uuid),
  };
  return withHooks("splitMoney", from, { among }, () =>
    sendShareOut({ ...asked, ...readOptions(ShareOptions, options) }),
  );
}

export async function undoTransfer(message: ChatMessage.Implementation): Promise<void> {
  const card = requireCard(message, "transfer");
  await withHooks("undoTransfer", requireHolder(card.system.receiver), { card }, () => sendHandBack(idOf(card)));
}

export async function arrange(subject: AnyItem, arranging: Arranging): Promise<void> {
  const item = requireHeld(subject);
  const asked = { ...arranging, quantity: counted(arranging.quantity), actor: item.actor.uuid, item: item.id };
  await withHooks("arrange", item.actor, { item, ...arranging }, () =>
    afterOwnHits([asked.actor], () => sendArrange(asked)),
  );
}

export function setCarry(item: AnyItem, carry: Carry): Promise<void> {
  return arrange(item, { place: { container: null, carry } });
}

/** Null takes it out of its container. */
export async function pack(item: AnyItem, container: AnyItem | null): Promise<void> {
  await arrange(item, { place: { ...LOOSE, container: container === null ? null : beside(item, container) } });
}

export async function split(item: AnyItem, quantity: number): Promise<void> {
  const { name, system } = requireHeld(item);
  if (system.quantity < 2) throw new Refusal("tooFew", { name, count: system.quantity });
  await arrange(item, {
    quantity: requireNumber(quantity, { min: 1, max: system.quantity - 1 }, t("Item.FIELDS.quantity.label")),
  });
}

export async function merge(item: AnyItem, onto: AnyItem): Promise<void> {
  await arrange(item, { onto: beside(item, onto) });
}

export async function shiftQuantity(subject: AnyItem, step: number): Promise<void> {
  const item = requireHeld(subject);
  const asked = { actor: item.actor.uuid, item: item.id, step };
  await withHooks("shiftQuantity", item.actor, { item, step }, () =>
    afterOwnHits([asked.actor], () => sendRecount(asked)),
  );
}

export async function discard(subject: AnyItem, options: v.InferInput<typeof DiscardOptions> = {}): Promise<void> {
  const { withContents, shown } = readOptions(DiscardOptions, options);
  const item = requireHeld(subject);
  const asked = { actor: item.actor.uuid, item: item.id, withContents, shown };
  await withHooks("discard", item.actor, { item, withContents }, () =>
    afterOwnHits([asked.actor], () => sendRemove(asked)),
  );
}

/** Turns NPC tokens, on the canvas or as documents, into one loot actor that is open to the players. */
export async function pileLoot(
  subjects: readonly (TokenDocument | foundry.canvas.placeables.Token)[],
): Promise<AnyActor> {
  const tokens = listOf(subjects).map((each) =>
    each instanceof foundry.canvas.placeables.Token ? each.document : each,
  );
  const actor = tokens[0]?.actor;
  if (!actor) throw new Refusal("notNpcTokens");
  const uuids = tokens.map((token) => token?.uuid);
  return withHooks("pileLoot", actor, { tokens }, async () => requireHolder(actorAt(await sendPile(uuids))));
}

async function hand(
  giver: AnyActor,
  receiver: AnyActor,
  what: What,
  details: object,
  options: v.InferInput<typeof GiveOptions> = {},
): Receipt {
  const [from, to] = [requireMeantHolder(giver), requireMeantHolder(receiver)];
  const asked = { from: from.uuid, to: to.uuid, what, ...readOptions(GiveOptions, options) };
  return withHooks("give", from, { to, ...details }, async () =>
    requireCard(await afterOwnHits([from.uuid], () => sendHandOver(asked)), "transfer"),
  );
}

function sum(actor: AnyActor, amount: number): number {
  return requireNumber(amount, { ...LIMITS.money, min: 1 }, term(rulesetFor(requireHolder(actor)), "money"));
}

function counted(quantity: number | undefined): number | undefined {
  if (quantity === undefined) return undefined;
  return requireNumber(quantity, { ...LIMITS.quantity, min: 1 }, t("Item.FIELDS.quantity.label"));
}

/** The other item's id. Unlinked tokens share item ids, so it must be on the same actor. */
function beside(item: AnyItem, other: AnyItem): string {
  if (requireHeld(item).actor !== requireHeld(other).actor) throw new Refusal("otherActor");
  return requireHeld(other).id;
}

function listOf<Each>(given: Each | readonly Each[]): readonly Each[] {
  return Array.isArray(given) ? (given as Each[]) : [given as Each];
}

/** Takes money from an actor and gives it to nobody. */
export async function pay(actor: AnyActor, amount: number): Promise<void> {
  const asked = { actor: requireMeantHolder(actor).uuid, amount: sum(actor, amount) };
  await withHooks("pay", actor, { amount }, () => sendPay(asked));
}

/** Copies items from the sidebar or a compendium, or spells, perks and ancestries from anywhere. */
export async function acquire(
  subjects: { readonly uuid: string } | readonly { readonly uuid: string }[],
  to: AnyActor,
  options: v.InferInput<typeof AcquireOptions> = {},
): Promise<void> {
  const { quantity, pay, place, shown, figures } = readOptions(AcquireOptions, options);
  const items = listOf(subjects).map((item) => item?.uuid);
  if (items.length > COPY_LIMIT) throw new Refusal("tooManyItems", { count: items.length, max: COPY_LIMIT });
  const asked = { to: requireHolder(to).uuid, items, quantity: counted(quantity), pay, place, shown, figures };
  await withHooks("acquire", to, { items, quantity, pay }, () => sendCopy(asked));
}
