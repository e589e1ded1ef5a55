import * as v from "valibot";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import { appliedIn, type CardChange } from "../../data/card/card-changes.ts";
import { sidesOf, type RollState } from "../../data/card/roll-card.ts";
import type { UseState } from "../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../data/types.ts";
import { harmFrom, type Harm } from "../../rules/combat/damage.ts";
import { healingOf } from "../actions/pools.ts";
import { testConcentration } from "../actions/test/concentration.ts";
import { Documents, readOptions } from "../actions/test/plan-test.ts";
import { addTarget, mayEscape, useHandler } from "../actions/use/handler.ts";
import { editCard } from "../changes/draft.ts";
import { withHooks } from "../commands/hooks.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";
import { command, type CommandContext } from "../commands/relay.ts";
import type { PendingDamage } from "./handler.ts";
import { publicName } from "./names.ts";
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
  return handlerOf(card).landing?.(card.system, index) ?? null;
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
  return [...new Set(target ? [target.actor] : given)].flatMap((uuid) =>
    done.includes(uuid) ? [] : (ownActor(card, uuid, user) ?? []),
  );
}

export function effectOf(actor: PlayableActor, landing: PendingDamage): Harm {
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
export async function applyRows(card: RollCard, blows: readonly Blow[], request: CommandContext): Promise<void> {
  const checked = blows.map((blow) => checkBlow(card, blow, request.sender));
  const escaping = checked.filter(
    ({ row, actor }) =>
      card.isType("use") && card.system.rows[row]?.against === null && mayEscape(card.system.working, actor),
  );
  const direct = checked.filter((blow) => !escaping.includes(blow));
  const landed: [PlayableActor, CardChange][] = [];
  if (direct.length > 0) {
    await editCard<RollState>(card, request, async (draft) => {
      for (const { row, actor, landing } of direct) {
        const earlier = draft.state.changes.filter((entry) => entry.row === row && entry.actor === actor.uuid);
        if (earlier.some(({ undone }) => !undone)) throw new Refusal("applied", { name: publicName(actor) });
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
  card: RollCard,
  { row, actor: uuid }: Blow,
  sender: User.Implementation,
): { row: number; actor: PlayableActor; landing: PendingDamage } {
  const actor = requirePlayable(actorAt(uuid), sender);
  const name = publicName(actor);
  if (!actorOnCard(card, uuid)) throw new Refusal("untrustedCard", { name });
  const landing = pendingDamageOn(card, row, sender);
  if (!landing) throw new Refusal("nothingToApply");
  if (!recipientsOf(card, row, sender, [uuid]).some((other) => other.uuid === uuid))
    throw new Refusal("applied", { name });
  return { row, actor, landing };
}

/** One who meets a trap or a spell that had no target gets a row, and is hit only once that has been decided. */
async function confront(card: RollCard, actor: PlayableActor, request: CommandContext): Promise<void> {
  const row = card.system.rows.length;
  if (row > SIDES_LIMIT) throw new Refusal("group.tooMany", { max: SIDES_LIMIT });
  await editCard<UseState>(card, request, async (draft) => {
    addTarget(draft.state, actor);
    await useHandler.advance?.(draft);
    const whisper = card.whisper.flatMap((id) => id ?? []);
    return whisper.length > 0 ? { whisper: [...new Set([...whisper, ...ownersOf(actor)])] } : {};
  });
  if (pendingDamageOn(card, row, request.sender)) await applyRows(card, [{ row, actor: actor.uuid }], request);
}

const Options = v.object({ row: v.optional(v.number()), targets: Documents });

/** Fewer than the receipts that an actor keeps, so that a request cut off half-way can be finished by its repeat. */
const BLOWS_PER_REQUEST = 10;

const askApply = command(
  "apply",
  v.object({
    card: v.string(),
    blows: v.pipe(v.array(v.object({ row: v.number(), actor: v.string() })), v.maxLength(BLOWS_PER_REQUEST)),
  }),
  ({ card, blows }, request) => applyRows(requireRollCard(game.messages.get(card)), blows, request),
);

/** Deals a card's damage or healing to the targets that this user owns. */
export async function apply(message: ChatMessage.Implementation, options: ApplyOptions = {}): Promise<RollCard> {
  const card = requireRollCard(message);
  const { row: only, targets } = readOptions(Options, options);
  const given = uuidsOf(targets);
  const rows = only === undefined ? [...card.system.rows.keys()] : [only];
  const blows = rows.flatMap((row) => recipientsOf(card, row, game.user, given).map((actor) => ({ row, actor })));
  if (blows.length === 0) throw new Refusal("nothingToApply");
  while (blows.length > 0) {
    const batch = blows.splice(0, BLOWS_PER_REQUEST);
    let run = async (): Promise<RollCard> => {
      await askApply({ card: card.id ?? "", blows: batch.map(({ row, actor }) => ({ row, actor: actor.uuid })) });
      return card;
    };
    // Each blow has its own pair of hooks around the one request.
    for (const { row, actor } of batch.toReversed()) {
      const inner = run;
      run = () => withHooks("apply", actor, { message: card, row }, inner);
    }
    await run();
  }
  return card;
}
