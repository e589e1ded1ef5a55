// An effect's changes and its statuses are each stored as one array. An edit of either is made on the array as it is when
// the edit arrives, so that it counts along with another user's.

import * as v from "valibot";
import { changesOf, updateForChange } from "../../compat/effect-changes.ts";
import { isLockedFor } from "../../data/item/disguise.ts";
import { EffectChange } from "../../rules/creature/effects.ts";
import { isSame } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireGm, requireWritable } from "../base/checks.ts";
import { documentAt } from "../changes/writes.ts";
import { command } from "../commands/command.ts";

type Effect = ActiveEffect.Implementation;

const Revision = v.object({
  /** The changes as the user had them. */
  seen: v.array(EffectChange),
  index: v.number(),
  /** What the one at the index is to become. Null removes it. */
  revised: v.nullable(EffectChange),
});
type Revision = v.InferOutput<typeof Revision>;

const EffectEdit = v.union([
  v.object({ status: v.string(), isOn: v.boolean() }),
  v.object({ added: EffectChange }),
  Revision,
]);
type EffectEdit = v.InferOutput<typeof EffectEdit>;

const sendEdit = command("editEffect", v.object({ uuid: v.string(), edit: EffectEdit }), (asked, transaction) => {
  const effect = requireEditable(asked.uuid, transaction.sender);
  transaction.update(effect, updateFor(effect, asked.edit));
});

export async function editEffect(effect: Effect, edit: EffectEdit): Promise<void> {
  // Commands do not act on what is in a compendium.
  if (effect.pack) await effect.update(updateFor(effect, edit));
  else await sendEdit({ uuid: effect.uuid, edit });
}

export function requireEditable(uuid: string, user: User.Implementation): Effect {
  const effect: unknown = documentAt(uuid);
  if (!isEffect(effect) || effect.pack) throw new Refusal("notSaved");
  if (!effect.parent?.testUserPermission(user, "OWNER")) throw new Refusal("notSaved");
  requireWritable(effect.parent);
  if (isLockedFor(user, effect.parent)) requireGm(user);
  return effect;
}

function isEffect(subject: unknown): subject is Effect {
  return subject instanceof ActiveEffect.implementation;
}

function updateFor(effect: Effect, edit: EffectEdit): ActiveEffect.UpdateData {
  if ("added" in edit) return updateForChange(effect, Infinity, edit.added);
  if ("status" in edit) {
    const others = effect._source.statuses.filter((status) => status !== edit.status);
    return { statuses: edit.isOn ? [...others, edit.status] : others };
  }
  const changes = changesOf(effect);
  const index = indexNow(changes, edit);
  const [before, present] = [edit.seen[edit.index], changes[index]];
  if (!before || !present) throw new Refusal("changed.effect");
  const edited = Object.entries(edit.revised ?? {}).filter(([part, value]) => value !== Reflect.get(before, part));
  return updateForChange(effect, index, edit.revised && { ...present, ...Object.fromEntries(edited) });
}

/** Where the change that a user edited is by now, or -1. Another user may have edited it, or removed one before it. */
function indexNow(changes: readonly EffectChange[], { seen, index }: Revision): number {
  const isInPlace = seen.every(({ key }, place) => changes[place]?.key === key);
  return isInPlace ? index : changes.findIndex((change) => isSame(change, seen[index]));
}
