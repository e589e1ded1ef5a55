import type { Audience, Visibility } from "../../compat/visibility.ts";
import { newRollState, type Side } from "../../data/card/roll-card.ts";
import type { GroupState } from "../../data/card/group-card.ts";
import { gmIds, ownersOf, sideFor, viewersFor } from "../cards/sides.ts";
import { isUnseen, type Group } from "./members.ts";

/** A card's state with a side for each member, none of which has answered. */
export function putTo(
  { members, skipped }: Group<unknown>,
  title: string,
  note: string,
  preset: Side["preset"] = {},
): GroupState {
  const actors = members.map(({ actor }) => actor);
  return {
    ...newRollState(members[0].actor.system.ruleset, title),
    note,
    skipped,
    sides: actors.map((actor) => ({ ...sideFor(actor, preset), bound: true })),
    unseen: actors.filter(isUnseen).map(({ uuid }) => uuid),
  };
}

/** A card that a GM posts privately still goes to those who must answer on it. */
export function answerers({ members }: Group<unknown>, visibility: Visibility, sender: User.Implementation): Audience {
  const viewers = members.every(({ actor }) => isUnseen(actor)) ? gmIds() : viewersFor(visibility, sender);
  const owners = members.flatMap(({ actor }) => ownersOf(actor));
  return { whisper: viewers ? [...new Set([...viewers, ...owners])] : [], blind: false };
}
