import type { CardHandler } from "../handler.ts";
import type { PlainCard, RollCardType } from "../state.ts";
import { contestHandler } from "./contest.ts";
import { offerHandler } from "./offer.ts";
import { requestHandler } from "./request.ts";
import { strikeHandler } from "./strike.ts";
import { testHandler } from "./test.ts";
import { useHandler } from "./use.ts";

const HANDLERS: { [Type in RollCardType]: CardHandler<PlainCard<Type>> } = {
  test: testHandler,
  contest: contestHandler,
  strike: strikeHandler,
  use: useHandler,
  request: requestHandler,
  offer: offerHandler,
};

export function isRollCardType(type: string): type is RollCardType {
  return Object.hasOwn(HANDLERS, type);
}

export function handlerOf({ type }: PlainCard): CardHandler {
  return HANDLERS[type];
}
