import * as v from "valibot";
import { actorAt, actorOnCard } from "../data/card/card-actors.ts";
import { sidesOf, type Exchange } from "../data/card/exchange.ts";
import { appliedIn, type Entry } from "../data/card/ledger.ts";
import type { PlayableActor } from "../documents/actor.ts";
import { harmFrom, type Harm } from "../rules/damage.ts";
import { announced } from "./announce.ts";
import { testConcentration } from "./concentration.ts";
import { editCard } from "./draft.ts";
import { exchangeCard, procedureOf, type ExchangeCard } from "./exchanges.ts";
import { healingOf } from "./pools.ts";
import type { Landing } from "./procedures/procedure.ts";
import { playable, Refusal } from "./refusal.ts";
import { intent, type Request } from "./relay.ts";
import { canSeeResult, ownActor, seesRow, uuidsOf } from "./sides.ts";

export interface ApplyOptions {
  /** Every row that the user may apply, unless given. */
  readonly row?: number | undefined;
  /** Whom it hits, where the card names no target. */
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
}

/** A row's damage or healing, for a user who may see it. */
export function landingOn(card: ExchangeCard, index: number, user: User.Implementation): Landing | null {
  const row = card.system.rows[index];
  if (!row || !canSeeResult(card, user) || !seesRow(card.system, row, user)) return null;
  return procedureOf(card).landing?.(card.system, index) ?? null;
}

/** Those to whom a user may still apply a row: its target, or if it has none, any of the given actors. */
export function recipientsOf(
  card: ExchangeCard,
  index: number,
  user: User.Implementation,
  given: readonly string[] = [],
): PlayableActor[] {
  const { system } = card;
  const row = system.rows[index];
  if (!row || system.undone || !landingOn(card, index, user)) return [];
  const [, target] = sidesOf(system, row);
  const done = appliedIn(system, index).map(({ actor }) => actor);
  return [...new Set(target ? [target.actor] : given)].flatMap((uuid) =>
    done.includes(uuid) ? [] : (ownActor(card, uuid, user) ?? []),
  );
}

export function effectOf(actor: PlayableActor, landing: Landing): Harm {
  const { system } = actor;
  if (landing.kind === "damage") return harmFrom(system.creature, system.armor?.protection ?? null, landing);
  return { absorbed: 0, taken: landing.amount, alteration: healingOf(actor, landing) };
}

/** Call it from an intent. */
export async function applyRow(card: ExchangeCard, row: number, uuid: string, request: Request): Promise<void> {
  const actor = playable(actorAt(uuid), request.sender);
  const { name } = actor;
  if (!actorOnCard(card, uuid)) throw new Refusal("untrustedCard", { name });
  const landing = landingOn(card, row, request.sender);
  if (!landing) throw new Refusal("nothingToApply");
  if (!recipientsOf(card, row, request.sender, [uuid]).some((other) => other.uuid === uuid))
    throw new Refusal("applied", { name });

  // The receipt names this application and not the request, so a GM who takes over in mid-write cannot repeat it.
  const undone = card.system.changes.filter((entry) => entry.row === row && entry.actor === uuid).length;
  const { alteration, absorbed } = effectOf(actor, landing);
  let entry: Entry | undefined;
  await editCard<Exchange>(card, request, async (draft) => {
    entry = await draft.record(actor, alteration, { row, absorbed }, `${card.id}-apply-${row}-${undone}`);
  });
  if (entry) await testConcentration(actor, entry);
}

const askApply = intent(
  "apply",
  v.object({ card: v.string(), row: v.number(), actor: v.string() }),
  ({ card, row, actor }, request) => applyRow(exchangeCard(game.messages.get(card)), row, actor, request),
);

/** Deals a card's damage or healing to the targets that this user owns. */
export async function apply(message: ChatMessage.Implementation, options: ApplyOptions = {}): Promise<ExchangeCard> {
  const card = exchangeCard(message);
  const given = uuidsOf(options.targets);
  const rows = options.row === undefined ? [...card.system.rows.keys()] : [options.row];
  const blows = rows.flatMap((row) => recipientsOf(card, row, game.user, given).map((actor) => ({ row, actor })));
  if (blows.length === 0) throw new Refusal("nothingToApply");
  for (const { row, actor } of blows) {
    await announced("apply", actor, { message: card, row }, async () => {
      await askApply({ card: card.id ?? "", row, actor: actor.uuid });
      return card;
    });
  }
  return card;
}
