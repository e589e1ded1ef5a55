import { LIMITS, type Range } from "../limits.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { isAdditionPath } from "./additions.ts";
import { stepsFrom, valueAt } from "./paths.ts";

/** The names that a formula may use: a creature's, or those of a score, a rank, a level or the XP spent. */
export type Scope = "creature" | "score" | "price" | "rank" | "level" | "spent";

export type KeySet = "attributes" | "skills" | "tests" | "conditions";

/** What a house rule at some path may hold. With `absent`, a game need not have the value, and that stands for none. */
export type Slot = { readonly absent?: unknown } & (
  | { readonly kind: "number" | "numbers" | "range"; readonly range: Range }
  | { readonly kind: "formula"; readonly scope: Scope }
  | { readonly kind: "key" | "keys"; readonly of: KeySet }
  | { readonly kind: "option"; readonly options: readonly string[] }
  | {
      readonly kind:
        | "switch"
        | "dice"
        | "modifier"
        | "formulas"
        | "tests"
        | "attackers"
        | "changes"
        | "skill"
        | "kit"
        | "name"
        | "group"
        | "damageTypes"
        | "added"
        | "abilities";
    }
);

const number = (range: Range): Slot => ({ kind: "number", range });
const formula = (scope: Scope = "creature"): Slot => ({ kind: "formula", scope });
const COUNT = number({ min: 0, max: 999 });
const COST = number({ min: 1, max: 99 });
const SHIFT = number(LIMITS.modifier);
const SWITCH: Slot = { kind: "switch" };
const DICE: Slot = { kind: "dice" };
const SKILL_KEY: Slot = { kind: "key", of: "skills" };
const TEST_KEY: Slot = { kind: "key", of: "tests" };
const TEST_KEYS: Slot = { kind: "keys", of: "tests" };
const SKILL: Slot = { kind: "skill" };

const ADDED: Slot = { kind: "added" };

const influence = (branch: string): Record<string, Slot> => ({
  [`${branch}/*/tests`]: { kind: "tests", absent: [] },
  [`${branch}/*/numbers`]: { kind: "changes", absent: {} },
});

/**
 * The parts of the Ruleset type that a GM may change. `*` is any key that a game has there, and `$pools` any of its
 * pools. Worlds store these paths, so none may ever be renamed or given another meaning.
 */
const PATTERNS: Readonly<Record<string, Slot>> = {
  "stats/*": ADDED,
  "conditions/*": ADDED,
  "harm/dying": SWITCH,
  "harm/saves/*": ADDED,
  "scores/bonus": formula("score"),
  "pools/*/formula": formula(),
  "stats/*/formula": formula(),
  "stats/*/trained": formula(),
  "moves/*/formula": formula(),
  "magic/memorised": formula(),
  "groups/*/name": { kind: "name" },
  "groups/*/group": { kind: "group" },
  "attributes/*/name": { kind: "name" },
  "attributes/*/group": { kind: "group" },
  "skills/*": SKILL,
  training: { kind: "numbers", range: LIMITS.modifier },
  difficulties: { kind: "numbers", range: LIMITS.modifier },
  "check/edgeDice": number({ min: 0, max: 2 }),
  "check/aptitude": formula(),
  "fortune/npc/lucky": { kind: "numbers", range: { min: 1, max: 100 } },
  "fortune/npc/unlucky": { kind: "numbers", range: { min: 1, max: 100 } },
  ...influence("fatigue/levels"),
  "load/levels/*/above": number({ min: 0, max: 99, places: 2 }),
  ...influence("load/levels"),
  "load/factors/*": number({ min: 0, max: 99, places: 2 }),
  ...influence("armor"),
  ...influence("conditions"),
  "conditions/*/attackers": { kind: "attackers", absent: [] },
  "conditions/*/most": { ...COUNT, absent: 0 },
  "conditions/*/soaks": { kind: "switch", absent: false },
  "conditions/*/helps": { kind: "switch", absent: false },
  "conditions/*/disables": { kind: "switch", absent: false },
  "conditions/*/healthShare": number({ min: 0, max: 1, places: 2 }),
  "conditions/*/turnDamage": DICE,
  "conditions/*/endsWithCombat": { kind: "switch", absent: false },
  "conditions/*/abilities": { kind: "abilities", absent: [] },
  commonActions: { kind: "abilities", absent: [] },
  "spends/*/cost": COST,
  "spends/*/amount": COST,
  "spends/*/value": { kind: "modifier" },
  "spends/*/instead": SHIFT,
  "spends/*/on": TEST_KEYS,
  "spends/*/except": TEST_KEYS,
  onePoolPerRoll: SWITCH,
  "uses/*/cost": { kind: "range", range: { min: 1, max: 99 } },
  "uses/*/restores/*": COST,
  "uses/*/distance": COUNT,
  "rests/*/$pools": { ...formula(), absent: "0" },
  "time/round": COUNT,
  "time/rests/*": number({ min: 0, max: 999, places: 2 }),
  "time/march/hours": number({ min: 1, max: 24, places: 2 }),
  "time/march/distance": COUNT,
  "initiative/dice": DICE,
  "initiative/bonus": formula(),
  "initiative/ties": { kind: "formulas" },
  "initiative/bySide": { kind: "switch", absent: false },
  "combat/attackSkill": TEST_KEY,
  "combat/rangedSkill": TEST_KEY,
  "combat/unarmedSkill": TEST_KEY,
  "combat/missDamage": COUNT,
  "combat/unarmedDice": DICE,
  "combat/damageBonus/*": formula(),
  "combat/longRange": SHIFT,
  "combat/flanking": { ...SHIFT, absent: 0 },
  "combat/cover": { ...SHIFT, absent: 0 },
  "combat/fullCover": { ...SHIFT, absent: 0 },
  "combat/defences/*/skill": SKILL_KEY,
  "combat/actions/costs/*": COUNT,
  "combat/attacksPerRound": COST,
  "combat/powerStrike/cost": COST,
  "combat/powerStrike/dice": DICE,
  "combat/concentration/skill": TEST_KEY,
  "combat/concentration/dc": formula(),
  damageTypes: { kind: "damageTypes" },
  "harm/overflow/penalty": SHIFT,
  "harm/healing/cost": COUNT,
  "harm/saves/*/when": { kind: "option", options: ["turn", "combatEnd"] },
  "harm/saves/*/attribute": TEST_KEY,
  "harm/saves/*/dc": formula(),
  "harm/saves/*/modifier": formula(),
  "harm/saves/*/condition": { kind: "key", of: "conditions" },
  "harm/saves/*/spares": { kind: "key", of: "conditions", absent: "" },
  "combat/automation/*": SWITCH,
  "harm/wound": SWITCH,
  "harm/down": SWITCH,
  "scores/initial": number(LIMITS.score),
  "creation/points": COUNT,
  "creation/scores": { kind: "range", range: LIMITS.score },
  "creation/pointBuy/allowed": SWITCH,
  "creation/pointBuy/xp": COUNT,
  "creation/rolling/allowed": SWITCH,
  "creation/rolling/count": number({ min: 1, max: 10 }),
  "creation/rolling/faces": number({ min: 2, max: 100 }),
  "creation/rolling/keep": number({ min: 1, max: 10 }),
  "creation/rolling/rerollUpTo": COUNT,
  "creation/skills": COUNT,
  "creation/trained": COUNT,
  "creation/money": number(LIMITS.amount),
  "creation/kits/*": { kind: "kit" },
  "advancement/prices/attribute/formula": formula("price"),
  "advancement/prices/skill/steps": { kind: "numbers", range: LIMITS.amount },
  "advancement/prices/skill/formula": formula("rank"),
  "advancement/prices/perk/formula": formula("rank"),
  "advancement/notForSale": { kind: "keys", of: "attributes" },
  "advancement/powerRank/formula": formula("spent"),
  levels: { kind: "range", range: { min: 1, max: 99 } },
  "advancement/earned": formula("level"),
  "advancement/improvements/price/formula": formula("level"),
  "advancement/improvements/kinds/*/gains/*/*": formula(),
  "npcs/tiers/*": SHIFT,
};

export interface Place {
  readonly slot: Slot;
  readonly pattern: string;
}

const known = new WeakMap<Ruleset, Map<string, Place>>();

/** Every path that a game's definition offers. */
export function placesOf(game: Ruleset): ReadonlyMap<string, Place> {
  let places = known.get(game);
  if (places) return places;
  known.set(game, (places = new Map<string, Place>()));
  for (const [pattern, slot] of Object.entries(PATTERNS)) {
    // Only a tree's attributes are ours to name.
    if (slot.kind === "name" && !game.groups) continue;
    for (const path of pathsOf(game, pattern)) {
      if (slot.kind === "added" && !isAdditionPath(path)) continue;
      if ((valueAt(game, path) ?? slot.absent) !== undefined) places.set(path, { slot, pattern });
    }
  }
  return places;
}

/** A skill that a GM adds has no place of its own, unlike what `withAdditions` makes room for. */
export function slotAt(game: Ruleset, path: string): Slot | undefined {
  return placesOf(game).get(path)?.slot ?? (/^skills\/[a-z\d][a-zA-Z\d]*$/.test(path) ? SKILL : undefined);
}

function pathsOf(game: Ruleset, pattern: string): string[] {
  const [first = "", ...steps] = pattern.split("/");
  const choices = (path: string, step: string): string[] => {
    if (step === "*") return stepsFrom(valueAt(game, path));
    return step === "$pools" ? Object.keys(game.pools) : [step];
  };
  return steps.reduce(
    (paths, step) => paths.flatMap((path) => choices(path, step).map((choice) => `${path}/${choice}`)),
    [first],
  );
}

/** What a path holds without a house rule, in the form that a house rule would have. */
export function shippedValue(game: Ruleset, path: string): unknown {
  const slot = slotAt(game, path);
  if (slot?.kind === "skill" || slot?.kind === "added") return {};
  const value = valueAt(game, path) ?? slot?.absent;
  return slot?.kind === "switch" ? Boolean(value) : value;
}
