import * as v from "valibot";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import { appliedIn } from "../../data/card/card-changes.ts";
import { sidesOf, type RollState } from "../../data/card/roll-card.ts";
import type { UseState } from "../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../data/types.ts";
import { absorbedBy, damageChange } from "../../rules/combat/damage.ts";
import { testConcentration } from "../actions/test/concentration.ts";
import { addTarget, mayEscape, useHandler } from "../actions/use/handler.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { Documents, readOptions } from "../commands/options.ts";
import { idOf, Refusal, requirePlayable } from "../commands/refusal.ts";
import { editCard, type Draft } from "./draft.ts";
import type { PendingDamage } from "./handler.ts";
import { appearanceOf, publicName } from "./names.ts";
import { handlerOf, requireRollCard, type RollCard } from "./roll-cards.ts";
import { canSeeResult, ownActor, ownersOf, seesRow, SIDES_LIMIT, uuidsOf } from "./sides.ts";

export interface ApplyOptions {
  /** Every row that the user may apply, unless given. */
  readonly row?: number | undefined;
  /** Whom it hits, where the card names no target. */
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
}

/** A row's damage or healing, for a user who may see it. */
export function pendingDamageOn(card: RollCard, index: number, user: User.Implementation): PendingDamage | null {
  const row = card.system.rows[index];
  if (!row || !canSeeResult(card, user) || !seesRow(card.system, row, user)) return null;
  return handlerOf(card).pendingDamage?.(card.system, index) ?? null;
}

/** Those to whom a user may still apply a row: its target, or if it has none, any of the given actors. */
export function recipientsOf(
  card: RollCard,
  index: number,
  user: User.Implementation,
  given: readonly string[] = [],
): PlayableActor[] {
  const { system } = card;
  const row = system.rows[index];
  if (!row || system.undone || !pendingDamageOn(card, index, user)) return [];
  const [, target] = sidesOf(system, row);
  const withRows = target ? [] : system.rows.map((other) => sidesOf(system, other)[1]?.actor);
  const done = [...appliedIn(system, index).map(({ actor }) => actor), ...withRows];
  return [...new Set(target ? [target.actor] : given)].flatMap((uuid) => {
    const actor = mayTakeOver(card, user) ? actorAt(uuid) : ownActor(card, uuid, user);
    return actor?.isPlayable() && !done.includes(uuid) ? [actor] : [];
  });
}

/** How much of it an actor's armor stops. */
export function absorbedFrom({ system }: PlayableActor, pending: PendingDamage): number {
  return pending.kind === "damage" ? absorbedBy(system.armor?.protection ?? null, pending) : 0;
}

/** Applies a new card to those of its targets that the sender owns. */
export async function applyToOwnTargets(draft: Draft<UseState>): Promise<void> {
  const { state, transaction } = draft;
  const hits = state.rows.flatMap((row, index) => {
    const actor = draft.actor(sidesOf(state, row)[1]?.actor);
    const pending = seesRow(state, row, transaction.sender) && useHandler.pendingDamage?.(state, index);
    return pending && actor?.testUserPermission(transaction.sender, "OWNER") ? [{ row: index, actor, pending }] : [];
  });
  await applyHits(draft, hits);
}

interface Hit {
  readonly row: number;
  readonly actor: PlayableActor;
  readonly pending: PendingDamage;
}

/** One that the rules refuse, such as healing for the dead, does not hold up the others. */
async function applyHits({ state, transaction }: Draft<RollState>, hits: readonly Hit[]): Promise<void> {
  const refusals: Refusal[] = [];
  for (const { row, actor, pending } of hits) {
    const { kind, amount, free } = pending;
    const armor = actor.system.armor?.protection ?? null;
    try {
      const made = transaction
        .of(actor)
        .change(kind === "heal" ? { kind, amount, free } : damageChange(armor, pending));
      const recipient = state.rows[row]?.against === null && {
        recipient: appearanceOf(actor, transaction.context.tokens),
      };
      state.changes.push({ ...made, kind: "applied", row, absorbed: absorbedFrom(actor, pending), ...recipient });
      await testConcentration(transaction, actor, made);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  if (refusals[0] && refusals.length === hits.length) throw refusals[0];
}

/** A player's card changes only their own actors. A GM may make it their own, if it claims nothing about anyone else's. */
function mayTakeOver(card: RollCard, user: User.Implementation): boolean {
  return user.isGM && card.system.sides.every(({ actor }) => !actorAt(actor) || actorOnCard(card, actor));
}

function checkHit(card: RollCard, row: number, uuid: string, sender: User.Implementation): Hit {
  const actor = requirePlayable(actorAt(uuid), sender);
  const name = publicName(actor);
  if (!actorOnCard(card, uuid) && !mayTakeOver(card, sender)) throw new Refusal("untrustedCard", { name });
  const pending = pendingDamageOn(card, row, sender);
  if (!pending) throw new Refusal("nothingToApply");
  if (!recipientsOf(card, row, sender, [uuid]).includes(actor)) throw new Refusal("applied", { name });
  return { row, actor, pending };
}

/** One who meets a trap or a spell that had no target gets a row, and is hit only once that has been decided. */
async function giveRows(draft: Draft<UseState>, card: RollCard, actors: PlayableActor[]): Promise<Hit[]> {
  const { state, transaction } = draft;
  const added = actors.map((actor) => ({ actor, row: addTarget(state, actor) }));
  if (state.rows.length > SIDES_LIMIT + 1) throw new Refusal("tooManySides", { max: SIDES_LIMIT });
  await useHandler.advance?.(draft);
  if (card.whisper.length > 0) {
    transaction.update(card, { whisper: [...new Set([...card.whisper, ...actors.flatMap(ownersOf)])] });
  }
  return added.flatMap(({ actor, row }) => {
    const isSeen = state.rows[row] && seesRow(state, state.rows[row], transaction.sender);
    const pending = isSeen && useHandler.pendingDamage?.(state, row);
    return pending ? [{ row, actor, pending }] : [];
  });
}

const sendApply = command(
  "apply",
  v.object({
    card: v.string(),
    hits: v.pipe(v.array(v.object({ row: v.number(), actor: v.string() })), v.maxLength(SIDES_LIMIT * SIDES_LIMIT)),
  }),
  ({ card: id, hits: asked }, transaction) => {
    const card = requireRollCard(id);
    const distinct = new Map(asked.map((hit) => [`${hit.row} ${hit.actor}`, hit]));
    const hits = [...distinct.values()].map(({ row, actor }) => checkHit(card, row, actor, transaction.sender));
    if (hits.some(({ actor }) => !actorOnCard(card, actor.uuid))) transaction.update(card, { author: game.user.id });
    const undecided = hits.filter(
      ({ row, actor }) =>
        card.isType("use") && card.system.rows[row]?.against === null && mayEscape(card.system.use, actor),
    );
    return editCard<UseState>(transaction, card, async (draft) => {
      const actors = undecided.map(({ actor }) => actor);
      const decided = actors.length > 0 ? await giveRows(draft, card, actors) : [];
      await applyHits(draft, [...hits.filter((hit) => !undecided.includes(hit)), ...decided]);
    });
  },
);

const Options = v.object({ row: v.optional(v.number()), targets: Documents });

/** Deals a card's damage or healing to the targets that this user owns. */
export async function apply(message: ChatMessage.Implementation, options: ApplyOptions = {}): Promise<RollCard> {
  const card = requireRollCard(message);
  const { row: only, targets } = readOptions(Options, options);
  const given = uuidsOf(targets);
  const rows = only === undefined ? [...card.system.rows.keys()] : [only];
  const hits = rows.flatMap((row) => recipientsOf(card, row, game.user, given).map((actor) => ({ row, actor })));
  if (hits.length === 0) throw new Refusal("nothingToApply");

  const send = async (): Promise<RollCard> => {
    await sendApply({ card: idOf(card), hits: hits.map(({ row, actor }) => ({ row, actor: actor.uuid })) });
    return card;
  };
  // Each hit has its own pair of hooks around the one command.
  return hits.reduceRight(
    (inner, { row, actor }) =>
      () =>
        withHooks("apply", actor, { message: card, row }, inner),
    send,
  )();
}
