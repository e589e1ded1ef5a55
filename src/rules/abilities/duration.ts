import type { Ruleset } from "../games/ruleset.ts";
import { DAY, HOUR, MINUTE } from "../time.ts";
import { isOfGiver } from "./ending.ts";
import { flag, option, text } from "./fields.ts";
import type { Context, Phrasing } from "./outcome.ts";

/** The fields of an outcome that lasts. With no duration, it stays until it is removed. */
export const LASTING = {
  duration: text("formula"),
  unit: option("rounds", "minutes", "hours", "days"),
  concentration: flag(),
};

interface LastingFields {
  readonly duration: string;
  readonly unit: "rounds" | "minutes" | "hours" | "days";
  readonly concentration: boolean;
}

export interface Duration {
  readonly rounds?: number;
  readonly seconds?: number;
  /** The giver's condition without which it ends. */
  readonly whileGiverIs?: string;
  /** Its ability has endings, and with `giver` one of them is up to the giver. */
  readonly endings?: "bearer" | "giver";
}

const SECONDS = { minutes: MINUTE, hours: HOUR, days: DAY };

export function durationOf(
  { duration, unit, concentration }: LastingFields,
  { ruleset, number, endings }: Context,
): Duration {
  const condition = concentration && ruleset.combat?.concentration?.condition;
  const count = duration ? Math.max(number(duration), 1) : 0;
  return {
    ...(count > 0 && (unit === "rounds" ? { rounds: count } : { seconds: count * SECONDS[unit] })),
    ...(condition && { whileGiverIs: condition }),
    ...(endings.length > 0 && { endings: endings.some(isOfGiver) ? "giver" : "bearer" }),
  };
}

export function hiddenOfLasting({ duration }: LastingFields, { combat }: Ruleset): (string | false)[] {
  return [!duration && "unit", !combat?.concentration && "concentration"];
}

export function lastingPhrase(
  phrase: string,
  { duration, unit, concentration }: LastingFields,
  words: Phrasing,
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
