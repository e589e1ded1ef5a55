import { FORBID_PREFIX } from "../creature/effect-keys.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { SPELL_TAG } from "../text/tags.ts";
import { MAGIC_POOL, newAbility, type Ability, type AbilitySource } from "./ability.ts";
import { choicesOf } from "./choices.ts";
import type { Words } from "./words.ts";

/** What a recipe takes from the item that it is for. */
export interface RecipeItem {
  readonly type: string;
  readonly ruleset: Ruleset;
  /** The condition whose abilities these are, if they are no item's. */
  readonly condition?: string;
}

type Outline = Omit<AbilitySource, "id">;

/** A point of the pool that effort costs in this game. */
export function effort({ ruleset }: RecipeItem): Outline["prices"] {
  const pool = ruleset.fatigue?.pool ?? Object.values(ruleset.spends)[0]?.pool;
  return pool ? [{ pool }] : [];
}

/** A weapon's ability is for hits with that weapon, and ammunition's for shots of it. */
function onHit({ type }: RecipeItem): Outline {
  return { when: "onHit", tags: { all: [type === "weapon" || type === "gear" ? "item" : "strike"] } };
}

/** A spell costs magic and its action, gear is used up, and anything else takes an action. */
function used({ type, ruleset: { usualSpellPool, magic } }: RecipeItem): Outline {
  const price = usualSpellPool ? { pool: usualSpellPool, amount: 1 } : { pool: MAGIC_POOL, amount: 2 };
  if (type === "spell") return { targets: "one", action: "spell", prices: (usualSpellPool ?? magic) ? [price] : [] };
  return type === "gear" ? { targets: "one", usesUpItem: true } : { targets: "one", action: "action" };
}

function firstOf(set: "conditions" | "tests", { ruleset }: RecipeItem, wanted: string): string {
  const keys = choicesOf(set, { ruleset });
  return keys.includes(wanted) ? wanted : (keys[0] ?? "");
}

/** Starting points. Each works as it is, in every game, and leaves the fewest choices for the usual case. */
const RECIPES = {
  blank: (item) => (item.type === "spell" ? used(item) : {}),
  reroll: (item) => ({ when: "afterTest", prices: effort(item), outcomes: [{ kind: "reroll" }] }),
  bonus: () => ({ when: "beforeTest", optional: true, outcomes: [{ kind: "modifier" }] }),
  extraDamage: (item) => ({ ...onHit(item), outcomes: [{ kind: "extraDamage" }] }),
  critical: (item) => ({
    when: "onHit",
    tags: { all: [...(onHit(item).tags?.all ?? []), "criticalWin"] },
    outcomes: [{ kind: "condition", condition: firstOf("conditions", item, "prone") }],
  }),
  condition: (item) => ({
    ...(item.type === "weapon" ? onHit(item) : used(item)),
    resist: { skill: firstOf("tests", item, "endurance") },
    outcomes: [{ kind: "condition", condition: firstOf("conditions", item, "slowed"), duration: "2" }],
  }),
  damage: (item) => ({
    ...used(item),
    resist: { skill: firstOf("tests", item, "dodge") },
    outcomes: [{ kind: "damage", magic: item.type === "spell" }],
  }),
  breath: (item) => ({
    targets: "several",
    action: "action",
    uses: { back: "recharge" },
    resist: { skill: firstOf("tests", item, "dodge"), half: true },
    outcomes: [{ kind: "damage", amount: "3d6" }],
  }),
  heal: (item) => ({ ...used(item), outcomes: [{ kind: "heal" }] }),
  regenerate: () => ({ when: "turnStart", outcomes: [{ kind: "heal", to: "self", amount: "5", free: true }] }),
  ongoing: () => ({ when: "turnStart", outcomes: [{ kind: "damage", to: "self", amount: "1d4", ignoreArmor: true }] }),
  wearDown: ({ condition = "bleeding" }) => ({
    when: "turnStart",
    outcomes: [
      { kind: "damage", to: "self", amount: condition, ignoreArmor: true },
      { kind: "endCondition", to: "self", conditions: [condition], amount: "1" },
    ],
  }),
  bleed: (item) => ({ ...onHit(item), outcomes: [{ kind: "condition", condition: "bleeding" }] }),
  soak: (item) => ({
    ...used(item),
    outcomes: [{ kind: "condition", condition: "warded", amount: "8", duration: "1", unit: "hours" }],
  }),
  shakeOff: (item) => ({
    when: "turnEnd",
    test: { skill: firstOf("tests", item, "endurance") },
    outcomes: [
      { kind: "endCondition", to: "self", conditions: [item.condition ?? firstOf("conditions", item, "slowed")] },
    ],
  }),
  effect: (item) => ({ ...used(item), outcomes: [{ kind: "effect", duration: "3" }] }),
  forbid: (item) => ({
    ...(item.type === "weapon" ? onHit(item) : used(item)),
    resist: { skill: firstOf("tests", item, "endurance") },
    outcomes: [{ kind: "effect", key: `${FORBID_PREFIX}spell`, duration: "2" }],
  }),
  cure: (item) => ({
    ...used(item),
    outcomes: [{ kind: "endCondition", conditions: [firstOf("conditions", item, "blinded")] }],
  }),
  dispel: (item) => ({ ...used(item), outcomes: [{ kind: "endCondition", tagged: SPELL_TAG }] }),
  summon: (item) => ({
    ...used(item),
    targets: "self",
    outcomes: [{ kind: "summon", duration: "1", unit: "minutes" }],
  }),
  teleport: (item) => ({
    ...used(item),
    range: 10,
    area: { size: 0.5 },
    outcomes: [{ kind: "push", way: "teleport", to: "self" }],
  }),
  light: (item) => ({
    ...(item.type === "spell" && used(item)),
    outcomes: [
      { kind: "light", duration: "1", unit: "hours", ofItem: ["gear", "weapon", "armor"].includes(item.type) },
    ],
  }),
  lightAtPlace: (item) => ({
    ...used(item),
    area: { size: 5 },
    zone: { duration: "10", unit: "minutes", glow: "brightLight" },
  }),
  lessDamage: (item) => ({ when: "whenHit", prices: effort(item), uses: {}, outcomes: [{ kind: "lessDamage" }] }),
  bodyguard: (item) => ({
    when: "whenHit",
    whose: "ally",
    within: 2,
    prices: effort(item),
    outcomes: [{ kind: "intercept" }],
  }),
  aura: () => ({ when: "beforeTest", whose: "ally", within: 5, outcomes: [{ kind: "modifier" }] }),
  secondPhase: (item) => ({
    when: "gained",
    tags: { all: [`gained.${firstOf("conditions", item, "bloodied")}`] },
    uses: { back: "combat" },
    outcomes: [{ kind: "endCondition", to: "self", every: true }],
  }),
} satisfies Record<string, (item: RecipeItem) => Outline>;

export type Recipe = keyof typeof RECIPES;

export function recipeOptions({ t }: Words): { value: Recipe; label: string }[] {
  return (Object.keys(RECIPES) as Recipe[]).map((value) => ({ value, label: t(`Ability.recipe.${value}`) }));
}

export function fromRecipe(recipe: Recipe, id: string, item: RecipeItem): Ability {
  return newAbility({ id, ...RECIPES[recipe](item) });
}
