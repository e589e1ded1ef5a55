import * as v from "valibot";
import { actorAt, actorOnCard } from "../data/card/card-actors.ts";
import { sidesOf, type Exchange } from "../data/card/exchange.ts";
import { appliedIn, type Entry } from "../data/card/ledger.ts";
import type { UseState } from "../data/card/use-card-data.ts";
import type { PlayableActor } from "../documents/actor.ts";
import { harmFrom, type Harm } from "../rules/damage.ts";
import { announced } from "./announce.ts";
import { testConcentration } from "./concentration.ts";
import { editCard } from "./draft.ts";
import { exchangeCard, procedureOf, type ExchangeCard } from "./exchanges.ts";
import { nameOf } from "./names.ts";
import { healingOf } from "./pools.ts";
import type { Landing } from "./procedures/procedure.ts";
import { addTarget, mayEscape, useProcedure } from "./procedures/use.ts";
import { playable, Refusal } from "./refusal.ts";
import { intent, type Request } from "./relay.ts";
import { canSeeResult, ownActor, ownersOf, seesRow, SIDES_LIMIT, uuidsOf } from "./sides.ts";
import { Documents, readOptions } from "./test-request.ts";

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
  const withRows = target ? [] : system.rows.map((other) => sidesOf(system, other)[1]?.actor);
  const done = [...appliedIn(system, index).map(({ actor }) => actor), ...withRows];
  return [...new Set(target ? [target.actor] : given)].flatMap((uuid) =>
    done.includes(uuid) ? [] : (ownActor(card, uuid, user) ?? []),
  );
}

export function effectOf(actor: PlayableActor, landing: Landing): Harm {
  const { system } = actor;
  if (landing.kind === "damage") return harmFrom(system.creature, system.armor?.protection ?? null, landing);
  return { absorbed: 0, taken: landing.amount, alteration: healingOf(actor, landing) };
}

/** A row of a card, and the UUID of the actor that it lands on. */
interface Blow {
  readonly row: number;
  readonly actor: string;
}

/** Call it from an intent. The card is written once for all the blows, since each write redraws it on every client. */
export async function applyRows(card: ExchangeCard, blows: readonly Blow[], request: Request): Promise<void> {
  const checked = blows.map((blow) => checkBlow(card, blow, request.sender));
  const escaping = checked.filter(
    ({ row, actor }) =>
      card.isType("use") && card.system.rows[row]?.against === null && mayEscape(card.system.working, actor),
  );
  const direct = checked.filter((blow) => !escaping.includes(blow));
  const landed: [PlayableActor, Entry][] = [];
  if (direct.length > 0) {
    await editCard<Exchange>(card, request, async (draft) => {
      for (const { row, actor, landing } of direct) {
        const earlier = draft.state.changes.filter((entry) => entry.row === row && entry.actor === actor.uuid);
        if (earlier.some(({ undone }) => !undone)) throw new Refusal("applied", { name: nameOf(actor) });
        // The receipt names this application and not the request, so a GM who takes over in mid-write cannot repeat it.
        const receipt = `${card.id}-apply-${row}-${earlier.length}`;
        const { alteration, absorbed } = effectOf(actor, landing);
        landed.push([actor, await draft.record(actor, alteration, { row, absorbed }, receipt)]);
      }
    });
  }
  for (const [actor, entry] of landed) await testConcentration(actor, entry);
  for (const { actor } of escaping) await confront(card, actor, request);
}

function checkBlow(
  card: ExchangeCard,
  { row, actor: uuid }: Blow,
  sender: User.Implementation,
): { row: number; actor: PlayableActor; landing: Landing } {
  const actor = playable(actorAt(uuid), sender);
  const name = nameOf(actor);
  if (!actorOnCard(card, uuid)) throw new Refusal("untrustedCard", { name });
  const landing = landingOn(card, row, sender);
  if (!landing) throw new Refusal("nothingToApply");
  if (!recipientsOf(card, row, sender, [uuid]).some((other) => other.uuid === uuid))
    throw new Refusal("applied", { name });
  return { row, actor, landing };
}

/** One who meets a trap or a spell that had no target gets a row, and is hit only once that has been decided. */
async function confront(card: ExchangeCard, actor: PlayableActor, request: Request): Promise<void> {
  const row = card.system.rows.length;
  if (row > SIDES_LIMIT) throw new Refusal("group.tooMany", { max: SIDES_LIMIT });
  await editCard<UseState>(card, request, async (draft) => {
    addTarget(draft.state, actor);
    await useProcedure.advance?.(draft);
    const whisper = card.whisper.flatMap((id) => id ?? []);
    return whisper.length > 0 ? { whisper: [...new Set([...whisper, ...ownersOf(actor)])] } : {};
  });
  if (landingOn(card, row, request.sender)) await applyRows(card, [{ row, actor: actor.uuid }], request);
}

const Options = v.object({ row: v.optional(v.number()), targets: Documents });

/** Fewer than the receipts that an actor keeps, so that a request cut off half-way can be finished by its repeat. */
const BLOWS_PER_REQUEST = 10;

const askApply = intent(
  "apply",
  v.object({
    card: v.string(),
    blows: v.pipe(v.array(v.object({ row: v.number(), actor: v.string() })), v.maxLength(BLOWS_PER_REQUEST)),
  }),
  ({ card, blows }, request) => applyRows(exchangeCard(game.messages.get(card)), blows, request),
);

/** Deals a card's damage or healing to the targets that this user owns. */
export async function apply(message: ChatMessage.Implementation, options: ApplyOptions = {}): Promise<ExchangeCard> {
  const card = exchangeCard(message);
  const { row: only, targets } = readOptions(Options, options);
  const given = uuidsOf(targets);
  const rows = only === undefined ? [...card.system.rows.keys()] : [only];
  const blows = rows.flatMap((row) => recipientsOf(card, row, game.user, given).map((actor) => ({ row, actor })));
  if (blows.length === 0) throw new Refusal("nothingToApply");
  while (blows.length > 0) {
    const batch = blows.splice(0, BLOWS_PER_REQUEST);
    let run = async (): Promise<ExchangeCard> => {
      await askApply({ card: card.id ?? "", blows: batch.map(({ row, actor }) => ({ row, actor: actor.uuid })) });
      return card;
    };
    // Each blow has its own pair of hooks around the one request.
    for (const { row, actor } of batch.toReversed()) {
      const inner = run;
      run = () => announced("apply", actor, { message: card, row }, inner);
    }
    await run();
  }
  return card;
}
