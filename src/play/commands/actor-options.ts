import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { SIDES_LIMIT } from "../../rules/cards/state.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requirePlayable } from "../base/checks.ts";
import { publicName } from "../base/names.ts";

/** The actors to be put opposite a user's own. With no GM to keep the card, they can only be that user's too. */
export function opponentsAt(uuids: readonly string[]): PlayableActor[] {
  return [...new Set(uuids)].map((uuid) => requireReachable(requirePlayable(actorAt(uuid), null)));
}

/** Refuses a target that neither this user nor a GM is there to keep a card for. A dialog asks before it opens. */
export function requireReachable(actor: PlayableActor): PlayableActor {
  if (!actor.isOwner && !game.users.activeGM) throw new Refusal("targetNeedsGm", { name: publicName(actor) });
  return actor;
}

/** The UUIDs of the actors that a macro passed: one, a list, or none. */
export function uuidsOf(actors: unknown): string[] {
  const all = [actors ?? []].flat();
  if (all.length > SIDES_LIMIT) throw new Refusal("tooManySides", { max: SIDES_LIMIT });
  return all.map((actor) => requirePlayable(actor, null).uuid);
}

/** The same, as a command's payload. */
export const SideUuids = v.pipe(v.array(v.string()), v.maxLength(SIDES_LIMIT));
