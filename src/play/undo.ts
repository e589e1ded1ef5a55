import * as v from "valibot";
import { actorOnCard } from "../data/card/card-actors.ts";
import type { Exchange } from "../data/card/exchange.ts";
import { entriesOn, type Entry, type Ledger } from "../data/card/ledger.ts";
import type { PlayableActor } from "../documents/actor.ts";
import { lateReversal } from "../rules/alteration.ts";
import { unmarking } from "./alter.ts";
import { announced } from "./announce.ts";
import { landingOn } from "./apply.ts";
import { editCard, type Draft } from "./draft.ts";
import { isExchange } from "./exchanges.ts";
import { checkRefund, withdrawAward } from "./group/award.ts";
import { Refusal } from "./refusal.ts";
import { intent, type Request } from "./relay.ts";
import { roundOf } from "./round.ts";
import { ownActor, seesSide } from "./sides.ts";
import { together } from "./together.ts";

type Message = ChatMessage.Implementation;

/** One application of damage or healing is for the target's owner to undo. */
export function mayUndoEntry(card: Message, index: number, user: User.Implementation): boolean {
  const entry = entriesOn(card)[index];
  if (entry?.row === undefined || entry.undone || !isExchange(card)) return false;
  return landingOn(card, entry.row, user) !== null && ownActor(card, entry.actor, user) !== null;
}

/** The whole card, with its costs. Once dice have fallen, or if a GM began it for a group, that is only for a GM. */
export function mayUndoCard(card: Message, user: User.Implementation): boolean {
  const standing = entriesOn(card).filter(({ undone, actor }) => !undone && actorOnCard(card, actor));
  if (standing.length === 0 || !standing.every(({ actor }) => ownActor(card, actor, user))) return false;
  if (card.isType("offer") || (card.isType("action") && card.system.isForGroup)) return user.isGM;
  if (!isExchange(card)) return true;
  const { sides } = card.system;
  const rolled = sides.some(({ test }) => test) || (card.isType("use") && card.system.working.thrown !== null);
  return sides.every((side) => seesSide(side, user)) && (user.isGM || !rolled);
}

const askUndo = intent(
  "undo",
  v.object({ card: v.string(), entry: v.nullable(v.number()) }),
  ({ card: id, entry }, request) => {
    const card = game.messages.get(id);
    if (!card) throw new Refusal("noCard");
    const allowed = entry === null ? mayUndoCard(card, request.sender) : mayUndoEntry(card, entry, request.sender);
    if (!allowed) throw new Refusal("nothingToUndo");
    return takeBack(card, entry, request);
  },
);

/** Takes back all that a card did, or one entry of its `system.changes`. */
export async function undo(card: Message, { entry }: { entry?: number | undefined } = {}): Promise<Message> {
  if (!(card instanceof ChatMessage.implementation)) throw new Refusal("noCard");
  const entries = entriesOn(card).filter((_, index) => index === (entry ?? index));
  const actor = entries.map((each) => actorOnCard(card, each.actor)).find(Boolean);
  if (!actor) throw new Refusal("nothingToUndo");
  return announced("undo", actor, { message: card, entry }, async () => {
    await askUndo({ card: card.id ?? "", entry: entry ?? null });
    return card;
  });
}

async function takeBack(card: Message, only: number | null, request: Request): Promise<void> {
  const blows = new Set<string>();
  const heirs: (() => Promise<void>)[] = [];
  await editCard<Ledger & Partial<Exchange>>(card, request, async (draft) => {
    const { state } = draft;
    const standing = [...state.changes.entries()].filter(([index, { undone }]) => !undone && index === (only ?? index));
    for (const [, { actor, award }] of standing) if (award) checkRefund(draft.actor(actor), award.id);
    await together([...new Set(standing.map(([, { actor }]) => actor))], async (uuid) => {
      for (const [index, entry] of standing.filter(([, { actor }]) => actor === uuid).toReversed()) {
        entry.undone = true;
        const actor = draft.actor(uuid);
        if (!actor) continue;
        const heir = heirTo(card, state, entry, actor);
        if (heir) heirs.push(() => inherit(heir, request));
        const added = entry.added.filter((condition) => condition !== heir?.wound);
        await reverse(draft, actor, { ...entry, added }, `${card.id}-undo-${index}`);
        if (entry.heavyBlow) blows.add(entry.heavyBlow);
      }
    });
    if (only === null && isExchange(card)) state.undone = true;
  });
  for (const heir of heirs) await heir();
  for (const other of game.messages.contents) {
    const followed = other.isType("test") && blows.has(other.system.cause) && !other.system.undone;
    if (followed && other.canUserModify(game.user, "update")) await takeBack(other, null, request);
  }
}

async function reverse(draft: Draft<Ledger>, actor: PlayableActor, entry: Entry, receipt: string): Promise<void> {
  const { creature, gameSession } = actor.system;
  const refilled = {
    round: entry.round !== undefined && entry.round !== roundOf(actor),
    gameSession: (entry.gameSession ?? gameSession) !== gameSession,
  };
  const marks = { ...unmarking(entry), ...(refilled.gameSession && { sessions: 0 }) };
  await draft.alter(actor, { ...lateReversal(creature.ruleset, entry, refilled), ...marks }, receipt);
  if (entry.award) await withdrawAward(draft, actor, entry.award.id);
  const item = actor.items.get(entry.used?.id ?? "");
  if (item?.isPhysical()) await draft.restock(item, 1);
}

interface Heir {
  readonly card: Message;
  readonly blow: string;
  readonly wound: string;
}

/** Another heavy blow that still stands, and gave no wound only because this entry already had. The wound is now its. */
function heirTo(card: Message, state: Ledger, entry: Entry, actor: PlayableActor): Heir | null {
  const { wound } = actor.system.creature.ruleset.harm;
  if (!wound || !entry.added.includes(wound)) return null;
  for (const other of game.messages.contents) {
    if (other.timestamp < card.timestamp || !other.canUserModify(game.user, "update")) continue;
    const blow = (other === card ? state.changes : entriesOn(other)).find(
      (later) => later.heavyBlow && !later.undone && later.actor === entry.actor && actorOnCard(other, later.actor),
    )?.heavyBlow;
    if (blow) return { card: other, blow, wound };
  }
  return null;
}

async function inherit({ card, blow, wound }: Heir, request: Request): Promise<void> {
  const lacks = ({ heavyBlow, added }: Entry): boolean => heavyBlow === blow && !added.includes(wound);
  if (!entriesOn(card).some(lacks)) return;
  await editCard<Ledger>(card, request, async ({ state }) => void state.changes.find(lacks)?.added.push(wound));
}
