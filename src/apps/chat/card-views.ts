import type { CardType } from "../../data/models.ts";
import { own } from "../../rules/records.ts";
import { actionCard } from "./action-card.ts";
import type { CardView } from "./card-view.ts";
import { contestCard } from "./contest-card.ts";
import { offerCard } from "./offer-card.ts";
import { requestCard } from "./request-card.ts";
import { strikeCard } from "./strike-card.ts";
import { testCard } from "./test-card.ts";
import { transferCard } from "./transfer-card.ts";
import { useCard } from "./use-card.ts";

/** The welcome card adds itself, since it leads to the GM's tools. */
export const CARD_VIEWS: Partial<Record<CardType, unknown>> = {
  test: testCard,
  contest: contestCard,
  strike: strikeCard,
  use: useCard,
  request: requestCard,
  offer: offerCard,
  action: actionCard,
  transfer: transferCard,
};

export function viewOf({ type }: ChatMessage.Implementation): CardView<CardType> | undefined {
  return own(CARD_VIEWS, type) as CardView<CardType> | undefined;
}
