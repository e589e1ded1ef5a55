import { actorAt } from "../../data/card/card-actors.ts";
import { isNewer, type Stored } from "../../data/format.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, type Blanks } from "../../i18n.ts";
import { isWithin, type Range } from "../../rules/limits.ts";
import { mapValues } from "../../rules/records.ts";
import { Refusal, type Reason } from "../../rules/refusal.ts";
import { nameFor } from "./names.ts";

// A blank may repeat whatever a macro passed, such as null.
Refusal.describe = (reason, blanks) => t(`Refusal.${reason}`, mapValues(blanks, String));

/** The actor, if it is a character or NPC of a known game that the user owns. With no user, anyone's will do. */
export function requirePlayable(actor: unknown, user: User.Implementation | null = game.user): PlayableActor {
  if (!(actor instanceof Actor.implementation)) throw new Refusal("noActor");
  requireWritable(actor);
  if (!actor.pack && !actorAt(actor.uuid)) throw new Refusal("noActor");
  const refusal = (reason: Reason, blanks?: Blanks): Refusal =>
    new Refusal(reason, { name: nameFor(actor as Actor.Implementation, user), ...blanks });
  if (!actor.isCreature()) throw refusal("notCreature");
  if (actor.pack) throw refusal("inCompendium");
  if (user && !actor.testUserPermission(user, "OWNER")) throw refusal("notOwner");
  if (!actor.system.creature) throw refusal("unknownRuleset", { ruleset: actor.system.ruleset });
  return actor as PlayableActor;
}

export function requireGm(user: User.Implementation = game.user): void {
  if (!user.isGM) throw new Refusal("gmOnly");
}

/** The id of a document that has been saved. */
export function idOf({ id }: { readonly id: string | null }): string {
  if (id === null) throw new Error("The document has not been saved.");
  return id;
}

/** Refuses to act on a world or a document that a later release saved. */
export function requireWritable(subject?: Stored): void {
  if (isNewer(subject)) throw new Refusal("newerFormat");
}

export function requireNumber(value: unknown, range: Range, label: string): number {
  if (isWithin(value, range)) return value;
  throw new Refusal(range.places ? "notDecimal" : "notWhole", { label, ...range });
}

/** Foundry resolves to nothing when a write is cancelled or fails; that must never pass for success. */
export function requireSaved<Document>(result: Document | null | undefined): Document {
  if (!result) throw new Refusal("notSaved");
  return result;
}
