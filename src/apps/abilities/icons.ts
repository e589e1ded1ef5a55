import type { KindName } from "../../rules/abilities/outcomes/index.ts";

const ICONS: Partial<Record<KindName, string>> = {
  modifier: "plus-minus",
  reroll: "dice",
  successes: "check-double",
  adjustTest: "shuffle",
  adjustHit: "crosshairs",
  item: "gift",
  pardon: "clover",
  extraDamage: "fire",
  unarmedDice: "hand-fist",
  lessDamage: "shield-halved",
  damage: "burst",
  heal: "heart",
  pool: "droplet",
  condition: "skull",
  endCondition: "hand-sparkles",
  summon: "paw",
  effect: "wand-magic-sparkles",
  light: "lightbulb",
  discount: "tag",
  move: "person-running",
  push: "wind",
  reminder: "note-sticky",
  mark: "crosshairs",
  intercept: "user-shield",
};

/** The name of a Font Awesome icon, after the first thing that an ability does. */
export function iconOf({ outcomes: [first] }: { outcomes: readonly { kind: KindName }[] }): string {
  return (first && ICONS[first.kind]) ?? "feather";
}
