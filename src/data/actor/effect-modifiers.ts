import { changesOf } from "../../compat/effect-changes.ts";
import { t } from "../../i18n.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import { ATTACKERS_KEY, IMMUNITY_PREFIX, readEdge, TEST_KEY_PREFIX } from "../../rules/creature/effect-keys.ts";
import { isWithin, LIMITS } from "../../rules/limits.ts";
import type { CreatureModifier } from "../../rules/tests/test-setup.ts";
import type { ModifierValue } from "../../rules/tests/test.ts";
import type { PlayableActor } from "../types.ts";
import { effectNumber } from "./effect-formulas.ts";

/** Effects reach tests as named modifiers, not as a sum: they do not stack, and each must be explained. */
export function effectModifiersOf(actor: Actor.Implementation): CreatureModifier[] {
  const creature = actor.isCreature() ? actor.system.creature : undefined;
  return actor.appliedEffects.flatMap((effect) =>
    changesOf(effect).flatMap(({ key, value: text }, index) => {
      const value = key.startsWith(TEST_KEY_PREFIX) ? readModifierValue(text, creature) : null;
      if (value === null) return [];
      const target = key.slice(TEST_KEY_PREFIX.length);
      const id = `effect.${effect.parent?.id}.${effect.id}.${index}`;
      return [{ id, label: effect.name, value, ...(target !== "all" && { on: [target] }) }];
    }),
  );
}

/** What an actor's effects do to those who attack it. They are not named, since the attacker reads them. */
export function attackerModifiersOf(actor: PlayableActor): CreatureModifier[] {
  return actor.appliedEffects
    .flatMap(changesOf)
    .filter(({ key }) => key === ATTACKERS_KEY)
    .flatMap(({ value: text }, index) => {
      const value = readModifierValue(text, actor.system.creature);
      return value === null ? [] : [{ id: `target.${index}`, label: t("Card.target"), value }];
    });
}

export function immunitiesOf(actor: Actor.Implementation): string[] {
  return actor.appliedEffects
    .flatMap(changesOf)
    .flatMap(({ key }) => (key.startsWith(IMMUNITY_PREFIX) ? key.slice(IMMUNITY_PREFIX.length) : []));
}

/** With a creature, the value may be a formula of its numbers. */
export function readModifierValue(text: string, creature?: Creature): Exclude<ModifierValue, "fail"> | null {
  const value = readEdge(text) ?? effectNumber(text, creature);
  return typeof value === "string" || isWithin(value, LIMITS.modifier) ? value : null;
}
