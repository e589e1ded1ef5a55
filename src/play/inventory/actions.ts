import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card } from "../../documents/chat-message.ts";
import { t, term } from "../../i18n.ts";
import { LIMITS } from "../../rules/limits.ts";
import { CARRY_STATES, type Carry } from "../../rules/load.ts";
import { COPY_LIMIT } from "../../rules/packing.ts";
import { announced } from "../announce.ts";
import { numberWithin, Refusal } from "../refusal.ts";
import { readOptions } from "../test-request.ts";
import type { Arranging } from "./arrange.ts";
import type { Handing } from "./hand-over.ts";
import { held, holder, rulesetFor } from "./holders.ts";
import {
  askArrange,
  askCopy,
  askHandBack,
  askHandOver,
  askPay,
  askPile,
  askRecount,
  askRemove,
  askShareOut,
} from "./intents.ts";
import { LOOSE, type Place } from "./places.ts";

type AnyActor = Actor.Implementation;
type AnyItem = Item.Implementation;
/** Null if the goods moved but the card could not be posted. */
type Receipt = Promise<Card<"transfer"> | null>;

const PlaceOptions = v.strictObject({ container: v.nullable(v.string()), carry: v.picklist(CARRY_STATES) });
const AcquireOptions = v.object({
  quantity: v.optional(v.number()),
  pay: v.optional(v.boolean(), false),
  place: v.optional(PlaceOptions, LOOSE),
});
const DiscardOptions = v.object({ withContents: v.optional(v.boolean(), false) });

export async function give(subject: AnyItem, to: AnyActor, quantity?: number, place = LOOSE): Receipt {
  const item = held(subject);
  return hand(item.actor, to, { item: item.id, quantity: counted(quantity) }, readOptions(PlaceOptions, place), {
    item,
    quantity,
  });
}

export async function giveMoney(from: AnyActor, to: AnyActor, amount: number): Receipt {
  const money = sum(from, amount);
  return hand(from, to, { money }, LOOSE, { money });
}

/** Takes money from an actor and gives it to nobody. */
export async function pay(actor: AnyActor, amount: number): Promise<void> {
  const asked = { actor: holder(actor).uuid, amount: sum(actor, amount) };
  await announced("pay", actor, { amount }, () => askPay(asked));
}

export async function takeAll(from: AnyActor, to: AnyActor): Receipt {
  return hand(from, to, "all", LOOSE, { all: true });
}

/** Resolves to each one's share. The remainder stays. */
export async function splitMoney(from: AnyActor, among: AnyActor[]): Promise<number> {
  const asked = { from: holder(from).uuid, among: listOf(among).map((actor) => holder(actor).uuid) };
  return announced("splitMoney", from, { among }, () => askShareOut(asked));
}

export async function undoTransfer(card: ChatMessage.Implementation): Promise<void> {
  if (!(card instanceof ChatMessage.implementation) || !card.isType("transfer")) throw new Refusal("noCard");
  await announced("undoTransfer", holder(card.system.receiver), { card }, () => askHandBack(card.id ?? ""));
}

/** Copies items from the sidebar or a compendium, or spells, perks and ancestries from anywhere. */
export async function acquire(
  subjects: { readonly uuid: string } | readonly { readonly uuid: string }[],
  to: AnyActor,
  options: v.InferInput<typeof AcquireOptions> = {},
): Promise<void> {
  const { quantity, pay, place } = readOptions(AcquireOptions, options);
  const items = listOf(subjects).map((item) => item?.uuid);
  if (items.length > COPY_LIMIT) throw new Refusal("tooManyItems", { count: items.length, max: COPY_LIMIT });
  const asked = { to: holder(to).uuid, items, quantity: counted(quantity), pay, place };
  await announced("acquire", to, { items, quantity, pay }, () => askCopy(asked));
}

export async function arrange(subject: AnyItem, arranging: Arranging): Promise<void> {
  const item = held(subject);
  const asked = { ...arranging, quantity: counted(arranging.quantity), actor: item.actor.uuid, item: item.id };
  await announced("arrange", item.actor, { item, ...arranging }, () => askArrange(asked));
}

export function setCarry(item: AnyItem, carry: Carry): Promise<void> {
  return arrange(item, { place: { container: null, carry } });
}

/** Null takes it out of its container. */
export async function pack(item: AnyItem, container: AnyItem | null): Promise<void> {
  await arrange(item, { place: { ...LOOSE, container: container === null ? null : beside(item, container) } });
}

export async function split(item: AnyItem, quantity: number): Promise<void> {
  const { name, system } = held(item);
  if (system.quantity < 2) throw new Refusal("tooFew", { name, count: system.quantity });
  await arrange(item, {
    quantity: numberWithin(quantity, { min: 1, max: system.quantity - 1 }, t("Item.field.quantity")),
  });
}

export async function merge(item: AnyItem, onto: AnyItem): Promise<void> {
  await arrange(item, { onto: beside(item, onto) });
}

export async function shiftQuantity(subject: AnyItem, step: number): Promise<void> {
  const item = held(subject);
  const asked = { actor: item.actor.uuid, item: item.id, step };
  await announced("shiftQuantity", item.actor, { item, step }, () => askRecount(asked));
}

export async function discard(subject: AnyItem, options: v.InferInput<typeof DiscardOptions> = {}): Promise<void> {
  const { withContents } = readOptions(DiscardOptions, options);
  const item = held(subject);
  const asked = { actor: item.actor.uuid, item: item.id, withContents };
  await announced("discard", item.actor, { item, withContents }, () => askRemove(asked));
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
  return announced("pileLoot", actor, { tokens }, async () => holder(actorAt(await askPile(uuids))));
}

async function hand(from: AnyActor, to: AnyActor, what: Handing["what"], place: Place, details: object): Receipt {
  const asked = { from: holder(from).uuid, to: holder(to).uuid, what, place };
  return announced("give", from, { to, ...details }, async () => {
    const card = game.messages.get((await askHandOver(asked)) ?? "");
    return card?.isType("transfer") ? card : null;
  });
}

function sum(actor: AnyActor, amount: number): number {
  return numberWithin(amount, { ...LIMITS.money, min: 1 }, term(rulesetFor(holder(actor)), "money"));
}

function counted(quantity: number | undefined): number | undefined {
  if (quantity === undefined) return undefined;
  return numberWithin(quantity, { ...LIMITS.quantity, min: 1 }, t("Item.field.quantity"));
}

/** The other item's id. Unlinked tokens share item ids, so it must be on the same actor. */
function beside(item: AnyItem, other: AnyItem): string {
  if (held(item).actor !== held(other).actor) throw new Refusal("otherActor");
  return held(other).id;
}

function listOf<Each>(given: Each | readonly Each[]): readonly Each[] {
  return Array.isArray(given) ? (given as Each[]) : [given as Each];
}
