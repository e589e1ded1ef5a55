import { secondsOf } from "../../../compat/effect-duration.ts";
import { lightOf } from "../../../data/effect-flags.ts";
import { secondsLeft } from "../../../data/effect-lifetime.ts";
import { isBurntOut } from "../../../data/item/supplies.ts";
import { flameOf, isCovered } from "../../../data/light.ts";
import { t } from "../../../i18n.ts";
import { timeLeftText } from "../../time-text.ts";

/** What the row of an item that has been lit says, and the label of its button. */
export function lightView(item: Item.Implementation): { summary?: string; usable?: true; verb?: string } {
  const flame = flameOf(item);
  if (isBurntOut(item) && item.actor?.isPlayable())
    return { summary: t("Light.burntOut"), usable: true, verb: t("Light.discard") };
  if (!flame) return item.effects.some((effect) => lightOf(effect) !== null) ? { summary: t("Light.burntOut") } : {};
  const seconds = flame.disabled ? secondsOf(flame) : secondsLeft(flame);
  const state = flame.disabled ? "out" : isCovered(item) ? "covered" : "lit";
  return {
    summary: [t(`Light.${state}`), ...(seconds === null ? [] : [timeLeftText(seconds)])].join(", "),
    ...(item.actor?.isPlayable() && { usable: true, verb: t(flame.disabled ? "Light.relight" : "Light.putOut") }),
  };
}
