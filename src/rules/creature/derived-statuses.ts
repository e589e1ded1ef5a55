import type { Creature } from "./creature.ts";
import type { Influence, Ruleset } from "../games/ruleset.ts";

/** The sources that can follow from state in a game: `condition.bloodied`, `fatigue.2`, `load.1`. */
export function derivableSources({ conditions, fatigue, load, armor }: Ruleset): string[] {
  const tiring = fatigue?.levels ?? [];
  const influences: Influence[] = [...Object.values(conditions), ...tiring, ...load.levels, ...Object.values(armor)];
  const implied = new Set(influences.flatMap(({ implies = [] }) => implies));
  return [
    ...Object.keys(conditions)
      .filter((key) => implied.has(key) || conditions[key]?.healthShare !== undefined)
      .map((key) => `condition.${key}`),
    ...tiring.map((_, index) => `fatigue.${index + 1}`),
    ...load.levels.map((_, index) => `load.${index + 1}`),
  ];
}

/** The derived sources that need an icon. A condition that is also switched on has one already. */
export function derivedSources({ derivedConditions, state, fatigue, loadLevel }: Creature): string[] {
  const statuses = new Set(state.statuses);
  return [
    ...[...derivedConditions].filter((key) => !statuses.has(key)).map((key) => `condition.${key}`),
    ...(fatigue > 0 ? [`fatigue.${fatigue}`] : []),
    ...(loadLevel > 0 ? [`load.${loadLevel}`] : []),
  ];
}
