import * as v from "valibot";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import { appliedIn } from "../../data/card/card-changes.ts";
import { sidesOf, type RollState } from "../../data/card/roll-card.ts";
import type { UseState } from "../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../data/types.ts";
import type { Hit } from "../../rules/combat/hit.ts";
import { LIMITS } from "../../rules/limits.ts";
import type { Impact } from "../abilities/impact.ts";
import { addTarget, mayEscape, useHandler } from "../actions/use/handler.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { Documents, readOptions, Whole } from "../commands/options.ts";
import { idOf, Refusal, requirePlayable } from "../commands/refusal.ts";
import { advanceCard, applyRows, type Application } from "./consequences.ts";
import { editCard, type Draft } from "./draft.ts";
import { impactOf } from "./handler.ts";
import { publicName } from "./names.ts";
import { handlerOf, requireRollCard, type RollCard } from "./roll-cards.ts";
import { canSeeResult, ownActor, ownersOf, seesRow, SIDES_LIMIT, uuidsOf } from "./sides.ts";

export interface ApplyOptions {
  /** Every row that the user may apply, unless given. */
  readonly row?: number | undefined;
  /** A final adjustment to the damage: `half`, `double`, or a number to add. */
  readonly adjust?: Hit["adjust"];
  /** Whom it hits, where the card names no target. */
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
}

/** What a row will do, for a user who may see it. */
export function impactOn(card: RollCard, index: number, user: User.Implementation): Impact | null {
  const row = card.system.rows[index];
  if (!row || !canSeeResult(card, user) || !seesRow(card.system, row, user)) return null;
  return impactOf(handlerOf(card), card.system, row);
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
  if (!row || system.undone || !impactOn(card, index, user)) return [];
  const [, target] = sidesOf(system, row);
  const withRows = target ? [] : system.rows.map((other) => sidesOf(system, other)[1]?.actor);
  const done = [...appliedIn(system, index).map(({ actor }) => actor), ...withRows];
  return [...new Set(target ? [target.actor] : given)].flatMap((uuid) => {
    const actor = mayTakeOver(card, user) ? actorAt(uuid) : ownActor(card, uuid, user);
    return actor?.isPlayable() && !done.includes(uuid) ? [actor] : [];
  });
}

/** A player's card changes only their own actors. A GM may make it their own, if it claims nothing about anyone else's. */
function mayTakeOver(card: RollCard, user: User.Implementation): boolean {
  return user.isGM && card.system.sides.every(({ actor }) => !actorAt(actor) || actorOnCard(card, actor));
}

function checkHit(card: RollCard, row: number, uuid: string, sender: User.Implementation): Application {
  const actor = requirePlayable(actorAt(uuid), sender);
  const name = publicName(actor);
  if (!actorOnCard(card, uuid) && !mayTakeOver(card, sender)) throw new Refusal("untrustedCard", { name });
  if (!impactOn(card, row, sender)) throw new Refusal("nothingToApply");
  if (!recipientsOf(card, row, sender, [uuid]).includes(actor)) throw new Refusal("applied", { name });
  return { row, actor };
}

/** Adds each victim of a trap or spell that had no target to its card. They are hit only after their chance to resist. */
async function giveRows(draft: Draft<UseState>, card: RollCard, actors: PlayableActor[]): Promise<Application[]> {
  const { state, transaction } = draft;
  const added = actors.map((actor) => ({ actor, row: addTarget(state, actor) }));
  if (state.rows.length > SIDES_LIMIT + 1) throw new Refusal("tooManySides", { max: SIDES_LIMIT });
  await advanceCard(draft, useHandler);
  if (card.whisper.length > 0) {
    transaction.update(card, { whisper: [...new Set([...card.whisper, ...actors.flatMap(ownersOf)])] });
  }
  return added.filter(({ row }) => state.rows[row] && seesRow(state, state.rows[row], transaction.sender));
}

const Adjust = v.optional(
  v.union([
    v.picklist(["half", "double"]),
    v.pipe(Whole, v.minValue(-LIMITS.amount.max), v.maxValue(LIMITS.amount.max)),
  ]),
);

const sendApply = command(
  "apply",
  v.object({
    card: v.string(),
    adjust: Adjust,
    hits: v.pipe(v.array(v.object({ row: v.number(), actor: v.string() })), v.maxLength(SIDES_LIMIT * SIDES_LIMIT)),
  }),
  ({ card: id, hits: asked, adjust }, transaction) => {
    const card = requireRollCard(id);
    const distinct = new Map(asked.map((hit) => [`${hit.row} ${hit.actor}`, hit]));
    const hits = [...distinct.values()].map(({ row, actor }) => checkHit(card, row, actor, transaction.sender));
    if (hits.some(({ actor }) => !actorOnCard(card, actor.uuid))) transaction.update(card, { author: game.user.id });
    const undecided = hits.filter(
      ({ row, actor }) =>
        card.isType("use") && card.system.rows[row]?.against === null && mayEscape(card.system.activation, actor),
    );
    return editCard<UseState>(transaction, card, async (draft) => {
      const actors = undecided.map(({ actor }) => actor);
      const decided = actors.length > 0 ? await giveRows(draft, card, actors) : [];
      const due = [...hits.filter((hit) => !undecided.includes(hit)), ...decided];
      const refusal = await applyRows<RollState>(draft, handlerOf(card), due, adjust);
      if (refusal) throw refusal;
    });
  },
);

const Options = v.object({ row: v.optional(v.number()), targets: Documents, adjust: Adjust });

/** Applies a card's damage, healing, conditions and effects to the targets that this user owns. */
export async function apply(message: ChatMessage.Implementation, options: ApplyOptions = {}): Promise<RollCard> {
  const card = requireRollCard(message);
  const { row: only, targets, adjust } = readOptions(Options, options);
  const given = uuidsOf(targets);
  const rows = only === undefined ? [...card.system.rows.keys()] : [only];
  const hits = rows.flatMap((row) => recipientsOf(card, row, game.user, given).map((actor) => ({ row, actor })));
  if (hits.length === 0) throw new Refusal("nothingToApply");

  const send = async (): Promise<RollCard> => {
    await sendApply({ card: idOf(card), adjust, hits: hits.map(({ row, actor }) => ({ row, actor: actor.uuid })) });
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
