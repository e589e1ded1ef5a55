import { requireSaved } from "../commands/refusal.ts";

const running = new Map<string, Promise<void>>();

/** The effect that switching a status on has made. Every status of ours has a fixed id for it. */
export function effectOfStatus(
  { effects }: Actor.Implementation,
  { _id }: CONFIG.StatusEffect,
): ActiveEffect.Implementation | undefined {
  return typeof _id === "string" ? effects.get(_id) : undefined;
}

/** The statuses that an actor has by their own switch. `actor.statuses` also holds those that other effects give. */
export function switchedConditions(actor: Actor.Implementation): string[] {
  return CONFIG.statusEffects.filter((status) => effectOfStatus(actor, status)).map(({ id }) => id);
}

/** Statuses to switch on and off, by id. */
export interface Switching {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** One write for all that come and one for all that go, where `toggleStatusEffect` would make one for each. */
export async function switchStatuses(actor: Actor.Implementation, { added, removed }: Switching): Promise<void> {
  const held = switchedConditions(actor);
  const coming = await Promise.all(
    added.filter((id) => !held.includes(id)).map((id) => ActiveEffect.implementation.fromStatusEffect(id)),
  );
  const going = CONFIG.statusEffects
    .filter(({ id }) => removed.includes(id))
    .flatMap((status) => effectOfStatus(actor, status)?.id ?? []);
  if (coming.length > 0) {
    const data = coming.map((effect) => effect.toObject());
    requireSaved((await actor.createEmbeddedDocuments("ActiveEffect", data, { keepId: true }))?.[0]);
  }
  if (going.length > 0) requireSaved((await actor.deleteEmbeddedDocuments("ActiveEffect", going))?.[0]);
}

/** Runs the tasks that switch one actor's statuses one at a time, so that two never create the same effect. */
export function inTurn({ uuid }: Actor.Implementation, task: () => Promise<void>): Promise<void> {
  const result = (running.get(uuid) ?? Promise.resolve()).then(task, task).finally(() => {
    if (running.get(uuid) === result) running.delete(uuid);
  });
  running.set(uuid, result);
  return result;
}
