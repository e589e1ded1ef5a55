import { updateForDuration } from "../../compat/effect-duration.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { conditionValueOf } from "../../data/effect-flags.ts";
import { dataForWholeLifetime, hasRunOut } from "../../data/effect-lifetime.ts";
import { isNewer } from "../../data/format.ts";
import type { PlayableActor } from "../../data/types.ts";
import { unlinkedActors } from "../../data/unlinked.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import { derivedSources } from "../../rules/creature/derived-statuses.ts";
import type { Lifetime } from "../../rules/creature/lifetime.ts";
import { own } from "../../rules/records.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { enqueue } from "../base/queue.ts";
import { sendWrites, writeTo, type Write } from "./writes.ts";

const PREFIX = "derived-";

/** The status that shows a derived source on a token. The rules never read it, or the condition could not end. */
export function derivedStatusId(source: string): string {
  return PREFIX + source.replace(/^condition\./, "").replace(".", "-");
}

export function derivedStatusesOf(creature: Creature): string[] {
  return derivedSources(creature).map(derivedStatusId);
}

export function isOfDerivedStatus({ type, id }: Write): boolean {
  return (
    type === "ActiveEffect" && CONFIG.statusEffects.some((status) => status._id === id && status.id.startsWith(PREFIX))
  );
}

/** The writes that leave an actor with the wanted statuses, and without any other derived one or any of `replaced`. */
export async function statusWrites(
  actor: PlayableActor,
  wanted: readonly string[],
  replaced: readonly string[] = [],
  values: Readonly<Record<string, number>> = {},
  lifetimes: Readonly<Record<string, Lifetime>> = {},
): Promise<Write[]> {
  const writes: Write[] = [];
  for (const { id, _id } of CONFIG.statusEffects) {
    if (typeof _id !== "string") continue;
    const effect = actor.effects.get(_id);
    const value = own(values, id);
    const flags = value === undefined ? {} : { flags: { [SYSTEM_ID]: { value } } };
    if (!wanted.includes(id)) {
      if (effect && (id.startsWith(PREFIX) || replaced.includes(id))) writes.push(writeTo(effect, "delete"));
    } else if (!effect) {
      const data = (await ActiveEffect.implementation.fromStatusEffect(id)).toObject();
      const lifetime = own(lifetimes, id);
      if (lifetime) foundry.utils.mergeObject(data, dataForWholeLifetime(lifetime));
      writes.push({
        action: "create",
        type: "ActiveEffect",
        parent: actor.uuid,
        id: _id,
        data: foundry.utils.mergeObject({ ...data }, flags),
      });
    } else if (effect.disabled) writes.push(writeTo(effect, "update", { disabled: false, ...flags }));
    else if (hasRunOut(effect))
      writes.push(writeTo(effect, "update", { ...updateForDuration({ count: null, units: "seconds" }), ...flags }));
    else if (value !== undefined && value !== (conditionValueOf(effect) ?? 1))
      writes.push(writeTo(effect, "update", flags));
  }
  return writes;
}

/** Makes the derived statuses of actors match their state, and those of the unlinked tokens that are built on them. */
export function syncDerivedStatuses(...actors: Actor.Implementation[]): Promise<void> {
  return sync(() => actors.flatMap((actor) => [actor, ...(actor.isToken ? [] : unlinkedActors(actor.id))]));
}

/** For when the rules themselves have changed. It covers the actors that this user owns. */
export function syncAllDerivedStatuses(): Promise<void> {
  return sync(() => [...game.actors, ...unlinkedActors()]);
}

/** Does not wait for the result, since a task in the queue that waited for a later one would never end. */
export function syncDerivedStatusesSoon(actors: (Actor.Implementation | null)[]): void {
  syncDerivedStatuses(...actors.filter((actor) => actor !== null)).catch(console.error);
}

function sync(actors: () => Actor.Implementation[]): Promise<void> {
  return enqueue(async () => {
    const all = [...new Set(actors())].filter((actor) => actor.isOwner && actorAt(actor.uuid) && !isNewer(actor));
    // A token shows the effects of its base actor, so it can be put right only after that.
    for (const isToken of [false, true]) {
      const due = all.flatMap((actor) => (actor.isToken === isToken && actor.isPlayable() ? [actor] : []));
      const writes = await Promise.all(
        due.map((actor) => statusWrites(actor, derivedStatusesOf(actor.system.creature))),
      );
      await sendWrites(writes.flat());
    }
  });
}
