import type { ContestState } from "../../../data/card/contest-card-data.ts";
import { own } from "../../../rules/records.ts";
import type { CardHandler } from "../../cards/handler.ts";

export const contestHandler: CardHandler<ContestState> = {
  choices({ sides, rows }, index, { system }) {
    const again = sides[index]?.preset.skill ?? sides[index]?.preset.attribute;
    const started = sides[rows.find(({ against }) => against === index)?.by ?? 0]?.choice ?? "";
    const suggested = again ? [again] : (own(system.creature.ruleset.skills, started)?.opposedBy ?? [started]);
    // Attributes answer where there is no skill to suggest.
    const isSkill = suggested.some((key) => own(system.skills, key));
    const keys = [...Object.keys(system.skills), ...(isSkill ? [] : Object.keys(system.attributes))];
    return [...new Set([...suggested, ...keys])]
      .filter((key) => keys.includes(key))
      .map((key) => ({ key, skill: key, label: system.skillLabel(key), suggested: suggested.includes(key) }));
  },
};
