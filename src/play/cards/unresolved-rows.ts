import type { Card } from "../../data/types.ts";
import { isOpen, seesRow, sidesOf } from "../../rules/cards/sides.ts";
import { verdictOf } from "../../rules/cards/verdicts.ts";
import { ownActor } from "./roll-cards.ts";

/** The unresolved rows that a user may have rolled again. */
export function unresolvedRows(card: Card<"contest">, user: User.Implementation): number[] {
  const { system } = card;
  return system.rows.flatMap((row, index) => {
    const unresolved =
      isOpen(system) && seesRow(system, row, user) && verdictOf(system, row, system.aggressor)?.winner === null;
    return unresolved && sidesOf(system, row).some((side) => ownActor(card, side?.actor, user)) ? [index] : [];
  });
}
