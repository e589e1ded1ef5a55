import type { RollState } from "../../data/card/roll-card.ts";
import type { Card } from "../../data/types.ts";
import { own } from "../../rules/records.ts";
import { contestHandler } from "../actions/contest/handler.ts";
import { strikeHandler } from "../actions/strike/handler.ts";
import { testHandler } from "../actions/test/handler.ts";
import { useHandler } from "../actions/use/handler.ts";
import type { Transaction } from "../changes/transaction.ts";
import { Refusal } from "../commands/refusal.ts";
import { offerHandler } from "../group/offer-handler.ts";
import { requestHandler } from "../group/request-handler.ts";
import { advanceCard } from "./consequences.ts";
import { editCard, type Draft } from "./draft.ts";
import type { CardHandler } from "./handler.ts";

const HANDLERS = {
  test: testHandler,
  contest: contestHandler,
  strike: strikeHandler,
  use: useHandler,
  request: requestHandler,
  offer: offerHandler,
};

export type RollCardType = keyof typeof HANDLERS;
export type RollCard = Card<RollCardType>;

export function isRollCard(message: unknown): message is RollCard {
  return message instanceof ChatMessage.implementation && own(HANDLERS, message.type as string) !== undefined;
}

/** A card with dice, or its id. */
export function requireRollCard(message: unknown): RollCard {
  const card = typeof message === "string" ? game.messages.get(message) : message;
  if (isRollCard(card)) return card;
  throw new Refusal("noCard");
}

export function handlerOf({ type }: Pick<RollCard, "type">): CardHandler {
  return HANDLERS[type];
}

/** Changes a card, and does whatever follows from that. */
export function playOn<State extends RollState = RollState>(
  transaction: Transaction,
  card: RollCard,
  edit: (draft: Draft<State>) => unknown,
): Promise<void> {
  return editCard<State>(transaction, card, async (draft) => {
    await edit(draft);
    await advanceCard(draft, handlerOf(card));
  });
}
