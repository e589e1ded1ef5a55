import { actorAt } from "../../data/card/card-actors.ts";
import { appliedIn } from "../../data/card/card-changes.ts";
import { sidesOf, type Row } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { signed, t, term } from "../../i18n.ts";
import { effectOf, pendingDamageOn, recipientsOf } from "../../play/cards/apply.ts";
import { publicName } from "../../play/cards/names.ts";
import type { RollCard } from "../../play/cards/roll-cards.ts";
import { offersOn } from "../../play/cards/spend.ts";
import { mayUndoEntry } from "../../play/changes/undo.ts";
import { selectedActors, targetedActors } from "../canvas/chosen-tokens.ts";
import type { CardButton } from "./card-view.ts";
import { changeLines, type ChangeLine } from "./change-lines.ts";

/** A row's damage or healing: the arithmetic, and what has been done with it. */
export interface DamageView {
  total: string;
  parts: ChangeLine[];
  applied: { entry: number; name: string; lines: ChangeLine[]; canUndo: boolean }[];
  /** Who could still turn the result. */
  pending: string[];
  buttons: CardButton[];
}

export function damageView(card: RollCard, index: number): DamageView | null {
  const { system } = card;
  const row = system.rows[index];
  const landing = pendingDamageOn(card, index, game.user);
  if (!row || !landing) return null;
  const [, target] = sidesOf(system, row);
  const entries = appliedIn(system, index);
  const actor = actorAt(target?.actor ?? "");
  const absorbed =
    (target && entries[0]?.absorbed) ??
    (landing.kind === "damage" && actor?.isPlayable() ? effectOf(actor, landing).absorbed : 0);
  const parts = landing.parts.map(({ label, value, faces = [] }, place) => ({
    label: faces.length > 1 || (faces.length === 1 && faces[0] !== value) ? `${label} (${faces.join(", ")})` : label,
    text: place === 0 ? `${value}` : signed(value),
  }));
  return {
    total: t(`Blow.total.${landing.kind}`, { amount: landing.amount - absorbed }),
    parts: absorbed > 0 ? [...parts, { label: t("Sheet.armor"), text: signed(-absorbed) }] : parts,
    applied: entries.map((entry) => {
      const place = system.changes.indexOf(entry);
      const recipient = target ? null : actorAt(entry.actor);
      return {
        entry: place,
        name: recipient ? publicName(recipient) : "",
        lines: changeLines({ id: system.ruleset }, entry),
        canUndo: mayUndoEntry(card, place, game.user),
      };
    }),
    pending: pendingSpends(card, row),
    buttons: applyButtons(card, index, target !== undefined),
  };
}

/** Whom a row without a target would hit: this user's targets, or else their selection, but never the one who strikes. */
export function chosenFor(card: RollCard, index: number): PlayableActor[] {
  const { sides, rows } = card.system;
  const striker = card.type === "strike" ? sides[rows[index]?.by ?? -1]?.actor : undefined;
  const own = (actors: PlayableActor[]): PlayableActor[] =>
    actors.filter(({ isOwner, uuid }) => isOwner && uuid !== striker);
  const targets = own(targetedActors());
  return targets.length > 0 ? targets : own(selectedActors());
}

function applyButtons(card: RollCard, index: number, hasTarget: boolean): CardButton[] {
  const chosen = hasTarget ? [] : chosenFor(card, index).map(({ uuid }) => uuid);
  const recipients = recipientsOf(card, index, game.user, chosen);
  const button = { action: "apply", label: t("Blow.apply") };
  if (hasTarget) return recipients.length > 0 ? [{ ...button, style: "primary" }] : [];
  if (card.system.undone) return [];
  return [{ ...button, detail: recipients.map(publicName).join(", ") || t("Blow.toChosen") }];
}

/** Tells whoever is about to apply a row that another player may still want to spend on it. */
function pendingSpends(card: RollCard, { by, against }: Row): string[] {
  const players = game.users.filter(({ isGM, isSelf }) => !isGM && !isSelf);
  return [by, against ?? -1].flatMap((index) => {
    const offers = players.flatMap((player) => offersOn(card, index, player)).filter(({ payment }) => !payment.burns);
    const pools = new Set(offers.map(({ payment }) => term({ id: card.system.ruleset }, `pool.${payment.pool}`)));
    const name = card.system.sides[index]?.name ?? "";
    return pools.size > 0
      ? [
          t("Blow.couldSpend", {
            name,
            pools: new Intl.ListFormat(game.i18n.lang, { type: "disjunction" }).format(pools),
          }),
        ]
      : [];
  });
}
