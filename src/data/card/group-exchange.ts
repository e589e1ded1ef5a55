import { json, list, text, type JsonField, type ListField, type TextField } from "../fields.ts";
import { exchangeSchema, type Exchange, type ExchangeSchema } from "./exchange.ts";
import type { Skipped } from "./ledger.ts";

/** What a GM puts to several actors: a side for each, and no rows. */
export interface GroupExchange extends Exchange {
  note: string;
  skipped: Skipped[];
  /** The actors whose tokens were hidden. Players are not shown their sides. */
  unseen: string[];
}

export type GroupSchema = ExchangeSchema & {
  note: TextField;
  skipped: ListField<JsonField<Skipped>>;
  unseen: ListField<TextField>;
};

export function groupSchema(): GroupSchema {
  return { ...exchangeSchema(), note: text(), skipped: list(json<Skipped>()), unseen: list(text()) };
}
