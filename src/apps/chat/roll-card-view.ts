import { isOpen, sidesOf, type Row } from "../../data/card/roll-card.ts";
import { t } from "../../i18n.ts";
import { recipientsOf } from "../../play/cards/apply.ts";
import type { RollCard } from "../../play/cards/roll-cards.ts";
import { NO_TEST, seesRow } from "../../play/cards/sides.ts";
import { mayUndoCard } from "../../play/changes/undo.ts";
import { part } from "../base/templates.ts";
import type { CardButton } from "./card-view.ts";
import { damageView, type DamageView } from "./damage-view.ts";
import { sideView, type SideView } from "./side-view.ts";

export const ROLL_CARD_PART = part("chat/roll-card", "chat/heading", "chat/side", "chat/test-tags", "chat/buttons");

export interface Ruling {
  text: string;
  detail?: string;
}

/** The model of `templates/chat/heading.hbs`. */
export interface Heading {
  title: string;
  img: string;
  undone: boolean;
  settled: boolean;
  canSettle: boolean;
  canUndo: boolean;
}

export interface RollCardModel extends Heading {
  rows: {
    index: number;
    sides: SideView[];
    ruling: Ruling | null;
    landing: DamageView | null;
  }[];
  buttons: CardButton[];
}

interface Particulars {
  /** Asked only for a user who sees both sides. */
  readonly ruling: (row: Row) => Ruling | null;
  /** What else the side that acts in a row can buy. */
  readonly spends?: (index: number) => CardButton[];
  readonly buttons?: CardButton[];
}

export function heading(card: RollCard, hasButtons: boolean): Heading {
  const { title, img, settled, undone } = card.system;
  const canSettle = game.user.isGM && !undone && (!isOpen(card.system) || hasButtons);
  return { title, img, undone, settled, canSettle, canUndo: mayUndoCard(card, game.user) };
}

/** A contest, a Strike or a spell as this user may see it. A side that faces several others is drawn once. */
export function rollCardModel(card: RollCard, { ruling, spends, buttons = [] }: Particulars): RollCardModel {
  const { system } = card;
  const ordered = [...system.rows.entries()].toSorted(([, a], [, b]) => a.by - b.by);
  const rows = ordered.map(([index, row], place) => {
    const [actor, target] = sidesOf(system, row);
    const sides: SideView[] = [];
    if (actor?.actor && ordered[place - 1]?.[1].by !== row.by) {
      const view = sideView(card, row.by);
      sides.push({ ...view, buttons: [...view.buttons, ...(spends?.(index) ?? [])] });
    }
    const isAlone = system.rows.length === 1 && target?.actor === actor?.actor && target?.choice === NO_TEST;
    if (row.against !== null && !isAlone) sides.push(sideView(card, row.against));
    return {
      index,
      sides,
      ruling: seesRow(system, row, game.user) ? ruling(row) : null,
      landing: damageView(card, index),
    };
  });
  const applicable = rows.filter(({ index }) => recipientsOf(card, index, game.user).length > 0);
  const all: CardButton[] =
    applicable.length > 1 ? [{ action: "applyAll", label: t("Blow.applyAll"), style: "primary" }] : [];
  const hasButtons = rows.some(({ sides }) => sides.some((side) => side.canAnswer || side.buttons.length > 0));
  return { ...heading(card, hasButtons), rows, buttons: [...buttons, ...all] };
}
