import { FORMAT } from "../data/format-number.ts";
import { shippedAbilities } from "./shipped-abilities.ts";

interface ItemData {
  readonly system?: { readonly format?: unknown };
}

/**
 * A container off an actor stores its contents as plain data, and so does an ancestry or a class its perks. Foundry
 * migrates neither. This gives the changes to the item's `system` that bring them to the present format.
 */
export async function migratedHeldItems(holder: Item.Implementation): Promise<object> {
  const { contents, features } = holder._source.system as Partial<Record<"contents" | "features", ItemData[]>>;
  const migrateAll = (held: ItemData[]): Promise<ItemData[]> => Promise.all(held.map((each) => migrated(each, holder)));
  return {
    ...(contents && { contents: await migrateAll(contents) }),
    ...(features && { features: await migrateAll(features) }),
  };
}

async function migrated(stored: ItemData, { actor }: Item.Implementation): Promise<ItemData> {
  const data = structuredClone(stored);
  const format = data.system?.format;
  if (typeof format !== "number" || format >= FORMAT) return data;
  const item = Item.implementation.fromSource(structuredClone(data) as Item.CreateData, { parent: actor });
  const gained = format === 1 ? await shippedAbilities(item) : {};
  return { ...data, system: { ...(item.toObject().system as object), ...gained, ...(await migratedHeldItems(item)) } };
}
