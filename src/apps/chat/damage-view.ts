import { actorAt } from "../../data/card/card-actors.ts";
import { appliedIn } from "../../data/card/card-changes.ts";
import { sidesOf, type Row } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { absorbedFrom, pendingDamageOn, recipientsOf } from "../../play/cards/apply.ts";
import { appearanceOf, publicName, shownAs } from "../../play/cards/names.ts";
import type { RollCard } from "../../play/cards/roll-cards.ts";
import { offersOn } from "../../play/cards/spend.ts";
import { mayUndoEntry } from "../../play/changes/undo.ts";
import { signed } from "../../rules/text/numerals.ts";
import { selectedActors, targetedActors } from "../canvas/chosen-tokens.ts";
import type { CardButton, Tag } from "./card-view.ts";
import { changeTags } from "./change-tags.ts";
import { seesNumbersOf, whoIs } from "./side-view.ts";

/** A row's damage or healing: the arithmetic, and what has been done with it. */
export interface DamageView {
  /** Dealt and taken are from where this user stands. */
  tone: keyof typeof ICONS;
  icon: string;
  total: string;
  /** The total where a row has only one line. */
  brief: string;
  parts: Tag[];
  applied: { entry: number; name: string; tags: Tag[]; canUndo: boolean }[];
  buttons: CardButton[];
}

const ICONS = { dealt: "burst", taken: "heart-crack", heal: "heart-circle-plus", damage: "droplet" };

export function damageView(card: RollCard, index: number): DamageView | null {
  const { system } = card;
  const row = system.rows[index];
  const damage = pendingDamageOn(card, index, game.user);
  if (!row || !damage) return null;
  const [source, target] = sidesOf(system, row);
  const entries = appliedIn(system, index);
  const actor = actorAt(target?.actor ?? "");
  const absorbed = (target && entries[0]?.absorbed) ?? (actor?.isPlayable() ? absorbedFrom(actor, damage) : 0);
  const amount = damage.amount - absorbed;
  const tone = damage.kind === "heal" ? "heal" : toneOf(actorAt(source?.actor ?? ""), actor);
  // What lowers the damage is the target's shield or armor.
  const parts = [...damage.parts, ...(absorbed > 0 ? [{ label: t("Sheet.armor"), value: -absorbed }] : [])]
    .filter(({ value }) => seesNumbersOf(source) && (value > 0 || seesNumbersOf(target)))
    .map(({ label, value, faces = [] }, place) => ({
      label: faces.length > 1 || (faces.length === 1 && faces[0] !== value) ? `${label} (${faces.join(", ")})` : label,
      text: place === 0 ? `${value}` : signed(value),
    }));
  return {
    tone,
    icon: ICONS[tone],
    total: t(`Blow.total.${tone}`, { amount }),
    brief: t(tone === "dealt" || tone === "taken" ? `Blow.brief.${tone}` : `Blow.total.${tone}`, { amount }),
    parts,
    applied: entries.flatMap((entry) => {
      const place = system.changes.indexOf(entry);
      // A card of format 1 did not note how its recipients looked.
      const owned = !target && actorAt(entry.actor);
      const recipient = entry.recipient ?? (owned && owned.isOwner ? appearanceOf(owned) : null);
      const shown = recipient && shownAs(recipient, game.user);
      if (shown?.isMasked) return [];
      return {
        entry: place,
        name: shown?.name ?? "",
        tags: changeTags({ id: system.ruleset }, entry),
        canUndo: mayUndoEntry(card, place, game.user),
      };
    }),
    buttons: applyButtons(card, index, target !== undefined),
  };
}

function toneOf(source: Actor.Implementation | null, target: Actor.Implementation | null): DamageView["tone"] {
  if (isMine(source) === isMine(target)) return "damage";
  return isMine(target) ? "taken" : "dealt";
}

/** A GM owns every actor, but plays those that no player does. */
function isMine(actor: Actor.Implementation | null): boolean {
  return actor !== null && (game.user.isGM ? !actor.hasPlayerOwner : actor.isOwner);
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
  if (hasTarget && recipients.length === 0) return [];
  if (hasTarget) return [card.system.rows.length > 1 ? button : { ...button, style: "primary" }];
  if (card.system.undone) return [];
  return [{ ...button, detail: recipients.map(publicName).join(", ") || t("Blow.toChosen") }];
}

/** Tells whoever is about to apply a row that another player may still want to spend on it. */
export function pendingSpends(card: RollCard, { by, against }: Row): string[] {
  const players = game.users.filter(({ isGM, isSelf }) => !isGM && !isSelf);
  return [by, against ?? -1].flatMap((index) => {
    const offers = players.flatMap((player) => offersOn(card, index, player)).filter(({ payment }) => !payment.burns);
    const pools = new Set(offers.map(({ payment }) => term({ id: card.system.ruleset }, `pool.${payment.pool}`)));
    const name = pools.size > 0 && whoIs(card, index).name;
    return name
      ? [
          t("Blow.couldSpend", {
            name,
            pools: new Intl.ListFormat(game.i18n.lang, { type: "disjunction" }).format(pools),
          }),
        ]
      : [];
  });
}
