import { physicalItems } from "../../data/actor/at-hand.ts";
import type { LootActor, PlayableActor } from "../../data/types.ts";
import { openHooks, writeHooksOf } from "../../play/base/hooks.ts";
import { copiedParcel, parcelOf } from "../../play/inventory/delivery.ts";
import { mayTradeWith } from "../../play/inventory/holders.ts";
import { gameOf, itemsOf, libraryItems } from "../../play/inventory/library.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { listItem, listNpc, type ItemListing, type Listing, type Subject } from "./listing.ts";

/** Reading thousands of entries stops this often, so that the page stays alive meanwhile. */
const SLICE_MS = 12;

/** What has been read of each document, for each game. It is kept while the finder is closed. */
let read = new WeakMap<object, Map<string, Listing>>();

/** The hooks that tell of a change to an entry. Each passes the document that changed. */
export const DOCUMENT_HOOKS = writeHooksOf("Actor", "Item", "ActiveEffect");

for (const hook of DOCUMENT_HOOKS) openHooks().on(hook, forget);
Hooks.on("realmspire.rulesChanged", forgetAll);
// A compendium's permissions are in a setting, and they decide whose secret passages this user may search.
Hooks.on("updateSetting", ({ key }) => {
  if (key === "core.compendiumConfiguration") forgetAll();
});

function forget(changed: { readonly parent?: object | null }): void {
  read.delete(changed);
  if (changed.parent) forget(changed.parent);
}

function forgetAll(): void {
  read = new WeakMap();
}

/** The items of some types that this user may see, in the world and in a game's compendia. The world's come first. */
export async function libraryListings(types: readonly string[], ruleset: Ruleset): Promise<ItemListing[]> {
  const items = (await libraryItems(types.length === 1 ? types[0] : undefined, ruleset)) as Item.Implementation[];
  const wanted = items.filter(({ type }) => types.includes(type));
  return listAll(wanted, ruleset, (item) => listItem(item, ruleset));
}

/** The NPCs that this user may see: all of the world's, and those in compendia that belong to a game. */
export async function npcListings(ruleset: Ruleset): Promise<Listing[]> {
  const packs = game.packs.filter(
    (pack) => pack.documentName === "Actor" && pack.visible && (gameOf(pack.metadata) ?? ruleset.id) === ruleset.id,
  );
  // The call that loads a compendium's items loads its actors in the same way.
  const loaded = await Promise.all(packs.map((pack) => itemsOf(pack as Parameters<typeof itemsOf>[0], "npc")));
  const actors = [...game.actors.filter(({ visible }) => visible), ...loaded.flat()] as Actor.Implementation[];
  const npcs = actors.filter(
    (actor) => actor.type === "npc" && actor.isPlayable() && (!actor.pack || actor.system.ruleset === ruleset.id),
  );
  return listAll(npcs as PlayableActor[], ruleset, listNpc);
}

/** What a merchant has in stock, at its own prices. A user who may not trade there is shown nothing. */
export function shopListings(merchant: LootActor, ruleset: Ruleset): ItemListing[] {
  const { system } = merchant;
  const goods = mayTradeWith(merchant) ? physicalItems(merchant) : [];
  return goods
    .filter((item) => item.system.quantity > 0 || system.isEndless(item.id))
    .map((item) => {
      const { contents } = system.isEndless(item.id) ? copiedParcel(item, 1) : parcelOf(item, 1);
      return listItem(item, ruleset, system.shop.markup, [...contents]);
    });
}

async function listAll<Of extends Subject>(
  subjects: readonly Of[],
  { id }: Ruleset,
  list: (subject: Of) => Listing,
): Promise<Listing<Of>[]> {
  const listings: Listing[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const subject of subjects) {
    const byGame = read.get(subject) ?? new Map<string, Listing>();
    const listing = byGame.get(id) ?? list(subject);
    read.set(subject, byGame.set(id, listing));
    listings.push(listing);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resolve) => setTimeout(resolve));
    sliceEnd = performance.now() + SLICE_MS;
  }
  return listings as Listing<Of>[];
}
