import { actorAt } from "../../data/card/card-actors.ts";
import type { Holder, PhysicalItem } from "../../data/types.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { Refusal } from "../../rules/refusal.ts";
import { worldRuleset } from "../../settings.ts";
import { nameFor, publicName } from "../base/names.ts";
import { requirePlayable, requireWritable } from "../base/checks.ts";

// A bare `instanceof` would lose the subtype.
const isActor = (value: unknown): value is Actor.Implementation => value instanceof Actor.implementation;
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

export function rulesetFor(actor: Holder): Ruleset {
  return actor.isPlayable() ? actor.system.creature.ruleset : worldRuleset();
}
