import type { CardType } from "../../data/models.ts";
import type { Card } from "../../data/types.ts";
import type { Click } from "../base/clicks.ts";
import type { UndoView } from "./undo-view.ts";

/** How one type of card looks to this user, and what its `data-action` buttons do. */
export interface CardView<Type extends CardType, Model extends Heading = Heading> {
  /** Its name in `templates/chat/`. */
  readonly template: string;
  /** Plain data, with nothing in it that this user may not see. */
  readonly model: (card: Card<Type>) => Model;
  /** The UUIDs of the actors that the model reads, and `CHOSEN_TOKENS` if it reads those. */
  readonly dependsOn: (card: Card<Type>) => string[];
  /** Each is given the model that the user was looking at. A card with dice also has those of `roll-card-clicks.ts`. */
  readonly clicks?: Record<string, Click<{ card: Card<Type>; model: Model }>>;
}

/** Stands for the tokens that this user has targeted or selected. */
export const CHOSEN_TOKENS = "chosen tokens";

/** The model of `heading.hbs`. */
export interface Heading extends Partial<UndoView> {
  title: string;
  img?: string | null | undefined;
  undone?: boolean;
  settled?: boolean;
  canSettle?: boolean;

  /** What abilities leave to the table. */
  notes?: string[];
}

/** One of the `buttons` of `buttons.hbs`. */
export interface CardButton {
  /** It is a bystander's, and so is never folded away with the side's own. */
  isReaction?: boolean;
  action: string;
  choice?: string;
  /** The row that it is for, as text, where that is not the row that it is drawn in. */
  row?: string;
  label: string;
  /** A second line, such as what it costs. */
  detail?: string;
  /** The pool that pays, whose colour it takes. */
  pool?: string;
  /** Shown in place of the label, which becomes the tooltip. */
  icon?: string;
  style?: "quiet" | "grave" | "primary";
}

/** One of the `tags` of `tags.hbs`: a modifier, a cost, or a change to an actor. */
export interface Tag {
  label: string;
  text?: string;
  pool?: string;
  /** Health that was gained, which does not take the red of its pool. */
  isHealing?: boolean;
  outweighed?: boolean;
}

/** One part of what a click on a line unfolds, in `line.hbs`. */
export interface Detail {
  /** Whose it is, where a line has several sides. */
  name?: string;
  side?: number;
  seen?: number;
  tags: Tag[];
  buttons?: CardButton[];
}
