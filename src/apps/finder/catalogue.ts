import { isUnidentified } from "../../data/item/disguise.ts";
import { TRAITS_PACK } from "../../play/inventory/library.ts";
import { searchOf, type Search } from "../../rules/finder/search.ts";
import { spelling } from "../../rules/text/fold.ts";
import { isOfItem, type ItemListing, type Listing } from "./listing.ts";
import { prospectsFor, type Prospect } from "./prospects.ts";
import { rulesetOfScope, typesOf, type Scope } from "./scope.ts";
import { libraryListings, npcListings, shopListings } from "./sources.ts";

/** All that one finder can list now. It is made again after a change, so that a keystroke has only to search it. */
export interface Catalogue {
  /** In the order of their names. */
  readonly listings: readonly Listing[];
  readonly search: Search<Listing>;
  /** Empty if the finder is for no actor. */
  readonly prospects: ReadonlyMap<Listing, Prospect>;
  /** The name of the perk that a requirement asks for by its name or identifier. */
  readonly perkName: (required: string) => string;
}

export async function readCatalogue(scope: Scope): Promise<Catalogue> {
  const { actor, merchant, type } = scope;
  const ruleset = rulesetOfScope(scope);
  let all: Listing[];
  if (merchant) all = shopListings(merchant, ruleset);
  else if (type === "npc") all = await npcListings(ruleset);
  else all = await libraryListings(typesOf(scope), ruleset);

  const collator = new Intl.Collator(game.i18n.lang, { numeric: true });
  const listings = withoutReplaced(all).sort((a, b) => collator.compare(a.shown.name, b.shown.name));
  const items = listings.filter(isOfItem);
  const judge = actor && prospectsFor(actor, merchant !== null);
  return {
    listings,
    search: searchFor(listings),
    prospects: new Map(judge ? items.map((listing) => [listing, judge(listing)]) : []),
    perkName: perkNames(items),
  };
}

/**
 * The world's version of an item stands in for a compendium's, and an earlier compendium's for a later one's. A monster's
 * trait stays apart from a perk of the same name, and an unidentified item from the item that it passes for.
 */
function withoutReplaced(listings: readonly Listing[]): Listing[] {
  const sources = new Map<string, string | null>();
  return listings.filter(({ kind, subject }) => {
    const { pack } = subject;
    if (pack === TRAITS_PACK || isUnidentified(subject)) return true;
    if (!sources.has(kind)) sources.set(kind, pack);
    return sources.get(kind) === pack;
  });
}

let indexed = { listings: [] as readonly Listing[], search: searchOf<Listing>([]) };

/** Most changes are to the actor, and leave the entries as they were, so the last index is kept. */
function searchFor(listings: readonly Listing[]): Search<Listing> {
  const isSame =
    listings.length === indexed.listings.length && listings.every((each, at) => each === indexed.listings[at]);
  if (!isSame) indexed = { listings, search: searchOf(listings) };
  return indexed.search;
}

function perkNames(items: readonly ItemListing[]): (required: string) => string {
  const perks = items.filter(({ type }) => type === "perk");
  const names = new Map(perks.map(({ kind, shown }) => [kind, shown.name]));
  return (required) => names.get(`perk ${spelling(required)}`) ?? required;
}
