import { actorAt } from "../../data/card/card-actors.ts";
import { goodsOf } from "../../data/card/transfer-card-data.ts";
import type { Holder } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { publicName } from "../cards/names.ts";
import { postCard } from "../cards/post.ts";
import { Refusal, requireSaved, requireWritable } from "../commands/refusal.ts";
import type { CommandContext } from "../commands/relay.ts";
import { derivedId, parcelOf, planDelivery, type Parcel } from "./delivery.ts";
import { physicalItems, requireHeld, requireHolder, requireOpenTo, requireOwnHolder } from "./holders.ts";
import { finishTransfers, total, type Line } from "./ledger.ts";
import { LOOSE, placeOf, placeOn, type Place } from "./places.ts";
import { linesOf, transfer } from "./transfer.ts";

export interface Cargo {
  readonly parcels: readonly Parcel[];
  readonly money: number;
}

export interface Handing {
  from: string;
  to: string;
  /** One item, an amount of money, or all that there is. */
  what: { item: string; quantity?: number } | { money: number } | "all";
  place: Place;
}

export function everythingOn(actor: Holder): Cargo {
  const outermost = physicalItems(actor).filter((item) => placeOf(actor, item).container === null);
  return { parcels: outermost.map((item) => parcelOf(item)), money: actor.system.money };
}

export function parcelFrom(actor: Holder, id: string, quantity?: number): Parcel {
  const item = requireHeld(actor.items.get(id));
  const { name, system } = item;
  if (quantity !== undefined && quantity > system.quantity)
    throw new Refusal("tooFew", { name, count: system.quantity });
  return parcelOf(item, quantity);
}

export async function handOver({ what, place, ...uuids }: Handing, request: CommandContext): Promise<string | null> {
  const from = requireOpenTo(actorAt(uuids.from), request.sender);
  const to = recipient(uuids.to, from);
  await finishTransfers(from, to);
  if (what === "all") return withCard(from, to, everythingOn(from), place, request);
  const parcels = "item" in what ? [parcelFrom(from, what.item, what.quantity)] : [];
  return withCard(from, to, { parcels, money: "money" in what ? what.money : 0 }, place, request);
}

export async function shareOut(
  uuids: { from: string; among: string[] },
  { id, sender }: CommandContext,
): Promise<number> {
  const from = requireOpenTo(actorAt(uuids.from), sender);
  const among = [...new Set(uuids.among)].map((uuid) => recipient(uuid, from));
  if (among.includes(from)) throw new Refusal("sameActor", { name: publicName(from) });
  if (among.some(({ isOwner }) => !isOwner)) throw new Refusal("needsGm");
  await finishTransfers(from, ...among);
  const money = Math.floor(from.system.money / among.length);
  if (money === 0) throw new Refusal("nothingToShare");
  for (const [index, to] of among.entries()) {
    await finishTransfers(from);
    await withCard(from, to, { parcels: [], money }, LOOSE, { id: derivedId(id, index), sender });
  }
  return money;
}

/** A card only says which goods go back. The right to move them is the sender's own, so a forged card gains nothing. */
export async function handBack(cardId: string, { id, sender }: CommandContext): Promise<void> {
  const card = game.messages.get(cardId);
  if (!card?.isType("transfer")) throw new Refusal("noCard");
  requireWritable(card);
  const receiver = requireOwnHolder(card.system.receiver, sender);
  const giver = requireHolder(actorAt(card.system.from.uuid));
  if (!card.isOwner) throw new Refusal("needsGm");
  await finishTransfers(receiver, giver);
  const { goods, money, undone, isIntact } = card.system;
  if (undone) throw new Refusal("alreadyDone");
  if (!isIntact) throw new Refusal("goodsGone", { name: publicName(receiver) });

  const cargo = { parcels: goods.map((each) => parcelFrom(receiver, each.id, each.quantity)), money };
  requireSaved(await card.update({ system: { undone: true } }));
  const { isWhole } = await carryOver(receiver, giver, cargo, LOOSE, id).catch(async (error: unknown) => {
    const isUnderWay = error instanceof Refusal && error.reason === "unfinished";
    if (!isUnderWay) await card.update({ system: { undone: false } });
    throw error;
  });
  if (!isWhole) throw new Refusal("partlyMoved");
}

/** What an actor has shows on each of its unlinked tokens, so whatever it was given would be there many times over. */
function recipient(uuid: string, from: Holder): Holder {
  const to = requireHolder(actorAt(uuid));
  if (from.token?.baseActor === to) throw new Refusal("ownOriginal");
  const isOriginal =
    !to.token &&
    game.scenes.some(({ tokens }) => tokens.some(({ actorLink, actorId }) => !actorLink && actorId === to.id));
  if (isOriginal && to !== from) throw new Refusal("hasUnlinkedTokens", { name: publicName(to) });
  return to;
}

/** Moves cargo between two actors. `moved` leaves out what went inside a container. */
export async function carryOver(
  from: Holder,
  to: Holder,
  { parcels, money }: Cargo,
  { container, carry }: Place,
  id: string,
): Promise<{ moved: Line[]; isWhole: boolean }> {
  if (from === to) throw new Refusal("sameActor", { name: publicName(from) });
  const place = placeOn(to, { container, carry: carry === "left" ? carry : "carried" });
  const delivery = planDelivery(to, parcels, { place }, id);
  const lines = [...linesOf(delivery), ...(money > 0 ? [{ out: null, into: null, amount: money }] : [])];
  if (lines.length === 0) throw new Refusal("nothingToTake", { name: publicName(from) });
  const moved = await transfer({ id, from, to, delivery, lines });
  const inside = new Set<unknown>(delivery.routes.filter(({ isInside }) => isInside).map(({ into }) => into));
  return { moved: moved.filter(({ into }) => !inside.has(into)), isWhole: moved.length === lines.length };
}

async function withCard(
  from: Holder,
  to: Holder,
  cargo: Cargo,
  place: Place,
  request: CommandContext,
): Promise<string | null> {
  const { moved, isWhole } = await carryOver(from, to, cargo, place, request.id);
  const amounts = new Map<string, number>();
  for (const { into, amount } of moved) if (into) amounts.set(into, (amounts.get(into) ?? 0) + amount);
  const concerned = game.users.filter(
    (user) => user === request.sender || [from, to].some((actor) => actor.testUserPermission(user, "OWNER")),
  );
  // The goods have moved, so a card that cannot be posted must not look like a refusal.
  const card = await postCard({
    type: "transfer",
    system: {
      from: { uuid: from.uuid, name: publicName(from) },
      to: { uuid: to.uuid, name: publicName(to) },
      goods: [...amounts].map(([stack, amount]) => goodsOf(requireHeld(to.items.get(stack)), amount)),
      money: total(moved.filter(({ into }) => into === null)),
    },
    speaker: from,
    fallback: t("Transfer.route", { from: publicName(from), to: publicName(to) }),
    audience: { whisper: concerned.map((user) => user.id), blind: false },
  }).catch(console.warn);
  if (!isWhole) throw new Refusal("partlyMoved");
  return card?.id ?? null;
}
