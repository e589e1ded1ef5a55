import * as v from "valibot";
import { SetEnding } from "../abilities/ending.ts";
import { EffectChange } from "../creature/effects.ts";
import { Lifetime } from "../creature/lifetime.ts";
import { ItemCopy } from "../abilities/fields.ts";
import { Aim, PlacedArea } from "../map/placed-area.ts";

export const Amounts = v.record(v.string(), v.number());

export const Keys = v.array(v.string());

const Metres = v.pipe(v.number(), v.finite(), v.minValue(0));

/** Both are measured from the token, as Foundry has them. */
export const Light = v.object({ bright: Metres, dim: Metres });
export type Light = v.InferOutput<typeof Light>;

export const Gift = v.object({ tags: Keys, cost: v.number() });

/** An area that stays for as long as the effect that its caster has. */
export const GivenZone = v.object({
  /** The caster's UUID. A duplicate of that actor has the effect too, but no zone. */
  by: v.string(),
  area: PlacedArea,
  /** What it does, as `cards/zone-effect.ts` reads it. It is text, because Foundry would split its keys at dots. */
  cast: v.string(),
});
export type GivenZone = v.InferOutput<typeof GivenZone>;

/** Where an effect came from that an ability gave. */
export const Provenance = v.object({
  /** What gave it, by the item's identifier. It replaces any earlier effect from the same source. */
  source: v.string(),
  /** One use gives its user what harms and what helps in separate steps. An effect replaces only one of its own step. */
  step: v.optional(v.string()),
  /** The giver's name, as anyone may know it. */
  from: v.string(),
  /** For an effect that others end with: the UUIDs of those who have one of them, with a blank for its own bearer. */
  bearers: v.optional(Keys),
  /** An item that its bearer has for as long as the effect lasts, under the effect's own id. */
  grant: v.optional(v.object({ copy: ItemCopy, count: v.number() })),
  /** The id of an item that its bearer lacks for as long as the effect lasts. */
  withholds: v.optional(v.string()),
  /** For a flame: the stack that its item was taken from, and whether nothing but the flame is left of that item. */
  takenFrom: v.optional(v.object({ item: v.string(), isUsedUp: v.boolean() })),
  endings: v.optional(v.array(SetEnding)),
  /** The tags of the item that gave it, with `spell` for a spell, and the points that were paid. Another can end it by these. */
  gift: v.optional(Gift),
  /** The name of the NPC whose tokens stay for as long as the effect does, how many, and where they were aimed. */
  summons: v.optional(v.object({ name: v.string(), count: v.number(), at: v.optional(Aim) })),
  /** For a mark: its giver's UUID, and whether it keeps its own ability off. */
  mark: v.optional(v.object({ by: v.string(), spares: v.boolean() })),
  zone: v.optional(GivenZone),
});

/** An Active Effect that an ability gave. The actor's history keeps it, and its document follows. */
export const GivenEffect = v.object({
  ...Provenance.entries,
  id: v.string(),
  name: v.string(),
  img: v.optional(v.string()),
  changes: v.array(EffectChange),
  statuses: Keys,
  lifetime: Lifetime,
  /** What it adds to the value of its condition. */
  value: v.optional(v.number()),
  light: v.optional(Light),
  /** For a flame: the id of the item that burns. The effect is on that item, and so goes where the item goes. */
  item: v.optional(v.string()),
  isOff: v.optional(v.boolean()),
  /** The UUID of the item that gave it. */
  origin: v.optional(v.string()),
  /** The rest of the effect that it is a copy of, such as its description. The rules do not read it. */
  data: v.optional(v.looseObject({})),
});
export type GivenEffect = v.InferOutput<typeof GivenEffect>;

/** Something of which a round allows only so much: `strike`, `move.run`. */
export const RoundAction = v.object({
  combat: v.string(),
  round: v.number(),
  action: v.string(),
  distance: v.optional(v.number()),
});
export type RoundAction = v.InferOutput<typeof RoundAction>;

/** The part of a creature that play changes, and that Undo restores. */
export interface Vitals {
  /** As stored: null is full. */
  readonly pools: Readonly<Record<string, number | null>>;
  /** The conditions that are switched on, as opposed to those that follow from state or come with an effect. */
  readonly conditions: readonly string[];
  /** The value of each of those that has one. */
  readonly values: Readonly<Record<string, number>>;
  readonly effects: readonly GivenEffect[];
  /** The uses of its abilities that are spent, by `usesKey`. */
  readonly uses: Readonly<Record<string, number>>;
  /** How Damaged its items are, and which of them it has left, by `itemKey`. */
  readonly items: Readonly<Record<string, number>>;
  /** What its history has burned from each score, in all. */
  readonly burned: Readonly<Record<string, number>>;
  readonly actions: readonly RoundAction[];
  readonly rested: boolean;
  readonly gameSession: number;
}

export const FRESH_VITALS: Vitals = {
  pools: {},
  conditions: [],
  values: {},
  effects: [],
  uses: {},
  burned: {},
  items: {},
  actions: [],
  rested: false,
  gameSession: 0,
};
