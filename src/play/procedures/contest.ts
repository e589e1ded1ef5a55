import type { ContestState } from "../../data/card/contest-card-data.ts";
import { own } from "../../rules/records.ts";
import type { Procedure } from "./procedure.ts";

export const contestProcedure: Procedure<ContestState> = {
  choices({ sides, rows }, index, { system }) {
    const again = sides[index]?.preset.skill;
    const started = sides[rows.find(({ against }) => against === index)?.by ?? 0]?.choice ?? "";
    const suggested = again ? [again] : (own(system.creature.ruleset.skills, started)?.opposedBy ?? [started]);
    return [...new Set([...suggested, ...Object.keys(system.skills)])]
      .filter((key) => own(system.skills, key))
      .map((key) => ({ key, skill: key, label: system.skillLabel(key), suggested: suggested.includes(key) }));
  },
};
