import * as v from "valibot";
import { deletionOf } from "../compat/deletion.ts";
import { actorAt } from "../data/card/card-actors.ts";
import { FORMAT } from "../data/format-number.ts";
import { isNewer, worldFormat } from "../data/format.ts";
import { enqueue } from "../play/base/queue.ts";
import { finishJournals } from "../play/changes/journal.ts";
import { commit } from "../play/changes/commit.ts";
import { Transaction } from "../play/changes/transaction.ts";
import { classOf, documentAt } from "../play/changes/writes.ts";
import type { Progress } from "../play/combat/turns.ts";
import { ownContext } from "../play/commands/command.ts";
import { Dice } from "../play/commands/dice.ts";
import { planMoney, takeFromGivers } from "../play/inventory/transfer.ts";
import { TOP_OF_ROUND } from "../rules/combat/turns.ts";
import { SYSTEM_ID } from "../settings.ts";
import { anchorOldSpells, moveRoundActions, saveEffects } from "./migrate-effects.ts";
import { migratedHeldItems } from "./migrate-held-items.ts";
import { giveShippedTraits, shippedAbilities } from "./shipped-abilities.ts";

const BATCH = 200;

interface Typed {
  readonly id: string | null;
  readonly system: unknown;
  toObject(): { system?: object };
}

/** Brings combats and unfinished actions up to date. The caller holds the queue. */
export async function migratePlay(): Promise<void> {
  for (const combat of game.combats.contents) await migrateCombat(combat).then(() => moveRoundActions(combat));
  await finishJournals();
  for (const actor of [...game.actors, ...game.scenes.contents.flatMap(changedTokenActors)])
    await finishOldTransfer(actor);
}

export async function saveDocuments(): Promise<void> {
  await inBatches(game.actors.contents, saveActors);
  await inBatches(game.items.contents, (items) => save("Item", items));
  await inBatches(game.messages.contents, (messages) => save("ChatMessage", messages));
  await inBatches(game.scenes.contents, saveTokens);
  await enqueue(() => anchorOldSpells([...game.actors, ...game.scenes.contents.flatMap(changedTokenActors)]));
  for (const pack of game.packs) if (pack.metadata.packageType === "world") await savePack(pack);
}

/** Play goes on meanwhile. A batch is read and written in one turn of the queue, or it would overwrite a command's work. */
async function inBatches<Each extends { readonly uuid: string; readonly pack: string | null }>(
  documents: readonly Each[],
  saveBatch: (batch: Each[]) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < documents.length; start += BATCH) {
    const batch = documents.slice(start, start + BATCH);
    await enqueue(() => saveBatch(batch.filter(({ pack, uuid }) => pack || documentAt(uuid))));
  }
}

/** Replaces each document's `system` with what it was read as, though that differs in nothing from what is in memory. */
async function save(
  type: "Actor" | "Item" | "ChatMessage",
  documents: readonly Typed[],
  where: { parent?: Actor.Implementation; pack?: string | undefined } = {},
): Promise<void> {
  const gained = type === "Item" ? await Promise.all((documents as Item.Implementation[]).map(gainsOf)) : [];
  const updates = documents.flatMap((each, index) => {
    const { stamp: _, ...system } = (each.toObject().system ?? {}) as { format?: number; stamp?: string };
    return system.format === FORMAT && !isNewer(each)
      ? [{ _id: each.id, system: { ...system, ...gained[index] } }]
      : [];
  });
  if (updates.length === 0) return;
  await classOf(type).updateDocuments(updates, { ...where, diff: false, recursive: false, render: false });
}

/** The changes to an item's `system` that reading it does not make. */
async function gainsOf(item: Item.Implementation): Promise<object> {
  return { ...(worldFormat() === 1 && (await shippedAbilities(item))), ...(await migratedHeldItems(item)) };
}

async function saveActors(actors: Actor.Implementation[], pack?: string): Promise<void> {
  await save("Actor", actors, { pack });
  await Promise.all(actors.map((parent) => save("Item", parent.items.contents, { parent })));
  await Promise.all(actors.map(saveEffects));
  await giveTraits(actors);
}

async function giveTraits(actors: Actor.Implementation[]): Promise<void> {
  if (worldFormat() === 1) await Promise.all(actors.filter((actor) => !isNewer(actor)).map(giveShippedTraits));
}

/** Only the items that a token has of its own. Writing any other would stop it from following its base actor. */
async function saveTokens(scenes: Scene.Implementation[]): Promise<void> {
  for (const parent of scenes.flatMap(changedTokenActors)) {
    const own = (parent.token?._source.delta?.items ?? []).flatMap(({ _id }) => parent.items.get(_id ?? "") ?? []);
    await save("Item", own, { parent });
    await saveEffects(parent);
    await giveTraits([parent]);
  }
}

function changedTokenActors({ tokens }: Scene.Implementation): Actor.Implementation[] {
  return tokens.contents.flatMap((token) => {
    const { items = [], effects = [], flags = {} } = token._source.delta ?? {};
    return !token.actorLink && (items.length + effects.length > 0 || SYSTEM_ID in flags) ? (token.actor ?? []) : [];
  });
}

async function savePack(pack: foundry.documents.collections.CompendiumCollection.Any): Promise<void> {
  const { documentName, locked, collection } = pack;
  if (!["Actor", "Item", "Scene"].includes(documentName)) return;
  const documents: unknown[] = await pack.getDocuments();
  if (locked) await pack.configure({ locked: false });
  try {
    if (documentName === "Scene") await saveTokens(documents as Scene.Implementation[]);
    else if (documentName === "Actor")
      await inBatches(documents as Actor.Implementation[], (actors) => saveActors(actors, collection));
    else await inBatches(documents as Item.Implementation[], (items) => save("Item", items, { pack: collection }));
  } finally {
    if (locked) await pack.configure({ locked });
  }
}

/** Format 1 listed every step that it had done, for the whole combat. All up to the present turn has been. */
async function migrateCombat(combat: Combat.Implementation): Promise<void> {
  const done = foundry.utils.getProperty(combat.flags, `${SYSTEM_ID}.done`);
  if (!done) return;
  const steps = Object.keys(done);
  const round = Math.max(combat.round, ...steps.map((step) => Number.parseInt(step)));
  const started = steps.flatMap((step) => /^(\d+)-(\w{16})(-save)?$/.exec(step)?.slice(1, 3).join(".") ?? []);
  const played = combat.turns.slice(0, (combat.turn ?? TOP_OF_ROUND) + 1).map(({ id }) => `${combat.round}.${id}`);
  const progress: Progress = {
    round,
    turn: combat.turn ?? TOP_OF_ROUND,
    started: [...new Set([...started, ...played])],
  };
  await combat.update({ flags: { [SYSTEM_ID]: { progress, ...deletionOf("done") } } } as Combat.UpdateData);
}

const OldTransfer = v.object({
  id: v.string(),
  from: v.string(),
  to: v.string(),
  /** From a stack to a stack, by their ids. Null is the actor's money. */
  lines: v.array(v.object({ out: v.nullable(v.string()), into: v.nullable(v.string()), amount: v.number() })),
});

/** Format 1 noted a transfer on its giver, and stamped each stack that it changed. What has arrived must still be taken away. */
async function finishOldTransfer(giver: Actor.Implementation): Promise<void> {
  const note = foundry.utils.getProperty(giver.flags, `${SYSTEM_ID}.transfer`);
  if (!v.is(OldTransfer, note) || note.from !== giver.uuid || !giver.isHolder() || isNewer(giver)) return;
  const isStamped = (actor: Actor.Implementation | null, id: string | null): boolean => {
    const [subject, path] = id === null ? [actor?.flags, `${SYSTEM_ID}.stamp`] : [actor?.items.get(id), "system.stamp"];
    return foundry.utils.getProperty(subject ?? {}, path) === `${note.id} ${note.from}`;
  };
  const transaction = new Transaction(ownContext(), new Dice());
  transaction.update(giver, { flags: { [SYSTEM_ID]: { transfer: null } } });
  for (const { out, into, amount } of note.lines) {
    if (!isStamped(actorAt(note.to), into) || isStamped(giver, out)) continue;
    const item = giver.items.get(out ?? "");
    if (item?.isPhysical()) takeFromGivers(transaction, [{ item, amount }]);
    const money = transaction.planned(giver, "system.money", giver.system.money);
    if (out === null) planMoney(transaction, giver, -Math.min(amount, money));
  }
  await commit(transaction);
}
