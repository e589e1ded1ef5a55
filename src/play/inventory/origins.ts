import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import {
  featureKey,
  isOrigin,
  isOriginType,
  originIdOf,
  originsOf,
  perkFor,
  perksFrom,
  type Feature,
  type Origin,
} from "../../data/item/origin.ts";
import { unsavedItem } from "../../data/item/unsaved.ts";
import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { originTypesIn } from "../../rules/advancement/origins.ts";
import type { CardChange, ListedItem } from "../../rules/cards/changes.ts";
import { Refusal } from "../../rules/refusal.ts";
import { actionOn, newActionCard, postActionCard } from "../cards/action-card.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { idOf, requirePlayable, requireSaved } from "../base/checks.ts";
import { isItem } from "./holders.ts";
import { copyData } from "./transfer.ts";

export interface Arrival {
  readonly id: string;
  readonly data: object;
  /** Its perks as another actor had them, in place of fresh ones. */
  readonly perks?: readonly object[];
}

/**
 * Ancestries and classes arrive and leave with their perks, on one card for Undo. Of each type, the last to arrive takes
 * the place of any other.
 */
export function planOrigins(
  transaction: Transaction,
  actor: PlayableActor,
  arrivals: readonly Arrival[],
  leaving: readonly string[] = [],
): void {
  const { ruleset } = actor.system.creature;
  const arriving = new Map(arrivals.map((each) => [originFrom(each.data).type as string, each]));
  const gained: ListedItem[] = [];
  const create = (_id: string, data: object): void => {
    const { name, type } = data as ListedItem;
    transaction.create("Item", actor, _id, { ...data, _id, folder: null });
    gained.push({ _id, name, type });
  };
  for (const [type, { id, data, perks = [] }] of arriving) {
    if (!originTypesIn(ruleset).some((each) => each === type))
      throw new Refusal("noClasses", { game: term(ruleset, "name") });
    create(id, data);
    const kept = perks.map((perk) =>
      foundry.utils.mergeObject(perk, { system: { grantedBy: { origin: id } } }, { inplace: false }),
    );
    const fresh = originFrom(data).system.features.map((feature) => perkFor(id, feature));
    for (const perk of kept.length > 0 ? kept : fresh) create(transaction.newId(), perk);
  }
  const old = originsOf(actor).filter((item) => arriving.has(item.type) || leaving.includes(idOf(item)));
  const lost = old.flatMap((item) => remove(transaction, item)).map((item) => item.toObject() as unknown as ListedItem);
  if (gained.length + lost.length === 0) return;

  // An empty change gives this a place in the actor's history, which decides who may undo it.
  const card = newActionCard(transaction);
  const { participant, consequence } = actionOn(transaction, card, actor);
  consequence.change(participant, { kind: "shift" });
  Object.assign(consequence.made ?? {}, { items: { gained, lost } });
  postActionCard(transaction, actor, card, { action: "origin", note: "" }, "gm");
}

/** Whether an ancestry or a class has come or gone since, so that Undo could leave the actor with two. */
export function haveOriginsChanged(actor: Actor.Implementation, change: CardChange): boolean {
  if (change.kind !== "action" || !change.items) return false;
  const { gained, lost } = change.items;
  const idIn = (items: readonly { _id: string | null; type: string }[], type: string): unknown =>
    items.find((item) => item.type === type)?._id;
  return [...gained, ...lost].some(
    ({ type }) => isOriginType(type) && idIn(gained, type) !== idIn(originsOf(actor), type),
  );
}

export function undoOrigins(transaction: Transaction, actor: PlayableActor, change: CardChange): void {
  if (change.kind !== "action" || !change.items) return;
  const { gained, lost } = change.items;
  for (const item of originsOf(actor)) if (gained.some(({ _id }) => _id === item.id)) remove(transaction, item);
  for (const data of lost) transaction.create("Item", actor, data._id, data);
}

const ItemData = v.record(v.string(), v.unknown());

/** For `createDocuments` and `deleteDocuments`, through which macros, modules and Foundry's own sheets all come. */
export const sendOrigins = command(
  "changeOrigins",
  v.object({
    actor: v.string(),
    arrivals: v.optional(v.array(v.object({ id: v.string(), data: ItemData, perks: v.array(ItemData) })), []),
    leaving: v.optional(v.array(v.string()), []),
  }),
  ({ actor: uuid, arrivals, leaving }, transaction) => {
    const actor = requirePlayable(actorAt(uuid), transaction.sender);
    const strays = arrivals.some(({ id, perks }) => actor.items.has(id) || perks.some(({ type }) => type !== "perk"));
    if (strays) throw new Refusal("notSaved");
    return planOrigins(transaction, actor, arrivals, leaving);
  },
);

const sendFeature = command(
  "changeFeature",
  v.object({ origin: v.string(), key: v.string(), perk: v.nullable(v.string()) }),
  async ({ origin: uuid, key, perk }, transaction) => {
    const origin: unknown = await foundry.utils.fromUuid(uuid);
    if (!isItem(origin) || !isOrigin(origin)) throw new Refusal("noItem");
    const actor = requirePlayable(origin.actor, transaction.sender);
    const feature = perk === null ? null : await featureAt(perk, transaction.sender);
    transaction.update(origin, withFeature(origin, key, feature));
    for (const old of perksFrom(origin)) if (old.system.grantedBy.feature === key) transaction.delete(old);
    if (feature) transaction.create("Item", actor, transaction.newId(), perkFor(idOf(origin), feature));
  },
);

/** Adds a copy of a perk to an ancestry or a class, or renews the copy that it has. */
export async function addFeature(origin: Origin, perk: string): Promise<void> {
  const feature = await featureAt(perk, game.user);
  await changeFeature(origin, featureKey(feature), perk, feature);
}

export function removeFeature(origin: Origin, key: string): Promise<void> {
  return changeFeature(origin, key, null, null);
}

/** An actor in play gains or loses the perk with it. */
async function changeFeature(origin: Origin, key: string, perk: string | null, feature: Feature | null): Promise<void> {
  if (origin.actor?.isPlayable() && !origin.pack) return sendFeature({ origin: origin.uuid, key, perk });
  const changes = withFeature(origin, key, feature);
  if (JSON.stringify(changes.system.features) === JSON.stringify(origin.system._source.features)) return;
  requireSaved(await (origin as Item.Implementation).update(changes));
}

function withFeature({ system }: Origin, key: string, feature: Feature | null): { system: { features: Feature[] } } {
  const { features } = system._source;
  const index = features.findIndex((each) => featureKey(each) === key);
  return {
    system: { features: features.toSpliced(index < 0 ? features.length : index, 1, ...(feature ? [feature] : [])) },
  };
}

async function featureAt(uuid: string, user: User.Implementation): Promise<Feature> {
  const perk: unknown = await foundry.utils.fromUuid(uuid);
  if (!isItem(perk) || !perk.testUserPermission(user, "LIMITED")) throw new Refusal("noItem");
  if (!perk.isType("perk")) throw new Refusal("notPerk", { name: perk.name });
  const { ownership: _ownership, folder: _folder, ...data } = ungranted(copyData(perk)) as Item.CreateData;
  return { ...data, _id: perk.id } as Feature;
}

/** A perk's data without its tie to an ancestry or a class, so that a copy stays when that is removed. */
export function ungranted(data: object): object {
  const blank = { system: { grantedBy: { origin: "", feature: "" } } };
  return originIdOf(data) ? foundry.utils.mergeObject(data, blank, { inplace: false }) : data;
}

function remove(transaction: Transaction, origin: Origin): Item.Implementation[] {
  const items = [origin, ...perksFrom(origin)];
  for (const item of items) transaction.delete(item);
  return items;
}

function originFrom(data: object): Origin {
  const item = unsavedItem(data);
  if (!isOrigin(item)) throw new Refusal("noItem");
  return item;
}
