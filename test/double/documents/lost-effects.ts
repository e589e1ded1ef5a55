// foundryvtt/foundryvtt#13420, fixed in 14.349: on 13 a client loses an effect that was created on an unlinked token's item
// at the actor's next update, until it reloads. The server keeps it. The issue names no remedy. That an effect stays once
// it has been written through its item is an inference, which the self-check `itemEffects` tests in Foundry.
import type { Source } from "../protocol.ts";
import { session } from "../session.ts";

/** By each effect's id, whether this client has lost it yet. */
const atRisk = new WeakMap<object, Map<string, boolean>>();

/** A token's new delta as this client has it after a write. */
export function deltaOnClient(token: object, { action, documentName, parentUuid, data, delta }: Source): Source {
  if (session.generation >= 14) return delta;
  const effects = atRisk.get(token) ?? new Map<string, boolean>();
  atRisk.set(token, effects);
  if (action === "create" && documentName === "ActiveEffect" && parentUuid.includes(".Item."))
    for (const { _id } of data) effects.set(_id, false);
  if (action === "update" && documentName === "Item")
    for (const { _id } of data.flatMap((item: Source) => item.effects ?? [])) effects.delete(_id);
  if (documentName === "Actor") for (const id of effects.keys()) effects.set(id, true);
  if (effects.size === 0) return delta;
  const kept = (item: Source) => ({ ...item, effects: item.effects?.filter(({ _id }: Source) => !effects.get(_id)) });
  return { ...delta, items: delta.items?.map(kept) ?? [] };
}
