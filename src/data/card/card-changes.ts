import type { CardChange, ChangingCard, WithChanges } from "../../rules/cards/changes.ts";

/** A message as a card that changes creatures, if it is one. A module's type of message may have fields of the same names. */
export function changingCardOf({ id, type, system }: ChatMessage.Implementation): ChangingCard | undefined {
  return id && !type.includes(".") && "consequences" in system ? { id, system: system as WithChanges } : undefined;
}

/** What a message of any type has done to actors. */
export function changesOn(message: ChatMessage.Implementation): CardChange[] {
  return changingCardOf(message)?.system.changes ?? [];
}
