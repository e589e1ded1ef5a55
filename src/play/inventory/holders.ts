import { actorAt } from "../../data/card/card-actors.ts";
import type { Holder, PhysicalItem } from "../../data/types.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { Refusal } from "../../rules/refusal.ts";
import { worldRuleset } from "../../settings.ts";
import { nameFor, publicName } from "../base/names.ts";
import { requirePlayable, requireWritable } from "../base/checks.ts";

// A bare `instanceof` would lose the subtype.
export const isActor = (value: unknown): value is Actor.Implementation => value instanceof Actor.implementation;
export const isItem = (value: unknown): value is Item.Implementation => value instanceof Item.implementation;
export const isFolder = (value: unknown): value is Folder.Implementation => value instanceof Folder;

/** The actor, if it is in the world and can hold things, whoever owns it. */
export function requireHolder(actor: unknown): Holder {
  if (!isActor(actor)) throw new Refusal("noActor");
  requireWritable(actor);
  if (actor.pack) throw new Refusal("inCompendium", { name: actor.name });
  if (!actorAt(actor.uuid)) throw new Refusal("noActor");
  return actor.isHolder() ? actor : requirePlayable(actor);
}

export function requireOwnHolder(actor: unknown, user: User.Implementation): Holder {
  const found = requireHolder(actor);
  if (!found.testUserPermission(user, "OWNER")) throw new Refusal("notOwner", { name: nameFor(found, user) });
  return found;
}

export function isMerchant(actor: Actor.Implementation | null): boolean {
  return actor?.isLoot() === true && actor.system.shop.isMerchant;
}

/** Whether a user may take things without paying. From a merchant, only its owners may. */
export function mayTakeFrom(actor: Actor.Implementation, user: User.Implementation = game.user): boolean {
  return actor.testUserPermission(user, actor.isLoot() && !isMerchant(actor) ? "OBSERVER" : "OWNER");
}

export function mayTradeWith(actor: Actor.Implementation | null, user: User.Implementation = game.user): boolean {
  return isMerchant(actor) && actor?.testUserPermission(user, "OBSERVER") === true;
}

export function requireOpenTo(actor: unknown, user: User.Implementation): Holder {
  const found = requireHolder(actor);
  if (mayTakeFrom(found, user)) return found;
  if (mayTradeWith(found, user)) throw new Refusal("shop.mustBuy", { name: publicName(found) });
  throw new Refusal(found.isLoot() ? "lootClosed" : "notOwner", { name: nameFor(found, user) });
}

/** The item, if it has Bulk and an actor has it. */
export function requireHeld(item: unknown): PhysicalItem & { actor: Holder; id: string } {
  if (!isItem(item)) throw new Refusal("noItem");
  const { name, actor } = item;
  if (!item.isPhysical() || !actor) throw new Refusal("notHeld", { name });
  requireHolder(actor);
  return item as ReturnType<typeof requireHeld>;
}

/** The ids of some items, which must all be on one actor. */
export function requireHeldByOne(subjects: unknown): { actor: Holder; ids: string[] } {
  const items = [subjects].flat().map(requireHeld);
  const { actor } = requireHeld(items[0]);
  if (items.some((item) => item.actor !== actor)) throw new Refusal("otherActor");
  return { actor, ids: items.map(({ id }) => id) };
}

/** The Bulk that an actor can still take on before it is encumbered. Null where nothing limits it. */
export function roomOf(actor: Holder): number | null {
  if (!actor.isPlayable()) return null;
  const { ruleset, stats } = actor.system.creature;
  if (stats.capacity === undefined) return null;
  const limit = stats.capacity * (ruleset.load.levels[0]?.above ?? 1);
  return Math.max(Math.round((limit - actor.system.load.bulk) * 100) / 100, 0);
}

export function rulesetFor(actor: Holder): Ruleset {
  return actor.isPlayable() ? actor.system.creature.ruleset : worldRuleset();
}
