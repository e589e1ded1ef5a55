import type { Ruleset } from "../games/ruleset.ts";
import type { Amount } from "../text/amount.ts";
import { termsOfDice } from "../text/dice.ts";
import { DAY, HOUR, MINUTE } from "../time.ts";
import { isOfGiver } from "./ending.ts";
import { flag, option, text } from "./fields.ts";
import type { Context, Phrasing } from "./outcome.ts";

/** The fields of an outcome that lasts. With no duration, it stays until it is removed. */
export const LASTING = {
  duration: text("amount"),
  unit: option("rounds", "roundsToEnd", "minutes", "hours", "days"),
  concentration: flag(),
};

type Unit = "rounds" | "roundsToEnd" | "minutes" | "hours" | "days";

interface LastingFields {
  readonly duration: string;
  readonly unit: Unit;
  readonly concentration: boolean;
}

export interface Duration {
  readonly rounds?: number;
  readonly seconds?: number;
  /** Its rounds run out as the turn in which it began ends, and not as that starts. */
  readonly toTurnEnd?: boolean;
  /** The dice of its length, in `unit`. Until they are thrown, it is as long as they could make it. */
  readonly rolled?: Amount & { readonly unit: Unit };
  /** The giver's condition without which it ends. */
  readonly whileGiverIs?: string;
  /** Its ability has endings, and with `giver` one of them is up to the giver. */
  readonly endings?: "bearer" | "giver";
}

const SECONDS = { minutes: MINUTE, hours: HOUR, days: DAY };

export function durationOf(
  { duration, unit, concentration }: LastingFields,
  { ruleset, amount, endings }: Context,
): Duration {
  const condition = concentration && ruleset.combat?.concentration?.condition;
  const { dice, bonus } = amount(duration || "0");
  const most = termsOfDice(dice).reduce((sum, { count, sides }) => sum + Math.abs(count) * sides, bonus);
  return {
    ...(duration && lengthIn(unit, most)),
    ...(dice && { rolled: { dice, bonus, unit } }),
    ...(condition && { whileGiverIs: condition }),
    ...(endings.length > 0 && { endings: endings.some(isOfGiver) ? "giver" : "bearer" }),
  };
}

function lengthIn(unit: Unit, wanted: number): Pick<Duration, "rounds" | "seconds" | "toTurnEnd"> {
  const count = Math.max(wanted, 1);
  if (unit === "roundsToEnd") return { rounds: count, toTurnEnd: true };
  return unit === "rounds" ? { rounds: count } : { seconds: count * SECONDS[unit] };
}

/** The dice that say how long a result lasts, if there are any. */
export function rolledLength(result: object): Amount | undefined {
  return (result as { lasts?: Duration }).lasts?.rolled;
}

/** A duration once its dice have come to a sum. */
export function withLength({ rolled, ...rest }: Duration, sum: number): Duration {
  return rolled ? { ...rest, ...lengthIn(rolled.unit, sum + rolled.bonus) } : rest;
}

export function hiddenOfLasting({ duration }: LastingFields, { combat }: Ruleset): (string | false)[] {
  return [!duration && "unit", !combat?.concentration && "concentration"];
}

export function lastingPhrase(
  phrase: string,
  { duration, unit, concentration }: LastingFields,
  words: Pick<Phrasing, "t" | "term" | "ruleset">,
): string {
  const { t, term, ruleset } = words;
  const condition = concentration && ruleset.combat?.concentration?.condition;
  const timed = duration
    ? t(`Ability.lasts.${unit}.${duration === "1" ? "one" : "other"}`, { phrase, count: duration })
    : phrase;
  return condition ? t("Ability.lasts.while", { phrase: timed, condition: term(`condition.${condition}`) }) : timed;
}

/** Whether it lasts only while its giver keeps it up. */
export function isSustained({ whileGiverIs, endings }: Duration): boolean {
  return whileGiverIs !== undefined || endings === "giver";
}
