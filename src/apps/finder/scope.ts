import * as v from "valibot";
import { PHYSICAL_TYPES } from "../../data/item/physical-schema.ts";
import type { Holder, LootActor } from "../../data/types.ts";
import { readOptions } from "../../play/commands/options.ts";
import { isMerchant, requireHolder, requireOwnHolder, rulesetFor } from "../../play/inventory/holders.ts";
import { ORIGIN_TYPES, originTypesIn } from "../../rules/advancement/origins.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { worldRuleset } from "../../settings.ts";
import { actingAs } from "../sheets/inventory/receivers.ts";

const ITEM_TYPES = [...PHYSICAL_TYPES, "spell", "perk", ...ORIGIN_TYPES] as const;

const FinderOptions = v.object({
  /** Whoever gets what is found. */
  actor: v.optional(v.unknown()),
  /** A merchant, whose stock is listed in place of the world and the compendia. */
  merchant: v.optional(v.unknown()),
  /** One type of entry, or `equipment` for all that have Bulk. */
  type: v.optional(v.picklist([...ITEM_TYPES, "equipment", "npc"])),
  search: v.optional(v.pipe(v.string(), v.maxLength(TEXT_LENGTH_LIMIT)), ""),
  /** Starts with the filter that leaves out what the actor does not qualify for. */
  qualifies: v.optional(v.boolean(), false),
  /** Starts with a GM's switch that waives prices and needs. */
  free: v.optional(v.boolean(), false),
});

export type FinderOptions = v.InferInput<typeof FinderOptions> & {
  actor?: Actor.Implementation;
  merchant?: Actor.Implementation;
};

/** What one finder lists, and for whom. */
export interface Scope {
  actor: Holder | null;
  type: FinderOptions["type"];
  free: boolean;
  readonly merchant: LootActor | null;
  /** A finder that was opened for one actor stays with that actor, and with what it was opened to find. */
  readonly isFixed: boolean;
}

export function readScope(options: FinderOptions): { scope: Scope; search: string; qualifies: boolean } {
  const { actor, merchant, type, search, qualifies, free } = readOptions(FinderOptions, options);
  const shop = merchant === undefined ? null : requireHolder(merchant);
  if (shop && !isMerchant(shop)) throw new Refusal("shop.notMerchant", { name: shop.name });
  const scope = {
    actor: actor === undefined ? (actingAs() ?? null) : receiverFrom(actor),
    merchant: shop as LootActor | null,
    type: shop ? "equipment" : type,
    free: free && game.user.isGM,
    isFixed: actor !== undefined,
  };
  return { scope, search, qualifies };
}

/** An actor in an unlocked compendium can be given items too. */
function receiverFrom(actor: unknown): Holder {
  const packed = actor instanceof Actor.implementation ? (actor as Actor.Implementation) : null;
  return packed?.pack && packed.isOwner && packed.isHolder() ? packed : requireOwnHolder(actor, game.user);
}

export function rulesetOfScope({ actor, type }: Scope): Ruleset {
  return actor && type !== "npc" ? rulesetFor(actor) : worldRuleset();
}

/** The types of entry that are listed. Loot holds only equipment, and not every game has classes. */
export function typesOf(scope: Scope): readonly string[] {
  const { type, actor } = scope;
  if (type && type !== "equipment") return [type];
  if (type || actor?.isLoot()) return PHYSICAL_TYPES;
  return [...PHYSICAL_TYPES, "spell", "perk", ...originTypesIn(rulesetOfScope(scope))];
}
