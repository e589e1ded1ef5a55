// What a format 1 world holds from our compendia was only text, or did less. Here it catches up with them, unless the
// GM has changed what it says or does. Format 1 shipped items for Realmspire alone.
import { storedAbilities } from "../data/item/item-abilities.ts";
import { stockOf, TRAITS_PACK } from "../play/inventory/library.ts";
import { DEFAULT_GAME } from "../rules/games/index.ts";
import { SYSTEM_ID } from "../settings.ts";

type Described = { description?: string; abilities?: object[] };

const stored = (item: Item.Implementation): Described => item._source.system as Described;

/** The changes to an item's `system`: the compendium's abilities, or nothing. */
export async function shippedAbilities(item: Item.Implementation): Promise<object> {
  if (item.actor?.isCreature() && item.actor.system.ruleset !== DEFAULT_GAME.id) return {};
  // By its text, since a renamed item has lost its identifier.
  const stock: Item.Implementation[] = [...(await stockOf(DEFAULT_GAME)).values()];
  const shipped = stock.find((each) => stored(each).description === stored(item).description);
  // An effect of the GM's own may already do by hand what the ability would do again.
  const isUnchanged =
    shipped?.type === item.type &&
    shipped.effects.size === item.effects.size &&
    oldFigures(shipped) === oldFigures(item) &&
    storedAbilities(item).every((ability) => ability?.id === "use");
  return isUnchanged ? { abilities: structuredClone(stored(shipped).abilities) } : {};
}

/** All of an item's ability that format 1 could hold, and so all that a GM could change. */
function oldFigures(item: Item.Implementation): string {
  const use = storedAbilities(item).find((ability) => ability?.id === "use");
  const amounts = use?.outcomes.flatMap((outcome): unknown[] => {
    if (outcome.kind === "damage") return [outcome.kind, outcome.amount, outcome.magic, outcome.ignoreArmor];
    return outcome.kind === "heal" ? [outcome.kind, outcome.amount, outcome.free] : [];
  });
  return JSON.stringify([use?.prices, use?.usesUpItem, use?.test, use?.resist, amounts]);
}

/** A monster gains its traits only if it has no perk or effect of the GM's own, which might stand for one of them. */
export async function giveShippedTraits(actor: Actor.Implementation): Promise<void> {
  const [, id] = actor._stats.compendiumSource?.split(`Compendium.${SYSTEM_ID}.npcs.Actor.`) ?? [];
  const shipped = id && ((await game.packs.get(`${SYSTEM_ID}.npcs`)?.getDocument(id)) as Actor.Implementation | null);
  if (!shipped) return;
  const hasOwnPerk = actor.items.some((item) => item.type === "perk" && !shipped.items.has(item.id ?? ""));
  if (hasOwnPerk || actor.effects.some(({ statuses }) => statuses.size === 0)) return;

  const typed = shipped.items.contents.flatMap((item) => {
    const held = actor.items.get(item.id ?? "");
    const differs =
      item.isType("weapon") && held?.isType("weapon") && held.system.damageType !== item.system.damageType;
    return differs && held.system.damage === item.system.damage
      ? [{ _id: item.id, system: { damageType: item.system.damageType } }]
      : [];
  });
  if (typed.length > 0) await actor.updateEmbeddedDocuments("Item", typed);
  const traits = shipped.items
    .filter(
      (item) => item._stats.compendiumSource?.includes(`.${TRAITS_PACK}.`) === true && !actor.items.has(item.id ?? ""),
    )
    .map((item) => item.toObject());
  if (traits.length > 0) await actor.createEmbeddedDocuments("Item", traits, { keepId: true });
}
