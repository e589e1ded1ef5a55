import * as v from "valibot";
import type { ActorChange } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { planAlteration } from "../../rules/creature/alteration.ts";
import { Creature } from "../../rules/creature/creature.ts";
import { derivableSources, derivedSources } from "../../rules/creature/derived-statuses.ts";
import { mapValues } from "../../rules/records.ts";
import { requireSaved } from "../commands/refusal.ts";
import { inTurn, switchedConditions, switchStatuses, type Switching } from "./conditions.ts";
import { derivedStatusId } from "./derived-statuses.ts";
import { blowsAfter, marksOf, opposite, type Altering } from "./marks.ts";

const RECEIPTS_KEPT = 16;

const Amounts = v.record(v.string(), v.pipe(v.number(), v.safeInteger()));
export const ChangeSchema = v.object({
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
      requireSaved(await actor.update({ system }));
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

/** The derived icons that will follow go into the same writes, and leave nothing to be put right afterwards. */
function withIcons(actor: PlayableActor, { added, removed }: Switching): Switching {
  const { ruleset, state } = actor.system.creature;
  const statuses = [...state.statuses, ...added].filter((key) => !removed.includes(key));
  const wanted = derivedSources(new Creature(ruleset, { ...state, statuses })).map(derivedStatusId);
  const known = CONFIG.statusEffects.map(({ id }) => id);
  const icons = derivableSources(ruleset)
    .map(derivedStatusId)
    .filter((id) => known.includes(id));
  return {
    added: [...added, ...icons.filter((id) => wanted.includes(id))],
    removed: [...removed, ...icons.filter((id) => !wanted.includes(id))],
  };
}
