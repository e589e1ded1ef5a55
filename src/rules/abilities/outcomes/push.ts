import { eventRule, WHENS } from "../events.ts";
import { flag, option, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

export function isTeleport(outcome: { readonly kind: string; readonly way?: string }): boolean {
  return outcome.kind === "push" && outcome.way === "teleport";
}

/**
 * Moves a token away from the ability's user or from where its area starts, or toward there, until a wall. A teleport
 * passes walls: it ends where the area is aimed, or else next to the other side.
 */
export const push = defineOutcome("push", {
  at: WHENS.filter((when) => eventRule(when).other !== null),
  fields: {
    to: recipient(),
    way: option("away", "toward", "teleport", "swap"),
    distance: text("formula", "2"),
    each: flag(),
  },
  /** Nobody can be pushed away from themselves, or change places with themselves. */
  fits: ({ to, way }) => to === "target" || way === "teleport",
  hides: ({ to, way }) => [
    way !== "teleport" && to === "target" && "to",
    ...(way === "teleport" || way === "swap" ? ["distance", "each"] : []),
  ],
  resolve: ({ to, way, distance, each }, { amount }) => ({
    to,
    way,
    metres: way === "away" || way === "toward" ? Math.max(amount(distance, each).bonus, 0) : 0,
  }),
  contribute: ({ way, metres }) =>
    way === "away" || way === "toward" ? { push: way === "away" ? metres : 0 - metres } : { jump: way },
  harms: () => true,
  phrase({ way, distance }, { t, who, reaches, other, area }) {
    if (way !== "teleport") return t(`Ability.does.push.${way}`, { distance, who });
    return t(`Ability.does.teleport.${reaches}.${area ? "there" : "beside"}`, { who, other });
  },
});
