import * as v from "valibot";
import { actorAt, type ActorChange } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import type { Change } from "../../rules/creature/alteration.ts";
import { alter, ChangeSchema } from "../changes/alter.ts";
import { opposite, type Altering } from "../changes/marks.ts";
import { Refusal, requirePlayable } from "./refusal.ts";
import { command } from "./relay.ts";

/** What an owner's intent does to one actor, which a GM may have done to many. */
export interface OwnerAction {
  readonly schema: { readonly entries: v.ObjectEntries };
  plan(actor: PlayableActor, details: unknown): Altering;
  readonly afterwards?: ((actor: PlayableActor, change: ActorChange) => Promise<void>) | undefined;
}

/** By the intent's name, for the modules that have loaded. */
export const ownerActions = new Map<string, OwnerAction>();

/** Declares an intent by which an actor's owner alters it. The plan is made in the queue, from the actor as it is then. */
export function ownerIntent<Entries extends v.ObjectEntries>(
  name: string,
  entries: Entries,
  plan: (actor: PlayableActor, details: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => Altering,
  afterwards?: (actor: PlayableActor, change: ActorChange) => Promise<void>,
): (actor: PlayableActor, details: v.InferInput<v.ObjectSchema<Entries, undefined>>) => Promise<ActorChange> {
  const schema = v.object(entries);
  ownerActions.set(name, { schema, plan, afterwards });
  const send = command(
    name,
    v.object({ uuid: v.string(), details: v.unknown() }),
    async ({ uuid, details }, request) => {
      const actor = requirePlayable(actorAt(uuid), request.sender);
      const parsed = v.safeParse(schema, details);
      if (!parsed.success) throw new Refusal("badRequest", { problem: parsed.issues[0].message });
      const change = await alter(actor, plan(actor, parsed.output), request.id);
      await afterwards?.(actor, change);
      return change;
    },
  );
  return (actor, details) => send({ uuid: actor.uuid, details });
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
