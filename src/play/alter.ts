import * as v from "valibot";
import { actorAt, type ActorChange } from "../data/card/card-actors.ts";
import type { PlayableActor } from "../documents/actor.ts";
import { term } from "../i18n.ts";
import { planAlteration, reversal, type Alteration, type Change } from "../rules/alteration.ts";
import { Creature } from "../rules/creature.ts";
import { derivableSources, derivedSources } from "../rules/mirrors.ts";
import { paymentFor, type Payment } from "../rules/payment.ts";
import { mapValues } from "../rules/records.ts";
import { inTurn, switchedConditions, switchStatuses, type Switching } from "./conditions.ts";
import { mirrorId } from "./mirrors.ts";
import { playable, Refusal, saved } from "./refusal.ts";
import { intent } from "./relay.ts";

const RECEIPTS_KEPT = 16;

/** What a change does to an actor besides its pools, scores and conditions. */
type Marks = Pick<ActorChange, "sessions" | "rested" | "heavyBlow" | "liftedBlow">;

export type Altering = Alteration & Marks;

/** What an owner's intent does to one actor, which a GM may have done to many. */
export interface OwnerAction {
  readonly schema: { readonly entries: v.ObjectEntries };
  plan(actor: PlayableActor, details: unknown): Altering;
  readonly afterwards?: ((actor: PlayableActor, change: ActorChange) => Promise<void>) | undefined;
}

/** By the intent's name, for the modules that have loaded. */
export const ownerActions = new Map<string, OwnerAction>();

const Amounts = v.record(v.string(), v.pipe(v.number(), v.safeInteger()));
const ChangeSchema = v.object({
  pools: Amounts,
  scores: Amounts,
  added: v.array(v.string()),
  removed: v.array(v.string()),
  wasDown: v.exactOptional(v.boolean()),
  overflowBefore: v.exactOptional(v.number()),
  heavyBlow: v.exactOptional(v.string()),
  liftedBlow: v.exactOptional(v.string()),
  rested: v.exactOptional(v.boolean()),
  sessions: v.exactOptional(v.pipe(v.number(), v.safeInteger())),
});

/**
 * The one writer of pools. Call it only from an intent. A receipt that the actor already holds changes nothing.
 * If a condition cannot be written, the pools are put back: an alteration happens whole or not at all.
 */
export async function alter(actor: PlayableActor, alteration: Altering, receipt: string): Promise<ActorChange> {
  const { receipts } = actor.system;
  if (receipts.includes(receipt)) return write(actor, {}, receipts);
  return write(actor, named(alteration, receipt), [...receipts, receipt].slice(-RECEIPTS_KEPT));
}

/** A heavy blow goes by its receipt. */
function named(alteration: Altering, receipt: string): Altering {
  return alteration.heavy ? { heavyBlow: receipt, ...alteration } : alteration;
}

/**
 * An alteration whose card is written afterwards, by a client that may be cut off in between. Its receipt carries the
 * change, so whoever asks again finishes the conditions and learns what happened.
 */
export async function alterOrResume(actor: PlayableActor, asked: Altering, receipt: string): Promise<ActorChange> {
  const alteration = named(asked, receipt);
  const { creature, receipts } = actor.system;
  const held = receipts.find((other) => other.startsWith(`${receipt} `));
  const change = held
    ? v.parse(ChangeSchema, JSON.parse(held.slice(receipt.length)))
    : {
        ...planAlteration(creature, alteration, switchedConditions(actor)).change,
        ...marksOf(actor, alteration),
      };
  if (held) await write(actor, { add: change.added, remove: change.removed }, receipts);
  else await alter(actor, alteration, `${receipt} ${JSON.stringify(change)}`);
  return { actor: actor.uuid, ...change };
}

/** Takes back a change that has just been made, and its receipt, so that it can be asked for again. */
export async function retract(actor: PlayableActor, change: ActorChange, receipt: string): Promise<void> {
  await write(
    actor,
    opposite(change),
    actor.system.receipts.filter((held) => held.split(" ")[0] !== receipt),
  );
}

/** At most three writes: the pools, the statuses that come, and those that go. */
async function write(actor: PlayableActor, alteration: Altering, nextReceipts: string[]): Promise<ActorChange> {
  const { creature, receipts, gameSession, rested, woundedBy } = actor.system;
  const { change, stored } = planAlteration(creature, alteration, switchedConditions(actor));
  const { storedScores } = actor.system.asPayer(creature);
  const marks = marksOf(actor, alteration);
  const writes = Object.keys({ ...stored, ...change.scores, ...marks }).length > 0;
  await inTurn(actor, async () => {
    if (writes) {
      const system = {
        pools: mapValues(stored, (value) => ({ value })),
        attributes: mapValues(change.scores, (delta, key) => ({ score: (storedScores[key] ?? 0) + delta })),
        gameSession: gameSession + (marks.sessions ?? 0),
        rested: marks.rested ?? rested,
        receipts: nextReceipts,
        woundedBy: blowsAfter(actor, marks),
      };
      saved(await actor.update({ system }));
    }
    try {
      await switchStatuses(actor, withIcons(actor, change));
    } catch (error) {
      // Icons alone are not worth the change, and are put right after every write anyway.
      if (change.added.length + change.removed.length === 0) return;
      const pools = mapValues(stored, (_, key) => ({ value: creature.state.pools[key] ?? null }));
      const attributes = mapValues(change.scores, (_, key) => ({ score: storedScores[key] }));
      await actor.update({ system: { pools, attributes, gameSession, rested, receipts, woundedBy } });
      await switchStatuses(actor, { added: [], removed: change.added });
      throw error;
    }
  });
  const mendsBlows = woundedBy.length > 0 && change.removed.includes(creature.ruleset.harm.wound ?? "");
  return { actor: actor.uuid, ...change, ...marks, ...(mendsBlows && { mendsBlows }) };
}

function opposite(change: Omit<ActorChange, "actor">): Altering {
  return { ...reversal(change), ...unmarking(change) };
}

export function unmarking({ sessions = 0, rested, heavyBlow, liftedBlow }: Marks): Marks {
  return {
    sessions: 0 - sessions,
    ...(rested !== undefined && { rested: !rested }),
    ...(heavyBlow && { liftedBlow: heavyBlow }),
    ...(liftedBlow && { heavyBlow: liftedBlow }),
  };
}

/** A fresh wound starts the list anew. One that was switched on by hand rests on no blow, so no Undo removes it. */
function blowsAfter(actor: PlayableActor, { heavyBlow, liftedBlow }: Marks): string[] {
  const { creature, woundedBy } = actor.system;
  const { wound } = creature.ruleset.harm;
  if (!heavyBlow || !wound) return woundedBy.filter((blow) => blow !== liftedBlow);
  if (!switchedConditions(actor).includes(wound)) return [heavyBlow];
  return woundedBy.length > 0 ? [...woundedBy, heavyBlow] : [];
}

function marksOf(
  { system }: PlayableActor,
  { startsGameSession, sessions = startsGameSession ? 1 : 0, rested = system.rested, heavyBlow, liftedBlow }: Altering,
): Marks {
  return {
    ...(sessions !== 0 && { sessions }),
    ...(rested !== system.rested && { rested }),
    ...(heavyBlow && { heavyBlow }),
    ...(liftedBlow && { liftedBlow }),
  };
}

/** The derived icons that will follow go into the same writes, and leave nothing to be put right afterwards. */
function withIcons(actor: PlayableActor, { added, removed }: Switching): Switching {
  const { ruleset, state } = actor.system.creature;
  const statuses = [...state.statuses, ...added].filter((key) => !removed.includes(key));
  const wanted = derivedSources(new Creature(ruleset, { ...state, statuses })).map(mirrorId);
  const known = CONFIG.statusEffects.map(({ id }) => id);
  const icons = derivableSources(ruleset)
    .map(mirrorId)
    .filter((id) => known.includes(id));
  return {
    added: [...added, ...icons.filter((id) => wanted.includes(id))],
    removed: [...removed, ...icons.filter((id) => !wanted.includes(id))],
  };
}

/** Declares an intent by which an actor's owner alters it. The plan is made in the queue, from the actor as it is then. */
export function ownerIntent<Entries extends v.ObjectEntries>(
  name: string,
  entries: Entries,
  plan: (actor: PlayableActor, details: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => Altering,
  afterwards?: (actor: PlayableActor, change: ActorChange) => Promise<void>,
): (actor: PlayableActor, details: v.InferInput<v.ObjectSchema<Entries, undefined>>) => Promise<ActorChange> {
  const schema = v.object(entries);
  ownerActions.set(name, { schema, plan, afterwards });
  const send = intent(
    name,
    v.object({ uuid: v.string(), details: v.unknown() }),
    async ({ uuid, details }, request) => {
      const actor = playable(actorAt(uuid), request.sender);
      const parsed = v.safeParse(schema, details);
      if (!parsed.success) throw new Refusal("badRequest", { problem: parsed.issues[0].message });
      const change = await alter(actor, plan(actor, parsed.output), request.id);
      await afterwards?.(actor, change);
      return change;
    },
  );
  return (actor, details) => send({ uuid: actor.uuid, details });
}

/** How the actor would pay. Burning a score is for good, so it needs the user's word. */
export function payment(actor: PlayableActor, pool: string, cost: number, mayBurn: boolean): Payment {
  const { creature } = actor.system;
  const found = paymentFor(actor.system.asPayer(creature), pool, cost);
  if (found && (mayBurn || !found.burns)) return found;
  throw new Refusal("cannotPay", { name: actor.name, cost, pool: term(creature.ruleset, `pool.${pool}`) });
}

const takeBack = ownerIntent("takeBack", ChangeSchema.entries, (_, change) => opposite(change));

/** Runs what a change was made for, and takes the change back if that fails. */
export async function orTakeBack<Result>(
  actor: PlayableActor,
  change: Change | null,
  task: () => Promise<Result>,
): Promise<Result> {
  try {
    return await task();
  } catch (error) {
    if (change) await takeBack(actor, change);
    throw error;
  }
}
