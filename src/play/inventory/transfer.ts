import type { Holder } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { LIMITS } from "../../rules/limits.ts";
import { publicName } from "../cards/names.ts";
import { Refusal } from "../commands/refusal.ts";
import { burdensAfter, type Delivery, type Stack } from "./delivery.ts";
import { rulesetFor } from "./holders.ts";
import {
  arrived,
  noteOn,
  owed,
  settle,
  stampOf,
  stampOn,
  stampsOn,
  total,
  tried,
  writeFlags,
  type Line,
} from "./ledger.ts";
import { checkPacking } from "./places.ts";

export interface Transfer {
  readonly id: string;
  readonly from: Holder;
  readonly to: Holder;
  readonly delivery: Delivery;
  readonly lines: Line[];
}

/** The lines of a delivery that comes out of the giver's own stacks. */
export function linesOf({ routes }: Delivery): Line[] {
  return routes.map(({ item, into, amount }) => ({ out: item.id, into, amount }));
}

/**
 * The one mover of items and money. Call it only from an intent, after `finishTransfers`. Resolves to the lines that
 * went through; each of the others is as it was.
 */
export async function transfer({ id, from, to, delivery, lines }: Transfer): Promise<Line[]> {
  const note = { id, from: from.uuid, to: to.uuid, by: game.user.id, lines };
  const stamp = stampOf(note);
  const paid = total(lines.filter(({ out }) => out === null));
  const received = total(lines.filter(({ into }) => into === null));
  const money = term(rulesetFor(from), "money");
  if (!from.isOwner || !to.isOwner) throw new Refusal("needsGm");
  if (from.token?.baseActor === to || to.token?.baseActor === from) throw new Refusal("ownOriginal");
  checkPurse(from, paid);
  if (to.system.money + received > LIMITS.money.max) throw new Refusal("tooRich", { name: publicName(to), money });
  if (stampsOn(to).has(stamp) || delivery.stacks.some((stack) => stack.isNew && to.items.has(stack.id))) {
    throw new Refusal("alreadyDone");
  }
  checkPacking(to, burdensAfter(to, delivery));

  await writeFlags(from, { transfer: note });
  if (noteOn(from)?.id !== id) throw new Refusal("notSaved");
  const takeBack = await deliver(to, delivery.stacks, received, stamp);
  await settle(from, note);
  if (noteOn(from)) {
    if (owed(from, note).length === arrived(note).length) await takeBack();
    await settle(from, note);
  }
  if (owed(from, note).length > 0) throw new Refusal("unfinished");
  const moved = arrived(note);
  if (moved.length === 0) throw new Refusal("notSaved");
  return moved;
}

/** Resolves to a function that takes back whatever did arrive. */
async function deliver(
  to: Holder,
  stacks: readonly Stack[],
  money: number,
  stamp: string,
): Promise<() => Promise<void>> {
  const fresh = stacks.filter(({ isNew }) => isNew);
  const joined = stacks.filter(({ isNew }) => !isNew);
  const before = joined.map(({ id, item }) => ({ _id: id, system: { quantity: item.system.quantity, stamp: "" } }));
  const sort = to.items.contents.reduce((last, item) => Math.max(last, item.sort), 0);

  const created = fresh.map(({ id, item, quantity, container, carry }) => {
    const data = copyData(item);
    const system = {
      ...data.system,
      quantity,
      container,
      carry,
      stamp,
      ...(item.type === "container" && { contents: [] }),
    };
    return {
      ...data,
      _id: id,
      folder: null,
      sort: container || item.actor === to ? item.sort : sort,
      system,
    } as Item.CreateData;
  });
  const grown = joined.map(({ id, quantity }) => ({ _id: id, system: { quantity, stamp } }));
  await tried(() => to.createEmbeddedDocuments("Item", created, { keepId: true }));
  await tried(() => to.updateEmbeddedDocuments("Item", grown));
  if (money > 0) await writeFlags(to, { stamp }, to.system.money + money);

  return async () => {
    const came = (pocket: string | null): boolean => stampOn(to, pocket) === stamp;
    await tried(() => to.deleteEmbeddedDocuments("Item", fresh.map(({ id }) => id).filter(came)));
    await tried(() =>
      to.updateEmbeddedDocuments(
        "Item",
        before.filter(({ _id }) => came(_id)),
      ),
    );
    if (came(null)) await writeFlags(to, { stamp: "" }, to.system.money - money);
  };
}

/** A copy from a compendium remembers where it came from. */
export function copyData(item: Item.Implementation): Item.CreateData & { system: object } {
  return (item.pack ? game.items.fromCompendium(item as Item.Stored) : item.toObject()) as ReturnType<typeof copyData>;
}

export function checkPurse(actor: Holder, cost: number): void {
  if (cost <= actor.system.money) return;
  throw new Refusal("cannotPay", { name: publicName(actor), pool: term(rulesetFor(actor), "money"), cost });
}
