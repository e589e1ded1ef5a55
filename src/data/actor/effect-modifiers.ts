import { changesOf } from "../../compat/effect-changes.ts";
import { isWithin, LIMITS } from "../../rules/limits.ts";
import type { CreatureModifier } from "../../rules/tests/test-setup.ts";
import type { ModifierValue } from "../../rules/tests/test.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";

export const TEST_KEY_PREFIX = "realmspire.test.";

/** Effects reach tests as named modifiers, not as a sum: they do not stack, and each must be explained. */
export function effectModifiersOf(actor: Actor.Implementation): CreatureModifier[] {
  return actor.appliedEffects.flatMap((effect) =>
    changesOf(effect).flatMap(({ key, value: text }, index) => {
      const value = key.startsWith(TEST_KEY_PREFIX) ? readModifierValue(text) : null;
      if (value === null) return [];
      const target = key.slice(TEST_KEY_PREFIX.length);
      const id = `effect.${effect.parent?.id}.${effect.id}.${index}`;
      return [{ id, label: effect.name, value, ...(target !== "all" && { on: [target] }) }];
    }),
  );
}

export function readModifierValue(text: string): Exclude<ModifierValue, "fail"> | null {
  const word = text.trim().toLowerCase();
  if (word === "boon" || word === "bane" || word === "aptitude") return word;
  const value = readTypedNumber(text);
  return isWithin(value, LIMITS.modifier) ? value : null;
}
