import { isOrigin, isOriginType, originIdOf, originsOf, perksFrom, withFeatures } from "../data/item/origin.ts";
import { ACTION_OPTION } from "../play/changes/writes.ts";
import { sendOrigins } from "../play/inventory/origins.ts";
import { idOf } from "../play/base/checks.ts";

// An ancestry or a class that is created or deleted in Foundry's own way still takes its perks along. On an actor in
// play that is one transaction. A compendium has none, so there the perks join the same request.

type Items = Item.Implementation[];
type Data = { _id?: string | null; type?: string };

/** The actor whose items a write changes, unless the write is a transaction's own. */
export function creatureWrittenTo(operation: { parent?: unknown }): Actor.Implementation | null {
  const { parent } = operation;
  if (ACTION_OPTION in operation || !(parent instanceof Actor.implementation)) return null;
  return parent.isCreature() ? parent : null;
}

export async function createWithOrigins(
  actor: Actor.Implementation,
  given: readonly object[],
  keepId: boolean,
  create: (data: object[]) => Promise<Items>,
): Promise<Items> {
  const all = given.map((each) => (each instanceof Item ? each.toObject() : foundry.utils.expandObject(each)) as Data);
  const ids = all.map(({ _id }) => (keepId && _id) || foundry.utils.randomID());
  const withId = (data: Data): Data => ({ ...data, _id: ids[all.indexOf(data)] });
  const origins = all.filter(({ type }) => isOriginType(type));
  const arrivals = origins.map((data) => ({
    id: String(withId(data)._id),
    data: withId(data),
    perks: all.filter((other) => originIdOf(other) === data._id),
  }));
  const others = all.filter((data) => !origins.includes(data) && !arrivals.some(({ perks }) => perks.includes(data)));
  if (isInPlay(actor)) {
    await sendOrigins({ actor: actor.uuid, arrivals });
    if (others.length > 0) await create(others.map(withId));
  } else {
    const old = originsOf(actor).filter((item) => origins.some(({ type }) => type === item.type));
    const made = await create(withFeatures([...origins, ...others].map(withId)));
    if (made.length > 0 && old.length > 0) await actor.deleteEmbeddedDocuments("Item", old.map(idOf));
  }
  return ids.flatMap((id) => actor.items.get(id) ?? []);
}

export async function deleteWithOrigins(
  actor: Actor.Implementation,
  ids: readonly string[],
  remove: (ids: string[]) => Promise<Items>,
): Promise<Items> {
  const asked: Items = ids.flatMap((id) => actor.items.get(id) ?? []);
  const origins = asked.filter(isOrigin);
  if (isInPlay(actor)) await sendOrigins({ actor: actor.uuid, leaving: origins.map(idOf) });
  const left = [...asked, ...origins.flatMap(perksFrom)].map(idOf).filter((id) => actor.items.has(id));
  if (left.length > 0) await remove([...new Set(left)]);
  return asked.filter((item) => !actor.items.has(idOf(item)));
}

function isInPlay(actor: Actor.Implementation): boolean {
  return !actor.pack && actor.isPlayable();
}
