import { t } from "../../i18n.ts";
import type { Part, SummaryLine } from "../../rules/cards/state.ts";
import { PHYSICAL, type HitStep } from "../../rules/combat/hit.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { signed } from "../../rules/text/numerals.ts";
import { damageTypeName } from "../abilities/words.ts";
import { storedKeyName } from "../words.ts";
import type { Tag } from "./card-view.ts";

type Game = Pick<Ruleset, "id">;

/** What adds up to the damage dealt, or to the healing. */
export function partTags(parts: readonly Part[]): Tag[] {
  return parts.map(({ label, amount, type, faces = [] }, place) => {
    const showsFaces = faces.length > 1 || (faces.length === 1 && faces[0] !== amount);
    const words = [label, type !== PHYSICAL && damageTypeName(type), showsFaces && `(${faces.join(", ")})`];
    return { label: words.filter(Boolean).join(" "), text: place === 0 ? `${amount}` : signed(amount) };
  });
}

/** The way from the damage dealt to the damage taken. */
export function stepTags(steps: readonly HitStep[]): Tag[] {
  return steps.map(({ step, change, labels }) => {
    const name = t(`Blow.step.${step}`);
    const from = labels.join(", ");
    return { label: !from ? name : step === "flat" ? from : `${name} (${from})`, text: signed(change) };
  });
}

/** A few words for each thing besides damage and healing that Apply will do. */
export function lineTexts(game: Game, line: SummaryLine): string[] {
  const { name, healing, pools = {}, conditions = [], values = {}, ends = [], lasts = {} } = line;
  if (healing) return [];
  const named = (key: string): string => storedKeyName(game, `condition.${key}`);
  const texts = [
    ...Object.entries(pools).map(([key, amount]) => `${storedKeyName(game, `pool.${key}`)} ${signed(amount)}`),
    ...conditions.map((key) => withDuration(named(key), lasts)),
    ...Object.entries(values).map(([key, step]) => withDuration(`${named(key)} ${signed(step)}`, lasts)),
    ...(line.push ? [t(`Blow.${line.push > 0 ? "pushed" : "pulled"}`, { metres: Math.abs(line.push) })] : []),
    ...(ends.length > 0 ? [t("Blow.ends", { conditions: ends.map(named).join(", ") })] : []),
  ];

  return texts.length > 0 ? texts : [withDuration(name, lasts)];
}

function withDuration(phrase: string, { rounds, seconds = 0 }: { rounds?: number; seconds?: number }): string {
  const [unit, count] = rounds
    ? ["rounds", rounds]
    : seconds % 3600
      ? ["minutes", seconds / 60]
      : ["hours", seconds / 3600];
  return count ? t(`Ability.lasts.${unit}.${count === 1 ? "one" : "other"}`, { phrase, count }) : phrase;
}
