import type { CardType } from "../../data/models.ts";
import type { Card } from "../../data/types.ts";
import type { Click } from "../base/clicks.ts";
import type { Part } from "../base/templates.ts";

/** How one type of card looks to this user, and what its `data-action` buttons do. */
export interface CardView<Type extends CardType, Model extends object = object> {
  readonly part: Part;
  readonly model: (card: Card<Type>) => Model;
  /** Each is given the model that the user was looking at. */
  readonly clicks: Record<string, Click<{ card: Card<Type>; model: Model }>>;
}

/** The model of `templates/chat/buttons.hbs`. */
export interface CardButton {
  action: string;
  choice?: string;
  label: string;
  detail?: string;
  style?: "quiet" | "grave" | "primary";
}
