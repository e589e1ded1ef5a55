import { actorAt } from "../../data/card/card-actors.ts";
import type { CommandContext } from "../commands/command.ts";
import { Refusal } from "../commands/refusal.ts";
import { syncDerivedStatusesSoon } from "./derived-statuses.ts";
import {
  closeJournal,
  isLast,
  mayCarry,
  openJournals,
  stamped,
  storeInOrder,
  withJournal,
  withoutOldJournal,
  writesLeft,
  type Journal,
} from "./journal.ts";
import { actorUuidOf, isDue, remember, requestKey, sendWrites, uuidOf, writeTo, type Write } from "./writes.ts";

/**
 * Stores all of an action's writes or none: first its card, with the journal, then everything else at once. A write
 * that fails puts the others back. A client that drops out leaves the journal, and another client finishes the action.
 */
export async function commit(planned: readonly Write[], { id, isExpired, isWithdrawn }: CommandContext): Promise<void> {
  const writes = planned.filter(isDue).map(withoutOldJournal);
  if (writes.length === 0) return;
  const actors = new Set(writes.flatMap((write) => actorUuidOf(write) ?? []));
  const unfinished = openJournals().flatMap(writesLeft);
  if (unfinished.some((write) => actors.has(actorUuidOf(write) ?? ""))) throw new Refusal("earlierUnfinished");
  if (isExpired()) throw new Refusal("noAnswer");

  const { first, journal } = arrange(writes, id);
  const rest = journal?.writes ?? [];
  const [undoFirst, undoRest] = [remember(first), remember(rest)];
  const isBegun = (await sendWrites(first, id)).length === 0;
  // The sender may have given up while the first write was on its way.
  const isLate = isWithdrawn();

  if (isBegun && !isLate && (await storeInOrder(rest, id))) {
    syncDerivedStatusesSoon([...actors].map(actorAt));
    if (journal) await closeJournal(journal);
    return;
  }
  // Take it all back: actors first and the journal last, so that the action can still be finished if this fails too.
  const back = undoRest();
  for (const batch of [back.filter(isLast), back.filter((write) => !isLast(write)), undoFirst()]) {
    if ((await sendWrites(batch, id)).length > 0) throw new Refusal("unfinished");
  }
  throw new Refusal(isLate ? "noAnswer" : "notSaved");
}

/**
 * What goes to the server first. One request needs no journal; otherwise the card carries it, or else the combat or the
 * actor. Where an action reaches further than that one may, as when a player's wound ends an ally's ward, the GM does.
 */
function arrange(writes: Write[], id: string): { first: Write[]; journal?: Journal } {
  if (new Set(writes.map(requestKey)).size === 1) return { first: writes };

  const actors = [...new Set(writes.map(actorUuidOf))].flatMap((uuid) => actorAt(uuid) ?? []);
  const updates = actors.map(
    (actor) => writes.find((write) => uuidOf(write) === actor.uuid) ?? writeTo(actor, "update"),
  );
  const besides = (carrier: Write): Write[] => [
    ...writes.filter((write) => write !== carrier && !updates.includes(write)),
    ...updates.filter((write) => write !== carrier).map((write) => stamped(write, id)),
  ];
  const usual =
    writes.find(({ type }) => type === "ChatMessage") ?? writes.find(({ type }) => type === "Combat") ?? updates[0];
  const carrier = usual && (!game.user.isGM || mayCarry(usual, besides(usual))) ? usual : writeTo(game.user, "update");
  const rest = besides(carrier);
  const journal = { id, on: uuidOf(carrier), by: game.user.id, writes: rest };
  return { first: [withJournal(carrier, journal)], journal };
}
