import { hasTerm, t, term } from "../../../i18n.ts";
import type { Guard } from "../../../rules/combat/hit.ts";
import type { Creature, Pool } from "../../../rules/creature/creature.ts";
import { own } from "../../../rules/records.ts";
import { FORTUNES, missingFortune } from "../../../rules/tests/fortune.ts";
import { signed } from "../../../rules/text/numerals.ts";
import { damageTypeName } from "../../abilities/words.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { effectLines, explainNumber } from "../../explain.ts";
import { modifierText, sourceLabel } from "../../words.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { influenceText } from "./influence-text.ts";

interface VitalsView {
  pools: { key: string; label: string; max: number; field: Field; segments: number[]; fatigue: FatigueStep[] | null }[];
  stats: { label: string; value: string | number | undefined; explain: string }[];
  guards: GuardView[];
  unrolled: boolean;
}

type GuardView = Record<"kind" | "text" | "explain", string>;

type FatigueStep = { text: string | number; reached: boolean; explain: string };

/** A pool up to this size is drawn in steps. */
const MOST_STEPS = 12;

export function vitalsView({ actor, editable }: SheetContext): VitalsView {
  const { creature, armor } = actor.system;
  const { ruleset } = creature;
  const pools = Object.entries(creature.pools).map(([key, pool]) => {
    const label = term(ruleset, `pool.${key}`);
    return {
      key,
      label,
      max: pool.max,
      field: numberField(`system.pools.${key}.value`, label, pool.value, pool),
      explain: pool.counter ? "" : explainNumber(actor, "pool", key),
      counter: pool.counter,
      segments: segments(pool),
      fatigue: key === ruleset.fatigue?.pool ? fatigueSteps(creature) : null,
    };
  });
  const fortune = actor.system.fortuneIn(creature);
  const stats = Object.entries(ruleset.stats).map(([key, { unit }]) => {
    const kind = FORTUNES.find((each) => key === `${each}Numbers`);
    const faces = kind && fortune?.[kind];
    return {
      label: term(ruleset, `short.${key}`),
      value: faces ? faces.join(", ") || "–" : creature.stats[key],
      unit,
      explain: faces && actor.type === "npc" ? t("Traits.npcFortune") : explainNumber(actor, "stat", key),
    };
  });
  const { armor: rating, guards } = actor.system.protection;
  const armorRating = {
    label: t("Sheet.armor"),
    value: rating,
    explain: [
      armor ? t("Explain.armor", { name: armor.parent.name, rating: armor.protection.rating }) : t("Explain.noArmor"),
      ...effectLines(actor, "system.adjust.armor"),
    ].join("\n"),
  };
  const hasArmor = armor !== null || rating > 0 || Object.keys(ruleset.armor).length > 0;
  const immunities = [...new Set(actor.system.creature.state.immunities)]
    .filter((key) => own(ruleset.conditions, key))
    .map((key) => ({ kind: t("Sheet.guard.immune"), text: term(ruleset, `condition.${key}`), explain: "" }));
  const unrolled =
    editable && actor.type === "character" && missingFortune(creature, actor.system.fortune) !== undefined;
  return {
    pools,
    stats: hasArmor ? [...stats, armorRating] : stats,
    guards: [...guards.filter(({ value }) => value !== 0).map(guardView), ...immunities],
    unrolled,
  };
}

/** How full each segment of the pool's bar is, in percent. */
function segments({ value, max }: Pool): number[] {
  if (max > MOST_STEPS) return [Math.round((100 * Math.max(value, 0)) / max)];
  return Array.from({ length: Math.max(max, 1) }, (_, index) => (index < value ? 100 : 0));
}

function fatigueSteps({ ruleset, fatigue }: Creature): FatigueStep[] {
  return (ruleset.fatigue?.levels ?? []).map((influence, index) => {
    const id = `fatigue.${index + 1}`;
    const penalty = influence.tests?.[0]?.value;
    const short = `short.${influence.implies?.[0]}`;
    const figure = penalty === undefined ? index + 1 : modifierText(ruleset, penalty);
    return {
      text: hasTerm(ruleset, short) ? term(ruleset, short) : figure,
      reached: index < fatigue,
      explain: `${sourceLabel(ruleset, id)}\n${influenceText(ruleset, { id, influence })}`,
    };
  });
}

function guardView({ of, value, label }: Guard): GuardView {
  const isWeakness = value === "double" || (typeof value === "number" && value > 0);
  const amount = typeof value === "number" ? signed(value) : { half: "½", double: "×2", immune: "" }[value];
  return {
    kind: t(`Sheet.guard.${value === "immune" ? value : isWeakness ? "weak" : "resists"}`),
    text: `${of === "all" ? t("Sheet.allDamage") : damageTypeName(of)} ${amount}`.trim(),
    explain: t("Effect.from", { source: label }),
  };
}
