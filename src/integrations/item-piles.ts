import { notify } from "../apps/notices.ts";
import { contentsOf, type ItemSource } from "../data/item/contents.ts";
import { OF_THE_STACK } from "../data/item/likeness.ts";
import { PHYSICAL_TYPES } from "../data/item/physical-schema.ts";
import { t, term } from "../i18n.ts";
import { openHooks } from "../play/base/hooks.ts";
import { isBound } from "../play/changes/curses.ts";
import { isItem } from "../play/inventory/holders.ts";
import { worldRuleset } from "../settings.ts";

import fields = foundry.data.fields;

interface ItemPilesApi {
  addSystemIntegration(settings: object): void;
  isValidItemPile(actor: Actor.Implementation): boolean;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "item-piles-ready": () => void;
    }
  }
}

export function registerItemPiles(): void {
  Hooks.once("item-piles-ready", () => {
    const api = (game as unknown as { itempiles: { API: ItemPilesApi } }).itempiles.API;
    api.addSystemIntegration(settings());
    Hooks.on("realmspire.dropOnToken", (actor, { type }) => type !== "Item" || !api.isValidItemPile(actor));
    holdCursedItems();
  });
}

type Holder = Partial<Pick<Actor.Implementation, "items" | "hasPlayerOwner">> | null | false;
type Moved = { item: ItemSource };

/** The module moves items on a GM's client, and does not always say for whom. So a player's curse holds against all. */
function holdCursedItems(): void {
  const mayLeave = (holder: Holder, moved: readonly Moved[]): boolean => {
    const items = holder && holder.hasPlayerOwner ? holder.items : undefined;
    const bound = moved.map(({ item }): unknown => items?.get(String(item._id))).find(isBound);
    if (bound) notify("warn", t("Refusal.cursed", { item: bound.name }));
    return !bound;
  };
  const hooks = openHooks();
  for (const name of ["TransferItems", "TransferAllItems", "TransferEverything", "TradeItems"]) {
    hooks.on(`item-piles-pre${name}`, (from: Holder, { itemDeltas = [] }: { itemDeltas?: Moved[] }) =>
      mayLeave(from, itemDeltas),
    );
  }
  hooks.on("item-piles-preGiveItem", (from: Holder, _to: unknown, moved: Moved) => mayLeave(from, [moved]));
  hooks.on("item-piles-preDropItem", (from: Holder, _to: unknown, _at: unknown, moved: Moved) =>
    mayLeave(from, [moved]),
  );
}

/** The module passes a document or its stored data, which has the true price. */
function shownPrice({
  system,
}: {
  system?: { price?: number; identified?: boolean; unidentified?: { price?: number } };
}): number {
  return (system?.identified === false ? system.unidentified?.price : system?.price) ?? 0;
}

function settings(): object {
  const money = term(worldRuleset(), "money");
  const notGoods = Object.keys(CONFIG.Item.dataModels).filter((type) => !PHYSICAL_TYPES.some((ours) => ours === type));
  return {
    // The module offers a GM these settings again when this changes.
    VERSION: game.system.version,
    ACTOR_CLASS_TYPE: "loot",
    ITEM_CLASS_LOOT_TYPE: "gear",
    ITEM_QUANTITY_ATTRIBUTE: "system.quantity",
    ITEM_PRICE_ATTRIBUTE: "system.price",
    ITEM_COST_TRANSFORMER: shownPrice,
    ITEM_FILTERS: [
      { path: "type", filters: notGoods.join(",") },
      { path: "system.natural", filters: "true" },
    ],
    ITEM_SIMILARITIES: similarities(),
    UNSTACKABLE_ITEM_TYPES: ["container"],
    ITEM_TRANSFORMER: arriving,
    CURRENCIES: [
      {
        type: "attribute",
        name: money,
        abbreviation: `{#} ${money}`,
        img: "icons/svg/coins.svg",
        primary: true,
        exchangeRate: 1,
        data: { path: "system.money" },
      },
    ],
    // Money is whole. With half a coin in a price, buyer and seller would both be rounded up.
    CURRENCY_DECIMAL_DIGITS: 1,
    ITEM_TYPE_HANDLERS: {
      GLOBAL: {
        isContained: ({ item }: { item: ItemSource }) => item.system?.container ?? false,
        isContainedPath: "system.container",
        containerTransformer: repack,
      },
      container: {
        contents: ({ item }: { item: unknown }) => contentsOnActor(item),
        transfer({ item, items }: { item: unknown; items: object[] }) {
          items.push(...contentsOnActor(item).map((each) => each.toObject()));
        },
      },
    },
  };
}

/** Stacks merge when these are all equal. The place is among them, so what is worn or packed stays apart. */
function similarities(): string[] {
  const stored = PHYSICAL_TYPES.flatMap((type) =>
    Object.entries((CONFIG.Item.dataModels[type] as { schema: { fields: object } }).schema.fields)
      .filter(([name]) => !OF_THE_STACK.includes(name))
      .flatMap(([name, field]) => comparable(`system.${name}`, field)),
  );
  return [...new Set(["name", "type", "img", "effects.length", "system.carry", "system.container", ...stored])];
}

/** The module compares with `===`, which no two lists or objects pass. */
function comparable(path: string, field: unknown): string[] {
  if (field instanceof fields.SchemaField) {
    return Object.entries(field.fields as object).flatMap(([name, inner]) => comparable(`${path}.${name}`, inner));
  }
  if (field instanceof fields.ArrayField) return [`${path}.length`];
  return field instanceof fields.ObjectField ? [] : [path];
}

/** Off an actor, a container stores its contents itself, and they are unpacked when it is created. */
function contentsOnActor(item: unknown): Item.Implementation[] {
  return isItem(item) && item.actor ? contentsOf(item) : [];
}

const origins = new WeakMap<ItemSource, { id: unknown; container: unknown }>();

function arriving(data: ItemSource): ItemSource {
  origins.set(data, { id: data._id, container: data.system?.container });
  if (data.system && "carry" in data.system) data.system.carry = "carried";
  return data;
}

/** The module gives the items new ids, and would tip out a bag that is inside another. */
function repack({ map }: { map: Record<string, { item: ItemSource; items: ItemSource[] }> }): void {
  const all = Object.values(map).flatMap(({ item, items }) => [item, ...items]);
  const newIds = new Map(all.map((data) => [origins.get(data)?.id, data._id]));
  for (const data of all) {
    const container = origins.get(data)?.container;
    if (container && data.system) data.system.container = newIds.get(container) ?? null;
  }
}
