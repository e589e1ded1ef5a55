import type { Holder } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { loadLevel } from "../../../rules/inventory/load.ts";
import { explainNumber } from "../../explain.ts";
import { sourceLabel } from "../../words.ts";
import { influenceText } from "../actor/influence-text.ts";

export interface LoadView extends Record<"title" | "was" | "explain", string> {
  bulk: number;
  level: number;
  label?: string;
  bar?: Record<"capacity" | "kept" | "reach", number> & {
    marks: { percent: number; value: number; explain: string }[];
  };
}

/** The model of `templates/inventory/load.hbs`: a bar that runs a little past the last level, where there is a capacity. */
export function loadView(actor: Holder, bulk = actor.system.load.bulk): LoadView {
  const now = actor.system.load.bulk;
  const plain = { bulk, was: `${bulk === now ? "" : now}`, level: 0, explain: t("Explain.load", { bulk }) };
  if (!actor.isPlayable()) return { ...plain, explain: "", title: t("Inventory.bulk") };
  const { ruleset, stats } = actor.system.creature;
  const { levels } = ruleset.load;
  const { capacity } = stats;
  const title = t("Inventory.load");
  if (capacity === undefined) return { ...plain, title };

  const span = (levels.at(-1)?.above ?? 1) * 1.25;
  const percent = (amount: number): number => (amount === 0 ? 0 : 100 * Math.min(amount / (capacity * span), 1));
  const level = loadLevel(ruleset.load, bulk, capacity);
  const calm = levels.length > 0 ? t("Inventory.unencumbered") : "";
  return {
    ...plain,
    title,
    level,
    label: level > 0 ? sourceLabel(ruleset, `load.${level}`) : calm,
    explain: `${plain.explain}\n${explainNumber(actor, "stat", "capacity")}`,
    bar: {
      capacity,
      kept: percent(Math.min(now, bulk)),
      reach: percent(Math.max(now, bulk)),
      marks: levels.map((influence, index) => {
        const value = influence.above * capacity;
        const effects = influenceText(ruleset, { id: `load.${index + 1}`, influence });
        return {
          percent: (100 * influence.above) / span,
          value,
          explain: `${t("Explain.above", { value })}\n${effects}`,
        };
      }),
    },
  };
}
