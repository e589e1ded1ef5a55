import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import { isOrigin, isOriginType } from "../../data/item/origin.ts";
import { COPY_LIMIT } from "../../rules/inventory/packing.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireWritable } from "../base/checks.ts";
import { command } from "../commands/command.ts";
import { requireAsShown, Shown } from "../commands/shown.ts";
import { planDelivery } from "./delivery.ts";
import { isItem, requireOwnHolder } from "./holders.ts";
import { planOrigins, ungranted } from "./origins.ts";
import { arrivalPlace, Count, PlaceSchema } from "./places.ts";
import { postReceipt } from "./receipt.ts";
import { listedDeal } from "./trade.ts";
import { copyData, planMoney, planPayment, planTransfer } from "./transfer.ts";
import { whole } from "../../rules/cards/plan-test.ts";
import { LIMITS, TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { withFigures } from "./figured-trait.ts";

/** What fills in a perk such as Weakness: its number, the effect keys of its types, and the name that says both. */
export const Figures = v.object({
  name: v.optional(v.pipe(v.string(), v.minLength(1), v.maxLength(TEXT_LENGTH_LIMIT))),
  amount: v.optional(whole(LIMITS.amount)),
  keys: v.optional(v.array(v.pipe(v.string(), v.regex(/^realmspire\.(damageTaken|immunity)\./))), []),
});

/** Copies items onto an actor, for their price if it pays. */
export const sendCopy = command(
  "copyItems",
  v.object({
    to: v.string(),
    items: v.pipe(v.array(v.string()), v.minLength(1)),
    /** How many of each item. If absent, the original's quantity. */
    quantity: v.optional(Count),
    pay: v.boolean(),
    figures: v.optional(Figures),
    place: PlaceSchema,
    shown: Shown,
  }),
  async (asked, transaction) => {
    const items = await Promise.all(asked.items.map((uuid) => requireOriginal(uuid, transaction.sender)));
    const to = requireOwnHolder(actorAt(asked.to), transaction.sender);
    const { parcels, price } = listedDeal(
      items.filter((item) => item.isPhysical()),
      asked.quantity,
    );
    const features = items.filter((item) => !item.isPhysical());
    const count = parcels.reduce((sum, { contents }) => sum + contents.length + 1, features.length);
    if (count > COPY_LIMIT) throw new Refusal("tooManyItems", { count, max: COPY_LIMIT });
    if (features[0] && to.isLoot()) throw new Refusal("notLoot", { name: features[0].name });

    const delivery = planDelivery(to, parcels, { place: arrivalPlace(to, asked.place) }, () => transaction.newId());
    planTransfer(transaction, to, delivery, { isCopy: true });
    if (asked.pay) requireAsShown(asked.shown, { price });
    if (asked.pay && price > 0) {
      planPayment(transaction, to, null, price);
      postReceipt(transaction, null, to, delivery, { price, copied: true });
    }
    const arrivals = features.filter(isOrigin).map((item) => ({ id: transaction.newId(), data: copyData(item) }));
    if (to.isPlayable()) planOrigins(transaction, to, arrivals);
    for (const feature of features.filter((item) => !isOriginType(item.type))) {
      const { figures } = asked;
      const data = figures ? figuredCopy(feature, figures) : copyData(feature);
      transaction.create("Item", to, transaction.newId(), ungranted(data));
    }
  },
);

export const sendPay = command(
  "pay",
  v.object({ actor: v.string(), amount: Count }),
  ({ actor, amount }, transaction) =>
    planMoney(transaction, requireOwnHolder(actorAt(actor), transaction.sender), -amount),
);

function figuredCopy(item: Item.Implementation, figures: v.InferOutput<typeof Figures>): ReturnType<typeof copyData> {
  const { name = item.name } = figures;
  const figured = withFigures(item as Item.Stored, name, figures);
  if (!figured) throw new Refusal("noFigures", { name: item.name });
  return { ...copyData(item), name, system: figured.system, effects: figured.effects } as ReturnType<typeof copyData>;
}

async function requireOriginal(uuid: string, sender: User.Implementation): Promise<Item.Implementation> {
  const item: unknown = await foundry.utils.fromUuid(uuid);
  if (!isItem(item) || !item.testUserPermission(sender, "LIMITED")) throw new Refusal("noItem");
  requireWritable(item);
  if (item.isPhysical() && item.actor && !item.pack) throw new Refusal("heldAlready", { name: item.name });
  return item;
}
