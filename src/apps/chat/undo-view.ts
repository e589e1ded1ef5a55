import { changesOn } from "../../data/card/card-changes.ts";
import { t } from "../../i18n.ts";
import { seesNumbers, shownAs } from "../../play/base/names.ts";
import { isRollCard } from "../../play/cards/roll-cards.ts";
import { obstacleToUndo, refusalToUndo } from "../../play/undo/undo.ts";
import { seesRow } from "../../rules/cards/sides.ts";
import { changeTags } from "./change-tags.ts";

export interface UndoView {
  canUndo: boolean;
  /** Why there is no Undo, where a later card stands in its way. */
  noUndo: string;
}

/** For one entry of a card's changes, or with null for the whole card. */
export function undoView(card: ChatMessage.Implementation, entry: number | null): UndoView {
  const obstacle = obstacleToUndo(card, entry, game.user);
  return { canUndo: obstacle === null, noUndo: obstacle?.later ? refusalToUndo(obstacle, game.user).message : "" };
}

/** What a card did in passing to those who were not its subject, a line for each that this user may know of. */
export function besidesLines(card: ChatMessage.Implementation, ruleset: string): string[] {
  return changesOn(card).flatMap((change) => {
    if (change.kind !== "besides" || change.undone) return [];
    const row = isRollCard(card) ? card.system.rows[change.row ?? -1] : undefined;
    const { name, isMasked } = shownAs(change.recipient, game.user);
    if (isMasked || (row && isRollCard(card) && !seesRow(card.system, row, game.user))) return [];
    const tags = seesNumbers(change.actor, game.user) ? changeTags({ id: ruleset }, change) : [];
    return tags.length > 0
      ? t("Ability.note", { name, text: tags.map(({ label, text }) => `${label} ${text}`).join(", ") })
      : [];
  });
}
