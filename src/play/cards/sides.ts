import * as v from "valibot";
import type { Audience, Visibility } from "../../compat/visibility.ts";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import { sidesOf, type RollState, type Row, type Side } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";
import { appearanceOf } from "./names.ts";

/** The choice of a side that makes no test. */
export const NO_TEST = "none";

export const SIDES_LIMIT = 50;

/** A side that has yet to answer. */
export function sideFor(actor: PlayableActor | null, preset: Side["preset"] = {}): Side {
  return {
    actor: actor?.uuid ?? "",
    ...(actor ? appearanceOf(actor) : { name: "", img: "" }),
    title: "",
    test: null,
    choice: null,
    preset,
    seenBy: null,
    gameSession: actor?.system.gameSession ?? 0,
  };
}

/** Returns the new side's index. */
export function addSide({ sides }: RollState, side: Side): number {
  return sides.push(side) - 1;
}

export function sideAt({ sides }: RollState, index: number): Side {
  const side = sides[index];
  if (!side) throw new Refusal("cardMovedOn");
  return side;
}

/** The side's actor, if the card may speak for it and the user may act for it. */
export function ownActor(
  card: ChatMessage.Implementation,
  uuid: string | undefined,
  user: User.Implementation,
): PlayableActor | null {
  const actor = actorOnCard(card, uuid);
  if (!actor?.isPlayable() || !actor.testUserPermission(user, "OWNER")) return null;
  return canSeeResult(card, user) && (user.isGM || !card.blind) ? actor : null;
}

/** Whether a user may see a card's result. `isContentVisible` can only answer for this client's user. */
export function canSeeResult(
  { whisper, blind, author }: ChatMessage.Implementation,
  user: User.Implementation,
): boolean {
  if (whisper.length === 0 || whisper.includes(user.id ?? "")) return true;
  return author?.id === user.id && !blind;
}

export function seesSide(side: Side | undefined, user: User.Implementation): boolean {
  return side?.seenBy?.includes(user.id ?? "") ?? true;
}

/** A verdict, and all that follows from it, is only for those who see both sides. */
export function seesRow(state: RollState, row: Row, user: User.Implementation): boolean {
  return sidesOf(state, row).every((side) => seesSide(side, user));
}

/** Who sees what a user rolls. Foundry's own helper would answer for the GM whose client throws the dice. */
export function viewersFor(visibility: Visibility | undefined, user: User.Implementation): Side["seenBy"] {
  if (visibility === "public") return null;
  return userIds((other) => (other.id === user.id && visibility !== "blind") || (other.isGM && visibility !== "self"));
}

export function gmIds(): string[] {
  return userIds(({ isGM }) => isGM);
}

export function ownersOf(actor: Actor.Implementation | null): string[] {
  return userIds((user) => actor?.testUserPermission(user, "OWNER") ?? false);
}

/** A card that was started privately also goes to those who must answer on it. */
export function audienceOf({ sides, rows }: RollState, starter: User.Implementation): Audience {
  const seenBy = sides[0]?.seenBy;
  if (!seenBy) return { whisper: [], blind: false };
  const opponents = rows.flatMap(({ against }) => ownersOf(actorAt(sides[against ?? -1]?.actor)));
  return { whisper: [...new Set([...seenBy, starter.id ?? "", ...opponents])], blind: false };
}

/** The actors to be put opposite a user's own. With no GM to keep the card, they can only be that user's too. */
export function opponentsAt(uuids: readonly string[]): PlayableActor[] {
  return [...new Set(uuids)].map((uuid) => {
    const actor = requirePlayable(actorAt(uuid), null);
    if (!actor.isOwner) throw new Refusal("needsGm");
    return actor;
  });
}

/** The UUIDs of the actors that a macro passed: one, a list, or none. */
export function uuidsOf(actors: unknown): string[] {
  const all = [actors ?? []].flat();
  if (all.length > SIDES_LIMIT) throw new Refusal("tooManySides", { max: SIDES_LIMIT });
  return all.map((actor) => requirePlayable(actor, null).uuid);
}

/** The same, as a command's payload. */
export const SideUuids = v.pipe(v.array(v.string()), v.maxLength(SIDES_LIMIT));

function userIds(wanted: (user: User.Implementation) => boolean): string[] {
  return game.users.filter(wanted).map(({ id }) => id);
}
