import type { PlayableActor } from "../../documents/actor.ts";
import { t, term } from "../../i18n.ts";
import { setCarry } from "../../play/carry.ts";
import { LIMITS } from "../../rules/limits.ts";
import { CARRY_STATES, type Carry } from "../../rules/load.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { numberField } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import { explainNumber } from "../explain.ts";
import { itemSummary } from "../item/item-summary.ts";
import { sourceLabel } from "../words.ts";
import type { CreatureSheet, Looking } from "./creature-sheet.ts";
import { influenceText } from "./influence-text.ts";
import { bySort, itemAt } from "./item-clicks.ts";

export const INVENTORY_PART = part("actor/inventory", "base/control", "base/field");

const CARRY_ICONS: Record<Carry, string> = { equipped: "hand-fist", carried: "suitcase", left: "house" };

export function inventoryView({ actor, editable }: Looking, _sheet: CreatureSheet): object {
  const { creature, placements, _source: stored } = actor.system;
  const { ruleset } = creature;
  const items = actor.items.contents.toSorted(bySort);
  const groups = ["weapon", "armor", "gear", "container"].map((type) => ({
    type,
    label: t(`Inventory.group.${type}`),
    items: items.flatMap((item) => {
      const placement = placements.get(item.id ?? "");
      if (item.type !== type || !item.isPhysical() || !placement) return [];
      return {
        id: item.id,
        name: item.name,
        img: item.img,
        summary: itemSummary(item, ruleset),
        quantity: item.system.quantity,
        bulk: placement.bulk,
        carry: placement.carry,
        states: CARRY_STATES.map((carry) => ({
          carry,
          icon: CARRY_ICONS[carry],
          label: t(`Inventory.carry.${carry}`),
          active: carry === placement.carry,
        })),
      };
    }),
  }));
  return {
    editable,
    groups,
    load: loadView(actor),
    money: numberField("system.money", term(ruleset, "money"), stored.money, LIMITS.money),
  };
}

/** A bar that runs a little past the last level, with a mark where each level starts. */
function loadView(actor: PlayableActor): object {
  const { creature, load } = actor.system;
  const { ruleset } = creature;
  const capacity = creature.stats.capacity ?? 0;
  const span = (ruleset.load.levels.at(-1)?.above ?? 1) * 1.25;
  const share = load.bulk === 0 ? 0 : Math.min(load.bulk / (capacity * span), 1);
  return {
    ...load,
    capacity,
    label: load.level > 0 ? sourceLabel(ruleset, `load.${load.level}`) : t("Inventory.unencumbered"),
    explain: `${t("Explain.load", { bulk: load.bulk })}\n${explainNumber(actor, "stat", "capacity")}`,
    percent: 100 * share,
    marks: ruleset.load.levels.map((influence, index) => ({
      percent: (100 * influence.above) / span,
      value: influence.above * capacity,
      explain: `${t("Explain.above", { value: influence.above * capacity })}\n${influenceText(ruleset, { id: `load.${index + 1}`, influence })}`,
    })),
  };
}

export const INVENTORY_CLICKS: Record<string, Click<CreatureSheet>> = {
  async setCarry(sheet, control) {
    const item = itemAt(sheet, control);
    if (item?.isPhysical()) await setCarry(item, dataOf(control, "choice") as Carry);
  },
};
