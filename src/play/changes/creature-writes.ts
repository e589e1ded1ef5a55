import { physicalItems, stackLike } from "../../data/actor/at-hand.ts";
import { burdensOf } from "../../data/actor/burdens.ts";
import { vitalsOf } from "../../data/actor/vitals.ts";
import { lightOf } from "../../data/effect-flags.ts";
import { dataOfEffect, stateOfEffect } from "../../data/given-effect.ts";
import { unsavedItem } from "../../data/item/unsaved.ts";
import type { PlayableActor } from "../../data/types.ts";
import { usesKey } from "../../rules/abilities/costs.ts";
import { gameAbilities } from "../../rules/abilities/game-abilities.ts";
import { hasExpired } from "../../rules/creature/lifetime.ts";
import { isSameEffect } from "../../rules/history/given-effects.ts";
import { effectsIn, packHistory, withinLimit } from "../../rules/history/history.ts";
import type { Participant } from "../../rules/history/participant.ts";
import { usesOfItem } from "../../rules/history/used-pieces.ts";
import type { GivenEffect, Vitals } from "../../rules/history/vitals.ts";
import { weigh, type Burden } from "../../rules/inventory/load.ts";
import { LOOSE } from "../../rules/inventory/packing.ts";
import { negated, sumAmounts } from "../../rules/records.ts";
import { creatureFor } from "../../settings.ts";
import { derivedStatusesOf, statusWrites } from "./derived-statuses.ts";
import type { Transaction } from "./transaction.ts";
import { writeItems } from "./item-writes.ts";

/** Adds the writes that make an actor's documents what its participant has become. Nothing else writes its vitals. */
export async function addCreatureWrites(
  transaction: Transaction,
  actor: PlayableActor,
  participant: Participant,
): Promise<void> {
  const [before, after] = [vitalsOf(actor), participant.vitals];
  if (participant.isChanged) {
    const { profile, storedScores, history } = participant;
    const moved = Object.keys(before.pools).filter((key) => (after.pools[key] ?? null) !== before.pools[key]);
    const burned = Object.keys(storedScores).filter((key) => storedScores[key] !== profile.storedScores[key]);
    const system = {
      pools: Object.fromEntries(moved.map((key) => [key, { value: after.pools[key] ?? null }])),
      attributes: Object.fromEntries(burned.map((key) => [key, { score: storedScores[key] }])),
      rested: after.rested,
      gameSession: after.gameSession,
      roundActions: after.actions,
      history: packHistory(withinLimit(profile, history)),
    };
    transaction.update(actor, { system: JSON.parse(JSON.stringify(system)) as object });
    writeUses(transaction, actor, before.uses, after.uses);
    for (const [id, count] of Object.entries(participant.itemsUsed))
      writeQuantity(transaction, actor, participant, id, count);
    writeEffects(transaction, actor, participant);
    writeItems(transaction, actor, after);
  }
  const { ruleset, state } = participant.creature;
  const derived = derivedStatusesOf(creatureFor(actor, ruleset, { ...state, bulk: plannedBulk(transaction, actor) }));
  const wanted = [...after.conditions, ...derived];
  const lifetimes = Object.fromEntries(participant.undone.flatMap(({ switches = {} }) => Object.entries(switches)));
  for (const write of await statusWrites(actor, wanted, before.conditions, after.values, lifetimes))
    transaction.add(write);
}

function writeUses(
  transaction: Transaction,
  actor: PlayableActor,
  before: Vitals["uses"],
  after: Vitals["uses"],
): void {
  for (const key of Object.keys(sumAmounts(after, negated(before)))) {
    const [id, ability] = key.split("-") as [string, string];
    const item = actor.items.get(id);
    if (item) transaction.update(item, { system: { usesSpent: { [ability]: after[key] ?? 0 } } });
    else if (gameAbilities(actor.system.creature.ruleset).some((held) => usesKey(held) === key))
      transaction.update(actor, { system: { usesSpent: { [key]: after[key] ?? 0 } } });
  }
}

/** An item that an Undo gives back goes to its stack, or else to one like it, or else becomes a new stack. */
function writeQuantity(
  transaction: Transaction,
  actor: PlayableActor,
  { undone, history }: Participant,
  id: string,
  used: number,
): void {
  const stacks = physicalItems(actor);
  const source = [...undone, ...history].findLast((entry) => entry.used?.id === id)?.used?.source;
  const stack = stacks.find((item) => item.id === id) ?? (source && stackLike(actor, source));
  if (stack) {
    const quantity = transaction.planned(stack, "system.quantity", stack.system.quantity) - used;
    const isGiftUndone = undone.some((entry) => entry.used?.id === stack.id && (entry.used.count ?? 1) < 0);
    if (isGiftUndone && quantity <= 0) return transaction.delete(stack);
    return transaction.update(stack, { system: { quantity: Math.max(quantity, 0) } });
  }
  const like = source && unsavedItem(source);
  if (!like?.isPhysical() || used > 0) return;
  const container = stacks.find((item) => item.id === like.system.container)?.id ?? null;
  transaction.create("Item", actor, id, { ...source, system: { ...like.system._source, quantity: -used, container } });
}

function writeEffects(transaction: Transaction, actor: PlayableActor, participant: Participant): void {
  const [before, after] = [vitalsOf(actor).effects, participant.vitals.effects];
  const parentOf = ({ item }: GivenEffect): Actor.Implementation | Item.Implementation | undefined =>
    item ? actor.items.get(item) : actor;
  const undone = effectsIn(participant.undone);
  for (const effect of before.filter(({ id }) => !after.some((each) => each.id === id))) {
    // An item that was taken off its stack to be lit has gone back to that stack.
    const isTakenBack =
      undone.some(({ id, takenFrom }) => id === effect.id && takenFrom) &&
      !after.some(({ item }) => item === effect.item);
    const gone = isTakenBack ? parentOf(effect) : parentOf(effect)?.effects.get(effect.id);
    if (gone) transaction.delete(gone);
  }
  for (const effect of after) {
    const [parent, old] = [parentOf(effect), before.find(({ id }) => id === effect.id)];
    if (old && isSameEffect(old, effect)) continue;
    const stored = parent?.effects.get(effect.id);
    if (stored) transaction.update(stored, stateOfEffect(effect));
    else if (parent) transaction.create("ActiveEffect", parent, effect.id, dataOfEffect(effect));
    else createLitItem(transaction, actor, effect, participant.vitals.uses);
    const isKindled = parent instanceof Item && !effect.isOff && !hasExpired(effect.lifetime, participant.now);
    if (isKindled && parent.isPhysical() && parent.system.carry !== "equipped")
      transaction.update(parent, { system: LOOSE });
  }
}

/** One piece of a stack becomes an item of its own, out of its container. A torch that burns can do nothing else. */
function createLitItem(transaction: Transaction, actor: PlayableActor, flame: GivenEffect, uses: Vitals["uses"]): void {
  const { item: id, takenFrom } = flame;
  const stack = takenFrom && actor.items.get(takenFrom.item);
  if (!id || !stack) return;
  const data = stack.toObject() as { system: { unidentified?: object }; effects: object[] };
  const system = {
    ...data.system,
    ...LOOSE,
    quantity: 1,
    usesSpent: usesOfItem(uses, id),
    ...(takenFrom.isUsedUp && { abilities: [], price: 0, unidentified: { ...data.system.unidentified, price: 0 } }),
  };
  const kept = takenFrom.isUsedUp ? [] : data.effects.filter((effect) => lightOf(effect) === null);
  transaction.create("Item", actor, id, {
    ...data,
    system,
    effects: [...kept, { ...dataOfEffect(flame), _id: flame.id }],
  });
}

function plannedBulk(transaction: Transaction, actor: PlayableActor): number {
  const writes = transaction.writesIn(actor, "Item");
  const { ruleset, state } = actor.system.creature;
  if (writes.length === 0) return state.bulk;
  const burdens = new Map(burdensOf(actor.items).map((burden) => [burden.id, burden]));
  for (const { action, id, data } of writes) {
    const [old] = action === "create" ? burdensOf([unsavedItem({ ...data, _id: id })]) : [burdens.get(id)];
    if (action === "delete") burdens.delete(id);
    else if (old) burdens.set(id, { ...old, ...(data.system as Partial<Burden>) });
  }
  return weigh(ruleset.load, [...burdens.values()]).bulk;
}
