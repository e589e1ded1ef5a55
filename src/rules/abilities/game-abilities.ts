import type { Ruleset, SpendRule, UseRule } from "../games/ruleset.ts";
import { inForce, isUsable, newAbility, type AbilitySource, type HeldAbility } from "./ability.ts";

type Outline = Omit<AbilitySource, "id">;
type OutcomeSource = NonNullable<Outline["outcomes"]>[number];

const known = new WeakMap<Ruleset, HeldAbility[]>();

/**
 * What every creature of a game can do. A game states these in short forms of its own, whose paths are the ones that
 * house rules store, and they become abilities here, after the house rules are laid over them.
 */
export function gameAbilities(ruleset: Ruleset): readonly HeldAbility[] {
  let abilities = known.get(ruleset);
  if (abilities) return abilities;
  abilities = [
    ...Object.entries(ruleset.spends).map(([key, rule]) => held(key, `spend.${key}`, fromSpend(rule), rule.burn)),
    ...Object.entries(ruleset.uses).map(([key, rule]) => held(key, `use.${key}`, fromUse(rule), rule.burn)),
    ...powerStrike(ruleset),
    ...turnDamages(ruleset),
    ...(ruleset.commonActions ?? []).map(commonAction),
    ...conditionAbilities(ruleset),
  ];
  known.set(ruleset, abilities);
  return abilities;
}

function held(key: string, term: string, outline: Outline, burns?: string): HeldAbility {
  return { key, term, ability: inForce(newAbility({ id: key, ...outline })), ...(burns && { burns }) };
}

function commonAction(source: AbilitySource): HeldAbility {
  const key = `action.${source.id}`;
  return { key, term: key, ability: inForce(newAbility(source)) };
}

function fromSpend(rule: SpendRule): Outline {
  const tests = (keys: readonly string[] = []): string[] => keys.map((key) => `test.${key}`);
  const notCritical = rule.kind === "reroll" && rule.notCritical ? ["critical", "criticalFailure"] : [];
  const isModifier = rule.kind === "modifier";
  return {
    when: isModifier ? "beforeTest" : "afterTest",
    orAfter: isModifier && !rule.beforeOnly,
    repeats: rule.kind === "successes" || rule.kind === "pardon",
    tags: {
      // A house rule that empties the list leaves no test, and no test both has a skill and lacks one.
      all: rule.on?.length === 0 || rule.skillsOnly ? ["skill"] : [],
      any: tests(rule.on),
      none: [...tests(rule.except), ...notCritical, ...(rule.on?.length === 0 ? ["skill"] : [])],
    },
    prices: [{ pool: rule.pool, amount: rule.cost }],
    outcomes: [spendOutcome(rule)],
  };
}

function spendOutcome(rule: SpendRule): OutcomeSource {
  if (rule.kind === "modifier") return { kind: rule.kind, value: `${rule.value}`, instead: `${rule.instead ?? ""}` };
  return rule.kind === "successes" ? { kind: rule.kind, amount: `${rule.amount}` } : { kind: rule.kind };
}

function fromUse({ pool, cost, restores = {}, removes, distance }: UseRule): Outline {
  const each = cost.max > cost.min;
  const outcomes = Object.entries(restores).map(([key, gain]): OutcomeSource => ({
    kind: "pool",
    pool: key,
    amount: `${gain}`,
    each,
  }));
  if (removes) outcomes.push({ kind: "endCondition", conditions: [removes] });
  if (distance) outcomes.push({ kind: "move", distance: `${distance}`, each });
  return { prices: [{ pool, amount: cost.min, upTo: cost.max }], outcomes };
}

function powerStrike({ combat }: Ruleset): HeldAbility[] {
  if (!combat?.powerStrike) return [];
  const { pool, cost, dice } = combat.powerStrike;
  return [
    held("powerStrike", "powerStrike", {
      when: "onHit",
      tags: { all: ["strike", "melee"] },
      prices: [{ pool, amount: cost }],
      outcomes: [{ kind: "extraDamage", amount: dice }],
    }),
  ];
}

function conditionAbilities({ conditions }: Ruleset): HeldAbility[] {
  return Object.entries(conditions).flatMap(([key, { abilities = [] }]) =>
    abilities.map(newAbility).map((ability) => ({
      key: `${key}.${ability.id}`,
      term: `condition.${key}`,
      ability: inForce({ ...ability, tags: { ...ability.tags, all: [...ability.tags.all, `self.${key}`] } }),
    })),
  );
}

function turnDamages({ conditions, combat }: Ruleset): HeldAbility[] {
  if (!combat?.automation.burning) return [];
  return Object.entries(conditions).flatMap(([key, { turnDamage, turnDamageType }]) =>
    turnDamage
      ? held(key, `condition.${key}`, {
          when: "turnStart",
          tags: { all: [`self.${key}`] },
          outcomes: [{ kind: "damage", amount: turnDamage, type: turnDamageType, ignoreArmor: true }],
        })
      : [],
  );
}

/** What the game lets every creature pay for outside a test. */
export function gameUses(ruleset: Ruleset): HeldAbility[] {
  return gameAbilities(ruleset).filter(({ key }) => Object.hasOwn(ruleset.uses, key));
}

/** Whether it is a button that comes with the game: an action that everyone has, or one of a condition. */
export function isCommonAction(ruleset: Ruleset, { key, item, ability }: HeldAbility): boolean {
  return !item && isUsable(ability) && !Object.hasOwn(ruleset.uses, key);
}
