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

const VIEWS = {
  test: testCard,
  contest: contestCard,
  strike: strikeCard,
  use: useCard,
  request: requestCard,
  offer: offerCard,
  action: actionCard,
  transfer: transferCard,
} satisfies Record<Exclude<CardType, "welcome">, unknown>;

export function viewOf(type: string): CardView<CardType> | undefined {
  return own(VIEWS, type) as CardView<CardType> | undefined;
}
