import * as v from "valibot";
import { Light, Provenance } from "../rules/history/vitals.ts";
import { SYSTEM_ID } from "../settings.ts";

/** It reads an effect's source data too. */
export function lightOf(effect: object): Light | null {
  const stored = foundry.utils.getProperty(effect, `flags.${SYSTEM_ID}.light`);
  return v.is(Light, stored) ? stored : null;
}

/** Where an effect came from, if an ability gave it. */
export function provenanceOf(effect: object): v.InferOutput<typeof Provenance> | null {
  const stored = foundry.utils.getProperty(effect, `flags.${SYSTEM_ID}.given`);
  return v.is(Provenance, stored) ? v.parse(Provenance, stored) : null;
}

export const VALUE_PATH = `flags.${SYSTEM_ID}.value`;

/** What an effect adds to the value of its condition, if it says. */
export function conditionValueOf(effect: object): number | undefined {
  const stored = foundry.utils.getProperty(effect, VALUE_PATH);
  return typeof stored === "number" && Number.isInteger(stored) && stored > 0 ? stored : undefined;
}

/** Whether an effect is the one that switching a status on has made. */
export function isStatusSwitch({ id }: ActiveEffect.Implementation): boolean {
  return CONFIG.statusEffects.some(({ _id }) => _id === id);
}
