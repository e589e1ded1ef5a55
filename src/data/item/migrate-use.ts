import * as v from "valibot";
import { MAGIC_POOL, type AbilitySource } from "../../rules/abilities/ability.ts";
import { readDice } from "../../rules/text/dice.ts";

/**
 * Format 1 stored what a spell or a piece of gear does in `use`, `cost` and `consumable`. They are in no schema now, and
 * can be read here because Foundry migrates data before it drops unknown keys. Format 2 stored them unused.
 */
const Use = v.object({
  kind: v.string(),
  formula: v.string(),
  ignoreArmor: v.boolean(),
  magic: v.boolean(),
  skill: v.string(),
  resist: v.string(),
  resistModifier: v.number(),
  against: v.string(),
  free: v.boolean(),
});

/**
 * Gives a format 1 spell or piece of gear the ability that does what its `use` did. Foundry also calls this on the
 * changes of an update, where a new list would replace the stored one. So it acts only on a whole `use`, which a stored
 * item always has.
 */
export function migrateUse(source: Record<string, unknown>, type: "spell" | "gear"): void {
  const { use, cost, consumable } = source;
  if (source.abilities !== undefined || !v.is(Use, use)) return;
  const paid: Partial<AbilitySource> | null =
    type === "gear"
      ? typeof consumable === "boolean"
        ? { usesUpItem: consumable }
        : null
      : typeof cost === "number"
        ? { action: "spell", prices: [{ pool: MAGIC_POOL, amount: cost }] }
        : null;
  if (!paid) return;

  const { kind, ignoreArmor, magic, skill, resistModifier, free } = use;
  const amount = readDice(use.formula) ?? use.formula;
  const outcomes: AbilitySource["outcomes"] = [];
  if (amount && kind === "damage") outcomes.push({ kind, amount, ignoreArmor, magic });
  if (amount && kind === "heal") outcomes.push({ kind, amount, free });
  // Format 1 ignored the resistance of a healing item, which may still have one stored.
  const { resist, against } = kind === "heal" ? { resist: "", against: "" } : use;
  if (type === "gear" && !consumable && !skill && !resist && outcomes.length === 0) return;

  const isDose = consumable === true && kind !== "damage" && !resist;
  const ability: AbilitySource = {
    id: "use",
    ...paid,
    targets: isDose ? "one" : "several",
    ...(skill && { test: { skill, against } }),
    ...(resist && { resist: { skill: resist, modifier: resistModifier === 0 ? "" : `${resistModifier}` } }),
    outcomes,
  };
  source.abilities = [ability];
}
