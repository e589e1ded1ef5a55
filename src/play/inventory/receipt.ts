import type { Goods } from "../../data/card/transfer-card-data.ts";
import type { Holder } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import type { Appearance } from "../../rules/cards/changes.ts";
import { countSpent } from "../../rules/inventory/stack-uses.ts";
import { mapValues } from "../../rules/records.ts";
import { idOf } from "../base/checks.ts";
import { shownAs } from "../base/mask.ts";
import { appearanceOf } from "../base/names.ts";
import { createCard } from "../cards/messages.ts";
import type { Transaction } from "../changes/transaction.ts";
import { tally, type Delivery } from "./delivery.ts";
import { goodsFingerprint } from "./goods-text.ts";
import { placeOf } from "./places.ts";
import { isSupply } from "./transfer.ts";

/** Plans the card of a hand-over or a trade, for those concerned. With no giver, the goods come from a compendium. */
export function postReceipt(
  transaction: Transaction,
  from: Holder | null,
  to: Holder,
  delivery: Delivery,
  terms: { money?: number; price?: number; copied?: boolean; endless?: boolean },
): string {
  const concerned = game.users.filter(
    (user) => user === transaction.sender || [from, to].some((actor) => actor?.testUserPermission(user, "OWNER")),
  );
  const party = (actor: Holder): { uuid: string; name: string; hidden: boolean } => {
    const { name, hidden = false } = appearanceOf(actor, transaction.context.tokens);
    return { uuid: actor.uuid, name, hidden };
  };
  const state = {
    from: from ? party(from) : { uuid: "", name: t("Shop.market"), hidden: false },
    to: party(to),
    goods: goodsIn(delivery, terms.copied ? null : from, Boolean(terms.price)),
    ...terms,
  };
  return createCard(transaction, {
    type: "transfer",
    state,
    speaker: from ?? to,
    fallback: routeOf(state, null),
    audience: { whisper: concerned.map(idOf), blind: false },
    ...(!from && { author: transaction.sender }),
  });
}

/** "Goblin → Brenna", as a user may know them. */
export function routeOf(
  parties: Record<"from" | "to", Omit<Appearance, "img">>,
  user: User.Implementation | null,
): string {
  const { from, to } = parties;
  return t(
    "Transfer.route",
    mapValues({ from, to }, ({ name, hidden }) => shownAs({ name, hidden, img: "" }, user).name),
  );
}

/** Makes a line for each of the receiver's stacks, leaving out what went inside a container. */
function goodsIn({ stacks, routes }: Delivery, giver: Holder | null, isTrade: boolean): Goods[] {
  return stacks.flatMap((stack) => {
    const arrivals = routes.filter(({ into, within }) => into === stack.id && within === null);
    if (arrivals.length === 0) return [];
    const inside = routes.filter(({ within }) => within === stack.id);
    const sources =
      giver &&
      arrivals.map((arrival) => {
        const supplies = [arrival, ...inside].flatMap(({ item }) => (isSupply(item) ? idOf(item) : []));
        return {
          quantity: arrival.amount,
          place: placeOf(giver, arrival.item),
          ids: Object.fromEntries([arrival, ...inside].map(({ into, item }) => [into, idOf(item)])),
          ...(supplies.length > 0 && { supplies }),
        };
      });
    return {
      id: stack.id,
      name: stack.item.name,
      img: stack.item.img ?? "",
      quantity: arrivals.reduce((sum, { amount }) => sum + amount, 0),
      contents: tally(inside.map((route) => ({ id: route.into, quantity: route.amount }))),
      usesSpent: countSpent([stack, ...inside.map(({ item }) => item.system)]),
      ...(isTrade && { fingerprint: goodsFingerprint([stack, ...inside].map(({ item }) => item)) }),
      ...(!stack.isNew && stack.item.system.quantity === 0 && { refilled: true }),
      ...(sources && { sources }),
    };
  });
}
