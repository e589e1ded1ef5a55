import * as v from "valibot";
import { historyOf } from "../../data/actor/vitals.ts";
import { thrownFor } from "../../data/card/activation.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { changesOn, type CardChange, type WithChanges } from "../../data/card/card-changes.ts";
import type { History, HistoryEntry } from "../../rules/creature/history.ts";
import { unlightItems } from "../abilities/light.ts";
import { impactOn } from "../cards/apply.ts";
import { editCard, type Draft } from "../cards/draft.ts";
import { isRollCard } from "../cards/roll-cards.ts";
import { ownActor, seesSide } from "../cards/sides.ts";
import { withdrawAward } from "../character/awards.ts";
import { haveOriginsChanged, undoOrigins } from "../character/origins.ts";
import { uncountAction } from "../combat/round-counters.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { idOf, Refusal, requireWritable, type Reason } from "../commands/refusal.ts";
import { turnTimeBack } from "./time.ts";
import type { Transaction } from "./transaction.ts";

type Message = ChatMessage.Implementation;

/** One application of damage or healing is for the target's owner to undo. */
export function mayUndoEntry(card: Message, index: number, user: User.Implementation): boolean {
  const change = changesOn(card)[index];
  if (change?.kind !== "applied" || change.undone || !isRollCard(card)) return false;
  return impactOn(card, change.row, user) !== null && obstacleToUndo(card, [change], user) === null;
}

/** The whole card, with its costs. */
export function mayUndoCard(card: Message, user: User.Implementation): boolean {
  return obstacleToUndoingAll(card, user) === null;
}

/** Once dice have fallen, or if a GM began it for a group or allowed it, the whole card is only a GM's to undo. */
function obstacleToUndoingAll(card: Message, user: User.Implementation): Reason | null {
  const obstacle = obstacleToUndo(
    card,
    changesOn(card).filter(({ undone }) => !undone),
    user,
  );
  if (obstacle) return obstacle;
  if (card.isType("offer") || (card.isType("action") && (card.system.isForGroup || card.system.ruling === "allowed")))
    return user.isGM ? null : "undo.gmOnly";
  if (!isRollCard(card)) return null;
  const { sides } = card.system;
  const hasDice =
    sides.some(({ test }) => test) || (card.isType("use") && card.system.activation.results.some(thrownFor));
  return sides.every((side) => seesSide(side, user)) && (user.isGM || !hasDice) ? null : "undo.gmOnly";
}

/** A player can undo only their actor's latest changes, if nothing was burned and no dice have followed from them. */
function obstacleToUndo(card: Message, changes: readonly CardChange[], user: User.Implementation): Reason | null {
  if (changes.length === 0) return "undo.nothing";
  const uuids = [...new Set(changes.map(({ actor }) => actor))].filter((uuid) => actorAt(uuid));
  if (uuids.length === 0) return "noActor";
  for (const uuid of uuids) {
    const actor = ownActor(card, uuid, user);
    if (!actor) return "undo.gmOnly";
    const own = changes.filter((change) => change.actor === uuid);
    if (own.some((change) => haveOriginsChanged(actor, change))) return "undo.originsChanged";
    const isAmong = (entries: History): boolean =>
      own.every(({ id }) => id && entries.some((entry) => entry.id === id));
    if (!isAmong(actor.system._source.history)) return "undo.tooOld";
    if (user.isGM) continue;
    const isPermanent = own.some(({ scores }) => Object.keys(scores).length > 0);
    const isOwn = ({ id }: HistoryEntry): boolean => own.some((change) => change.id === id);
    const history = historyOf(actor);
    const isLatest = history.slice(history.findIndex(isOwn)).every(isOwn);
    if (isPermanent || !isLatest || own.flatMap(cardsAfter).length > 0) {
      return "undo.gmOnly";
    }
  }
  return null;
}

/** The Concentration tests that heavy damage called for and the abilities that a hit set off, unless they were undone. */
function cardsAfter({ heavy, followed, id }: CardChange): Message[] {
  if (!id || (!heavy && !followed)) return [];
  return game.messages.filter(
    (card) => (card.isType("test") || card.isType("use")) && card.system.cause === id && !card.system.undone,
  );
}

/** Undoes one change of a card, or with null all of them. */
function planUndo(transaction: Transaction, card: Message, only: number | null): Promise<void> {
  return editCard<WithChanges & { undone?: boolean }>(transaction, card, async (draft) => {
    if (only === null && isRollCard(card)) draft.state.undone = true;
    const changes = draft.state.changes.filter(({ undone }, index) => !undone && index === (only ?? index));
    if (card.isType("action") && card.system.time && transaction.sender.isGM && card.author?.isGM)
      turnTimeBack(transaction, card.system.time);
    for (const change of changes.toReversed()) await undoChange(draft, card, change);
  });
}

/** Undoes one change in a card's draft, with the cards that followed from it. It checks no rights. */
export async function undoChange(draft: Draft<unknown>, card: Message, change: CardChange): Promise<void> {
  const { transaction } = draft;
  change.undone = true;
  const actor = draft.actor(change.actor);
  if (!actor) return;
  requireWritable(actor);
  transaction.of(actor).undo(change.id);
  undoOrigins(transaction, actor, change);
  if (change.effects) unlightItems(transaction, change.id);
  uncountAction(transaction, actor, change.id);
  if (change.kind === "action" && change.xp !== undefined) withdrawAward(transaction, actor, change.id);
  for (const later of cardsAfter(change)) {
    if (later !== card && later.canUserModify(game.user, "update")) await planUndo(transaction, later, null);
  }
}

/** Undoes a whole card, if the sender may. */
export function undoAll(transaction: Transaction, card: Message): Promise<void> {
  const obstacle = obstacleToUndoingAll(card, transaction.sender);
  if (obstacle) throw new Refusal(obstacle);
  return planUndo(transaction, card, null);
}

const sendUndo = command(
  "undo",
  v.object({ card: v.string(), entry: v.nullable(v.number()) }),
  ({ card: id, entry }, transaction) => {
    const { sender } = transaction;
    const card = game.messages.get(id);
    if (!card) throw new Refusal("noCard");
    requireWritable(card);
    if (entry === null) return undoAll(transaction, card);
    if (mayUndoEntry(card, entry, sender)) return planUndo(transaction, card, entry);
    const one = changesOn(card).filter(({ undone }, index) => index === entry && !undone);
    throw new Refusal(obstacleToUndo(card, one, sender) ?? "undo.nothing");
  },
);

const UndoOptions = v.object({ entry: v.optional(v.number()) });

/** Takes back all that a card did, or one entry of its `system.changes`, as if it had not happened. */
export async function undo(card: Message, options: v.InferInput<typeof UndoOptions> = {}): Promise<Message> {
  if (!(card instanceof ChatMessage.implementation)) throw new Refusal("noCard");
  const { entry } = readOptions(UndoOptions, options);
  const changes = changesOn(card).filter((_, index) => index === (entry ?? index));
  const actor = changes.map((change) => actorAt(change.actor)).find(Boolean);
  if (!actor) throw new Refusal(changes.length > 0 ? "noActor" : "undo.nothing");
  return withHooks("undo", actor, { message: card, entry }, async () => {
    await sendUndo({ card: idOf(card), entry: entry ?? null });
    return card;
  });
}
