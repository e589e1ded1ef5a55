import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { CommandContext } from "../commands/command.ts";
import { addCreatureWrites } from "./creature-writes.ts";
import { objectionOfCurse } from "./curses.ts";
import { syncDerivedStatusesSoon } from "./derived-statuses.ts";
import {
  closeJournal,
  isCancelled,
  isLast,
  isVoid,
  mayCarry,
  openJournals,
  stamped,
  store,
  storeInOrder,
  watchFor,
  withJournal,
  withoutOldJournal,
  writesLeft,
  type Journal,
} from "./journal.ts";
import { withValuesBefore } from "./later-changes.ts";
import { servingTabOf, TakenOver } from "./serving-tab.ts";
import type { Transaction } from "./transaction.ts";
import { actorUuidOf, isDue, requestKey, uuidOf, writeTo, type Write } from "./writes.ts";

/** Completes a plan with the writes for its cards and creatures, and stores it. */
export async function commit(transaction: Transaction): Promise<void> {
  const { sender, world, writes } = transaction;
  // What play uses up is not among the writes yet, so a cursed potion can be drunk.
  const curse = sender.isGM ? null : objectionOfCurse(writes);
  if (curse) throw curse;
  // Items alone can change the load, whose icon may as well go with a journal that is written anyway.
  const hasJournal = new Set(writes.map(requestKey)).size > 1;
  const touched = hasJournal ? writes.map((write) => actorAt(actorUuidOf(write))) : [];
  const playable = touched.filter((actor): actor is PlayableActor => actor?.isPlayable() === true);
  world.addCardWrites();
  for (const [actor, participant] of world.changedAnd(playable))
    await addCreatureWrites(transaction, actor, participant);
  await storeAll(transaction.writes, transaction.context);
}

/**
 * Stores all of an action's writes or none: first its card, with the journal, then everything else at once. A write
 * that fails puts the others back. A client that drops out leaves the journal, and another client finishes the action.
 */
async function storeAll(planned: readonly Write[], { id, isExpired, isWithdrawn, tab }: CommandContext): Promise<void> {
  const writes = planned.filter(isDue).map(withoutOldJournal);
  if (writes.length === 0) return;
  if (tab && servingTabOf(game.user._source) !== tab) throw new TakenOver();
  const actors = new Set(writes.flatMap((write) => actorUuidOf(write) ?? []));
  const unfinished = openJournals().flatMap(writesLeft);
  if (unfinished.some((write) => actors.has(actorUuidOf(write) ?? ""))) throw new Refusal("earlierUnfinished");
  if (isExpired()) throw new Refusal("noAnswer");

  const { first, journal } = arrange(writes, id, tab);
  const isFinished = journal && watchFor(journal);
  const begun = await store(first, id);
  if (journal && isVoid(journal)) {
    await closeJournal(journal);
    throw new TakenOver();
  }
  // The sender may have given up, or a receiver may have been deleted, while the first write was on its way.
  const isLate = isWithdrawn();
  const hasLostReceiver = journal !== undefined && isCancelled(journal);
  const rest =
    begun.isWhole && !isLate && !hasLostReceiver ? await storeInOrder(journal?.writes ?? [], id, isFinished) : null;

  if (rest?.isWhole) {
    syncDerivedStatusesSoon([...actors].map(actorAt));
    if (journal) await closeJournal(journal);
    return;
  }
  // The actors go back first and the journal last, so that the action can still be finished if this fails too.
  const back = rest?.reversals ?? [];
  for (const batch of [back.filter(isLast), back.filter((write) => !isLast(write)), begun.reversals]) {
    if (!(await store(batch, id)).isWhole) throw new Refusal("unfinished");
  }
  if (isLate) throw new Refusal("noAnswer");
  throw new Refusal(hasLostReceiver ? "noActor" : "notSaved");
}

/**
 * Chooses what goes to the server first. One request needs no journal. Otherwise the card carries the journal, or else
 * the combat or the actor. If the action does more than that document's owner may, as when a player's wound ends an
 * ally's ward, the GM's user carries it. So it does for a GM who has several tabs.
 */
function arrange(writes: Write[], id: string, tab: string | undefined): { first: Write[]; journal?: Journal } {
  if (!tab && new Set(writes.map(requestKey)).size === 1) return { first: writes };

  const actors = [...new Set(writes.map(actorUuidOf))].flatMap((uuid) => actorAt(uuid) ?? []);
  const updates = actors.map(
    (actor) => writes.find((write) => uuidOf(write) === actor.uuid) ?? writeTo(actor, "update"),
  );
  const all = [...writes.filter((write) => !updates.includes(write)), ...updates];
  const besides = (carrier: Write): Write[] => all.filter((write) => write !== carrier);
  const usual =
    writes.find(({ type }) => type === "ChatMessage") ?? writes.find(({ type }) => type === "Combat") ?? updates[0];
  const carrier =
    usual && !tab && (!game.user.isGM || mayCarry(usual, besides(usual))) ? usual : writeTo(game.user, "update");

  // A token's values follow its base actor's, so this action's own write to that actor would pass for a later change.
  const bases = new Set<unknown>(actors);
  const followsBase = (write: Write): boolean => bases.has(actorAt(actorUuidOf(write))?.token?.baseActor);
  const journal = {
    id,
    on: uuidOf(carrier),
    by: game.user.id,
    ...(tab && { from: { tab, attempt: foundry.utils.randomID() } }),
    writes: besides(carrier).map((write) => stamped(followsBase(write) ? write : withValuesBefore(write), id)),
    ifCancelled: writes.flatMap(receiptCorrection),
  };
  return { first: [withJournal(carrier, journal)], journal };
}

/** If an exchange is cancelled, its new receipt reads as undone. If its Undo is cancelled, the receipt stands again. */
function receiptCorrection({ action, type, id, data }: Write): Write[] {
  if (type !== "ChatMessage" || (data.type ?? game.messages.get(id)?.type) !== "transfer") return [];
  const isUndo = foundry.utils.getProperty(data, "system.undone") === true;
  if (action !== "create" && !isUndo) return [];
  return [{ action: "update", type, parent: null, id, data: { system: { undone: !isUndo } } }];
}
