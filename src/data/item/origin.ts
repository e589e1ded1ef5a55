import * as v from "valibot";
import { ORIGIN_TYPES } from "../../rules/advancement/origins.ts";
import {
  checked,
  list,
  record,
  text,
  type JsonField,
  type ListField,
  type RecordField,
  type TextField,
} from "../fields.ts";
import type { ItemOf } from "../types.ts";
import { itemSchema, type ItemSchema } from "./item-schema.ts";

/** An ancestry or a class. A creature has at most one of each. */
export type Origin = ItemOf<(typeof ORIGIN_TYPES)[number]>;

const Feature = v.looseObject({
  _id: v.nullish(v.string()),
  name: v.pipe(v.string(), v.nonEmpty()),
  type: v.literal("perk"),
  img: v.nullish(v.string()),
  system: v.optional(v.looseObject({})),
});
export type Feature = v.InferOutput<typeof Feature>;

export type OriginSchema = ItemSchema & {
  /** The data of the perks that it brings. Copies, so that they travel with it, and a player needs no right to the originals. */
  features: ListField<JsonField<Feature>>;
  /** Formulas, by the pool or stat that it sets or adds to. */
  numbers: RecordField<TextField>;
};

export function originSchema(): OriginSchema {
  return { ...itemSchema(), features: list(checked(Feature)), numbers: record(text()) };
}

export function isOriginType(type: unknown): boolean {
  return ORIGIN_TYPES.some((each) => each === type);
}

export function isOrigin(item: Item.Implementation): item is Origin {
  return isOriginType(item.type);
}

export function originsOf({ items }: Actor.Implementation): Origin[] {
  return items.contents.filter((item) => isOriginType(item.type)) as Origin[];
}

/** One that a macro wrote may have no id. */
export function featureKey({ _id, name }: Feature): string {
  return _id ?? name;
}

/** The data of an actor's perk for one feature. */
export function perkFor(originId: string, feature: Feature): object {
  const { _id, ...data } = structuredClone(feature);
  return { ...data, system: { ...data.system, grantedBy: { origin: originId, feature: featureKey(feature) } } };
}

/** The id of the origin that brought an item, or its data; blank for any other. */
export function originIdOf(item: object): string {
  const id: unknown = foundry.utils.getProperty(item, "system.grantedBy.origin");
  return typeof id === "string" ? id : "";
}

export function perksFrom({ actor, id }: Item.Implementation): ItemOf<"perk">[] {
  return (actor?.items.contents ?? []).filter((item) => originIdOf(item) === id) as ItemOf<"perk">[];
}

interface ItemData {
  _id?: string | null;
  name?: string;
  type?: string;
  system?: { features?: Feature[] };
}

/** Item data with the perks of each origin in it, unless that one comes with its perks already. */
export function withFeatures(given: readonly object[]): object[] {
  const items = given.map((each) => ({ ...(each instanceof Item ? each.toObject() : each) }) as ItemData);
  for (const origin of items.filter(({ type }) => isOriginType(type))) {
    const id = (origin._id ??= foundry.utils.randomID());
    if (items.some((other) => originIdOf(other) === id)) continue;
    for (const feature of origin.system?.features ?? []) {
      // A stat block may list a perk that its ancestry brings anyway.
      const listed = items.find((each) => each.type === "perk" && each.name === feature.name && !originIdOf(each));
      if (listed) Object.assign(listed, perkFor(id, { ...feature, ...(listed as Feature), _id: featureKey(feature) }));
      else items.push({ ...perkFor(id, feature), _id: foundry.utils.randomID() });
    }
  }
  return items;
}
