import * as v from "valibot";
import { actorOnCard } from "../../data/card/card-actors.ts";
import { changesOn, type CardChange, type Ledger } from "../../data/card/card-changes.ts";
import type { RollState } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { lateReversal, stillHasGains, type Refilled } from "../../rules/creature/alteration.ts";
import { readOptions } from "../actions/test/plan-test.ts";
import { pendingDamageOn } from "../cards/apply.ts";
import { isRollCard } from "../cards/roll-cards.ts";
import { ownActor, seesSide } from "../cards/sides.ts";
import { roundOf } from "../combat/round.ts";
import { withHooks } from "../commands/hooks.ts";
import { Refusal } from "../commands/refusal.ts";
import { command, type CommandContext } from "../commands/relay.ts";
import { checkRefund, withdrawAward } from "../group/award.ts";
import { editCard, type Draft } from "./draft.ts";
import { giveBack } from "./give-back.ts";
import { unmarking } from "./marks.ts";
import { together } from "./together.ts";

type Message = ChatMessage.Implementation;

/** One application of damage or healing is for the target's owner to undo. */
export function mayUndoEntry(card: Message, index: number, user: User.Implementation): boolean {
  const entry = changesOn(card)[index];
  if (entry?.row === undefined || entry.undone || !isRollCard(card)) return false;
  return pendingDamageOn(card, entry.row, user) !== null && mayReverse(card, entry, user);
}

/** The whole card, with its costs. Once dice have fallen, or if a GM began it for a group, that is only for a GM. */
export function mayUndoCard(card: Message, user: User.Implementation): boolean {
  const standing = changesOn(card).filter(({ undone, actor }) => !undone && actorOnCard(card, actor));
  if (standing.length === 0 || !standing.every((entry) => mayReverse(card, entry, user))) return false;
  if (card.isType("offer") || (card.isType("action") && card.system.isForGroup)) return user.isGM;
  if (!isRollCard(card)) return true;
  const { sides } = card.system;
  const rolled = sides.some(({ test }) => test) || (card.isType("use") && card.system.working.thrown !== null);
  return sides.every((side) => seesSide(side, user)) && (user.isGM || !rolled);
}

const UndoOptions = v.object({ entry: v.optional(v.number()) });

const askUndo = command(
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
export async function undo(card: Message, options: v.InferInput<typeof UndoOptions> = {}): Promise<Message> {
  if (!(card instanceof ChatMessage.implementation)) throw new Refusal("noCard");
  const { entry } = readOptions(UndoOptions, options);
  const entries = changesOn(card).filter((_, index) => index === (entry ?? index));
  const actor = entries.map((each) => actorOnCard(card, each.actor)).find(Boolean);
  if (!actor) throw new Refusal("nothingToUndo");
  return withHooks("undo", actor, { message: card, entry }, async () => {
    await askUndo({ card: card.id ?? "", entry: entry ?? null });
    return card;
  });
}

async function takeBack(card: Message, only: number | null, request: CommandContext): Promise<void> {
  const followers: Message[] = [];
  await editCard<Ledger & Partial<RollState>>(card, request, async (draft) => {
    const { state } = draft;
    const standing = [...state.changes.entries()].filter(([index, { undone }]) => !undone && index === (only ?? index));
    for (const [, { actor, award }] of standing) if (award) checkRefund(draft.actor(actor), award.id);
    await together([...new Set(standing.map(([, { actor }]) => actor))], async (uuid) => {
      for (const [index, entry] of standing.filter(([, { actor }]) => actor === uuid).toReversed()) {
        entry.undone = true;
        const actor = draft.actor(uuid);
        if (!actor) continue;
        await reverse(draft, actor, entry, `${card.id}-undo-${index}`);
        followers.push(...testsAfter(entry));
      }
    });
    if (only === null && isRollCard(card)) state.undone = true;
  });
  for (const test of followers) if (test.canUserModify(game.user, "update")) await takeBack(test, null, request);
}

/** A player cannot take back what dice have followed from, nor a cost whose gain has been used. */
function mayReverse(card: Message, entry: CardChange, user: User.Implementation): boolean {
  const actor = ownActor(card, entry.actor, user);
  if (!actor || user.isGM) return actor !== null;
  return stillHasGains(actor.system.creature, entry, refilledSince(actor, entry)) && testsAfter(entry).length === 0;
}

/** The standing tests that a heavy blow called for. */
function testsAfter({ heavyBlow, actor }: CardChange): Message[] {
  if (!heavyBlow) return [];
  return game.messages.filter(
    (card) =>
      card.isType("test") && card.system.cause === heavyBlow && card.system.actor === actor && !card.system.undone,
  );
}

function refilledSince(actor: PlayableActor, entry: CardChange): Refilled {
  const { gameSession } = actor.system;
  return {
    round: entry.round !== undefined && entry.round !== roundOf(actor),
    gameSession: (entry.gameSession ?? gameSession) !== gameSession,
  };
}

async function reverse(draft: Draft<Ledger>, actor: PlayableActor, entry: CardChange, receipt: string): Promise<void> {
  const refilled = refilledSince(actor, entry);
  const marks = { ...unmarking(entry), ...(refilled.gameSession && { sessions: 0 }) };
  const change = { ...entry, ...conditionsOf(actor, entry) };
  await draft.alter(actor, { ...lateReversal(actor.system.creature, change, refilled), ...marks }, receipt);
  if (entry.award) await withdrawAward(draft, actor, entry.award.id);
  if (entry.used) await giveBack(draft, actor, entry.used);
}

/** A wound goes with the last heavy blow that it rests on, whichever gave it, and comes back only while one stands. */
function conditionsOf({ system }: PlayableActor, entry: CardChange): Pick<CardChange, "added" | "removed"> {
  const { added, removed, heavyBlow, mendsBlows } = entry;
  const { woundedBy, creature } = system;
  const { wound } = creature.ruleset.harm;
  const others = (conditions: string[]): string[] => conditions.filter((condition) => condition !== wound);
  if (!wound || !heavyBlow) return { added, removed: mendsBlows && woundedBy.length === 0 ? others(removed) : removed };
  const isLast = woundedBy.length === 1 && woundedBy[0] === heavyBlow;
  return { added: [...others(added), ...(isLast ? [wound] : [])], removed };
}
