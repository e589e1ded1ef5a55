import type { RollState } from "../../data/card/roll-card.ts";
import type { Card } from "../../data/types.ts";
import { own } from "../../rules/records.ts";
import { contestHandler } from "../actions/contest/handler.ts";
import { strikeHandler } from "../actions/strike/handler.ts";
import { testHandler } from "../actions/test/handler.ts";
import { useHandler } from "../actions/use/handler.ts";
import { editCard, type Draft } from "../changes/draft.ts";
import { Refusal } from "../commands/refusal.ts";
import type { CommandContext } from "../commands/relay.ts";
import { offerHandler } from "../group/offer-handler.ts";
import { requestHandler } from "../group/request-handler.ts";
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

/** The message, if it is a card with dice, and of the given type if there is one. */
export function requireRollCard<Type extends RollCardType = RollCardType>(message: unknown, type?: Type): Card<Type> {
  if (isRollCard(message) && (!type || message.type === type)) return message as unknown as Card<Type>;
  throw new Refusal("noCard");
}

export function handlerOf({ type }: RollCard): CardHandler {
  return HANDLERS[type];
}

/** Changes a card, does whatever follows from that, and saves it all in one write. */
export function playOn<State extends RollState = RollState>(
  card: RollCard,
  request: CommandContext,
  edit: (draft: Draft<State>) => Promise<void>,
): Promise<void> {
  return editCard<State>(card, request, async (draft) => {
    await edit(draft);
    await handlerOf(card).advance?.(draft);
  });
}
