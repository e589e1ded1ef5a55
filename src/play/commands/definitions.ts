import { Refusal } from "../../rules/refusal.ts";
import type { Transaction } from "../changes/transaction.ts";

export interface Definition {
  readonly plan: (payload: unknown, transaction: Transaction) => unknown;
  readonly senderRolls: boolean;
}

const definitions = new Map<string, Definition>();

export function define(name: string, definition: Definition): void {
  definitions.set(name, definition);
}

/** The name may come from another client, which can send any. */
export function definitionOf(name: string): Definition {
  const definition = definitions.get(name);
  if (!definition) throw new Refusal("badRequest", { problem: name });
  return definition;
}
