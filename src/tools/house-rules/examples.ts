import { attackerText, modifierText } from "../../apps/words.ts";
import { t, term } from "../../i18n.ts";
import { abilityWords } from "../../apps/abilities/words.ts";
import { newAbility, type AbilitySource } from "../../rules/abilities/ability.ts";
import { sentenceOf } from "../../rules/abilities/sentence.ts";
import { isRemoved } from "../../rules/house-rules/additions.ts";
import { partsOf } from "../../rules/creature/attribute-tree.ts";
import { Creature, type CreatureState } from "../../rules/creature/creature.ts";
import type { AttackerInfluence, KitEntry, NumberChange, Ruleset, TestInfluence } from "../../rules/games/ruleset.ts";
import { safeCreature } from "../../rules/house-rules/fallback.ts";
import { faultOf, type Fault } from "../../rules/creature/fault.ts";
import { lookupAt } from "../../rules/creature/scopes.ts";
import type { Scope } from "../../rules/house-rules/slots.ts";
import { spellingOf } from "../../rules/text/typed-formula.ts";
import type { Range } from "../../rules/limits.ts";
import type { ModifierValue } from "../../rules/tests/test.ts";
import { describeFormula, formula } from "../../rules/text/formula.ts";
import { signed } from "../../rules/text/numerals.ts";
import { causeOf } from "./causes.ts";
import { keysText, type Context } from "./cells.ts";
import { entryName } from "./labels.ts";
import type { Entry } from "./listing.ts";
import { formulaSpellings } from "./spellings.ts";

/** The creature that examples are worked out for, and the house formulas that fail for it. */
export interface Sample extends Context {
  readonly creature: Creature;
  readonly failures: readonly Fault[];
}

export function sampleFor(context: Context, state: CreatureState): Sample {
  const failures: Fault[] = [];
  return { ...context, failures, creature: safeCreature(context.ruleset, state, (fault) => failures.push(fault)) };
}

/** What a rule comes to in play. */
export function exampleOf({ slot, path, key }: Entry, value: unknown, sample: Sample): string {
  const { game, ruleset, creature } = sample;
  const failure = sample.failures.find((fault) => fault.path === path);
  if (failure) return t("HouseRules.example.fails", { cause: causeOf(game, failure) });
  const say = (blanks: Record<string, string | number>): string => t(`HouseRules.example.${key}`, blanks);
  const subject = path.split("/")[1] ?? "";
  const scored = (each: string): string => `${term(game, `attribute.${each}`)} ${creature.attributes[each]?.score}`;
  switch (slot.kind) {
    case "formula":
      return workedOut(value as string, slot.scope, sample);
    case "formulas":
      return (value as string[]).map((text) => workedOut(text, "creature", sample)).join("; ") || none();
    case "switch":
      return t(`HouseRules.example.${key}.${value ? "on" : "off"}`);
    case "number":
      if (key === "conditions_most")
        return value ? say({ value: value as number, name: term(game, `condition.${subject}`) }) : "";
      return say({ value: value as number, signed: signed(value as number), ...measures(value as number, creature) });
    case "numbers":
      return numbersText(key, value as number[]);
    case "range":
      return say({ ...(value as Range) });
    case "dice":
      return say(spread(value as string));
    case "modifier":
      return say({ value: modifierText(game, value as ModifierValue) });
    case "key":
      return path.startsWith("harm/saves/")
        ? ""
        : say({ value: entryName(game, value as string, ["attribute", "skill"]) });
    case "option":
      return t(`HouseRules.example.${key}.${value as string}`);
    case "added":
      return isRemoved(value) ? t("HouseRules.example.hidden") : "";
    case "abilities":
      // The page lists each action with its sentence.
      if (path === "commonActions") return "";
      return (value as AbilitySource[]).map((each) => sentenceOf(newAbility(each), abilityWords(ruleset))).join(" ");
    case "keys":
      return say({ value: keysText(value as string[], slot.of, sample) || none() });
    case "name":
      return sum(subject);
    case "group":
      return sum(value as string);
    case "skill": {
      const attributes = ruleset.skills[subject]?.attributes;
      return attributes?.map(scored).join(t("HouseRules.example.or")) ?? t("HouseRules.example.removed");
    }
    case "tests":
      return (value as TestInfluence[]).map((test) => testText(test, sample)).join("; ");
    case "attackers":
      return (value as AttackerInfluence[]).map((entry) => attackerText(game, entry)).join("; ");
    case "changes":
      return changesText(value as Record<string, NumberChange>, creature);
    case "damageTypes":
      return say({ value: (value as string[]).length });
    case "kit":
      return t("HouseRules.example.kit", {
        value: (value as KitEntry[]).reduce((count, { quantity = 1 }) => count + quantity, 0),
      });
  }

  function sum(attribute: string): string {
    const parts = partsOf(ruleset, attribute).map(scored);
    return parts.length > 0 ? `${scored(attribute)} = ${parts.join(" + ")}` : scored(attribute);
  }
}

function none(): string {
  return t("Common.none");
}

function workedOut(text: string, scope: Scope, { game, ruleset, creature }: Sample): string {
  if (scope === "creature") {
    const spellings = formulaSpellings(game, scope);
    const worked = describeFormula(text, creature.lookup, (name) => spellingOf(name, spellings));
    const result = `${creature.evaluate(text)}`;
    return worked === result ? t("HouseRules.example.always", { value: result }) : `${worked} = ${result}`;
  }
  const score = Object.values(creature.attributes).at(-1)?.score ?? 0;
  const first = Math.min(score, ruleset.scores.max - 2);
  const values = { score: [first, first + 1, first + 2], price: [first, first + 1, first + 2], spent: [0, 1000, 5000] };
  return (scope === "rank" || scope === "level" ? [1, 2, 3] : values[scope])
    .map((value) => {
      const result = Math.floor(formula(text).evaluate(lookupAt(ruleset, value)));
      return t(`HouseRules.example.at.${scope}`, { value, result });
    })
    .join(" · ");
}

function measures(value: number, { pools, stats }: Creature): Record<string, number> {
  const round = (number: number): number => Number(number.toFixed(2));
  const health = pools.health?.max ?? 0;
  return {
    health,
    share: Math.floor(health * value),
    load: round((stats.capacity ?? 0) * value),
    bulk: round(4 * value),
  };
}

function numbersText(key: string, numbers: readonly number[]): string {
  const entries = numbers.map((value, index) =>
    t(`HouseRules.example.${key}`, { value, signed: signed(value), index, place: index + 1 }),
  );
  return entries.join(" · ") || none();
}

/** The lowest and highest total of a sum of dice. */
function spread(dice: string): Record<string, number> {
  let [min, max] = [0, 0];
  for (const [, sign, count, faces = "1"] of dice.matchAll(/(- )?(\d+)(?:d(\d+))?/g)) {
    const [low, high] = [Number(count), Number(count) * Number(faces)];
    min += sign ? -high : low;
    max += sign ? -low : high;
  }
  return { min, max };
}

function testText({ value, on, optional }: TestInfluence, sample: Sample): string {
  const tests = on ? t("Effect.target.tests", { name: keysText(on, "tests", sample) }) : t("Effect.target.allTests");
  const text = `${tests}: ${modifierText(sample.game, value)}`;
  return optional ? t("HouseRules.example.optional", { text }) : text;
}

/** The same creature with only these changes on it, so the example comes from the code that plays them. */
function changesText(numbers: Record<string, NumberChange>, { ruleset, state }: Creature): string {
  const bare = { ...state, statuses: [], pools: {}, bulk: 0, armorKind: null };
  const trial: Ruleset = { ...ruleset, armor: { trial: { numbers } } };
  const lines: string[] = [];
  const fault = faultOf("", () => {
    for (const key of Object.keys(numbers)) {
      const [before, after] = [null, "trial"].map((armorKind) =>
        new Creature(trial, { ...bare, armorKind }).number(key),
      );
      lines.push(`${entryName(ruleset, key, ["pool", "stat"])} ${before} → ${after}`);
    }
  });
  return fault ? t("HouseRules.example.fails", { cause: causeOf(ruleset, fault) }) : lines.join("; ");
}
