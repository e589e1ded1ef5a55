import { listedSides } from "../../play/base/mask.ts";
import { reasonsOf } from "../../play/group/members.ts";
import type { GroupState, Skipped } from "../../rules/cards/state.ts";
import type { CardButton, Heading, Tag } from "./card-view.ts";
import type { SideView } from "./side-view.ts";

export interface MemberView extends SideView {
  /** Its next attempt at a long task, of which only the buttons are drawn. */
  next?: SideView;
}

/** The model of `group.hbs`. */
export interface GroupModel extends Heading {
  note: string;
  /** The terms that the GM set. */
  tags: Tag[];
  sides: MemberView[];
  /** How far each team has come in a long task. `fill` is a percentage. */
  progress?: { name: string; text: string; fill: number }[];
  summary: string;
  skipped: string[];
  buttons: CardButton[];
}

/** The indexes of the sides that this user is shown. */
export function shownSides(state: GroupState): number[] {
  return [...listedSides(state, game.user).keys()];
}

/** Only for a GM, since a reason can tell what an NPC lacks. */
export function skippedLines(skipped: readonly Skipped[]): string[] {
  return game.user.isGM ? reasonsOf(skipped) : [];
}
