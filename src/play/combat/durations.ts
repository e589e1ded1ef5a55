import * as v from "valibot";
import { durationOf, durationUnits, updateForDuration } from "../../compat/effect-duration.ts";
import { actorOf } from "../../data/bearer.ts";
import { restartFor } from "../../data/effect-restart.ts";
import { t } from "../../i18n.ts";
import { requireNumber, requireSaved } from "../base/checks.ts";
import { command } from "../commands/command.ts";
import { releaseGiversOf } from "./concentration.ts";
import { requireEditable } from "./effect-edits.ts";

type Effect = ActiveEffect.Implementation;

export const DURATION_RANGE = { min: 1, max: 999_999_999 };

/** A count of null is no limit, and `step` is added to the count. */
const DurationEdit = v.object({
  count: v.nullish(v.number()),
  step: v.optional(v.number()),
  units: v.optional(
    v.pipe(
      v.string(),
      v.check((units) => durationUnits().includes(units)),
    ),
  ),
});
type DurationEdit = v.InferOutput<typeof DurationEdit>;

const sendEdit = command("editDuration", v.object({ uuid: v.string(), edit: DurationEdit }), (asked, transaction) => {
  const effect = requireEditable(asked.uuid, transaction.sender);
  const changes = updateFor(effect, asked.edit);
  if (changes) transaction.update(effect, foundry.utils.mergeObject(restartFor(effect, changes), changes));
});

/** Edits a duration as it is when the edit arrives, so that it counts along with another user's. */
export async function editDuration(effect: Effect, edit: DurationEdit): Promise<void> {
  // Commands do not act on what is in a compendium.
  if (effect.pack) {
    const changes = updateFor(effect, edit);
    if (changes) requireSaved(await effect.update(changes));
    return;
  }
  await sendEdit({ uuid: effect.uuid, edit });
  releaseGiversOf([effect], actorOf(effect.parent));
}

/** Null if the edit changes nothing. */
function updateFor(effect: Effect, edit: DurationEdit): ActiveEffect.UpdateData | null {
  const before = durationOf(effect);
  const { step, units = before.units, count = step === undefined ? before.count : (before.count ?? 0) + step } = edit;
  if (count !== null) requireNumber(count, DURATION_RANGE, t("Effect.duration"));
  return count === before.count && units === before.units ? null : updateForDuration({ count, units });
}
