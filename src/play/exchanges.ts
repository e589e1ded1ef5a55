import type { Exchange } from "../data/card/exchange.ts";
import type { Card } from "../documents/chat-message.ts";
import { own } from "../rules/records.ts";
import { editCard, type Draft } from "./draft.ts";
import { contestProcedure } from "./procedures/contest.ts";
import type { Procedure } from "./procedures/procedure.ts";
import { offerProcedure } from "./procedures/offer.ts";
import { requestProcedure } from "./procedures/request.ts";
import { strikeProcedure } from "./procedures/strike.ts";
import { testProcedure } from "./procedures/test.ts";
import { useProcedure } from "./procedures/use.ts";
import { Refusal } from "./refusal.ts";
import type { Request } from "./relay.ts";

const PROCEDURES = {
  test: testProcedure,
  contest: contestProcedure,
  strike: strikeProcedure,
  use: useProcedure,
  request: requestProcedure,
  offer: offerProcedure,
};

export type ExchangeType = keyof typeof PROCEDURES;
export type ExchangeCard = Card<ExchangeType>;

export function isExchange(message: unknown): message is ExchangeCard {
  return message instanceof ChatMessage.implementation && own(PROCEDURES, message.type as string) !== undefined;
}

/** The message, if it is a card with dice, and of the given type if there is one. */
export function exchangeCard<Type extends ExchangeType = ExchangeType>(message: unknown, type?: Type): Card<Type> {
  if (isExchange(message) && (!type || message.type === type)) return message as unknown as Card<Type>;
  throw new Refusal("noCard");
}

export function procedureOf({ type }: ExchangeCard): Procedure {
  return PROCEDURES[type];
}

/** Changes a card, does whatever follows from that, and saves it all in one write. */
export function playOn<State extends Exchange = Exchange>(
  card: ExchangeCard,
  request: Request,
  edit: (draft: Draft<State>) => Promise<void>,
): Promise<void> {
  return editCard<State>(card, request, async (draft) => {
    await edit(draft);
    await procedureOf(card).advance?.(draft);
  });
}
