import type { ContestState } from "../../../data/card/contest-card-data.ts";
import { t } from "../../../i18n.ts";
import { downBy } from "../../../rules/combat/damage.ts";
import { own } from "../../../rules/records.ts";
import type { Modifier } from "../../../rules/tests/test.ts";
import type { CardHandler } from "../../cards/handler.ts";

export const contestHandler: CardHandler<ContestState> = {
  choices({ sides, rows }, index, { system }) {
    const again = sides[index]?.preset.skill ?? sides[index]?.preset.attribute;
    const started = sides[rows.find(({ against }) => against === index)?.by ?? 0]?.choice ?? "";
    const suggested = again ? [again] : (own(system.creature.ruleset.skills, started)?.opposedBy ?? [started]);
    // If there is no skill to suggest, the attributes are offered.
    const isSkill = suggested.some((key) => own(system.skills, key));
    const keys = [...Object.keys(system.skills), ...(isSkill ? [] : Object.keys(system.attributes))];
    const context = { other: sides[rows.find(({ against }) => against === index)?.by ?? 0]?.actor };
    const choices = [...new Set([...suggested, ...keys])]
      .filter((key) => keys.includes(key))
      .map((key) => ({ key, skill: key, label: system.skillLabel(key), suggested: suggested.includes(key), context }));
    const down = downBy(system.creature);
    if (!down || !choices[0]) return choices;
    const fails: Modifier = { id: `condition.${down}`, value: "fail" };
    return [{ ...choices[0], label: t("Contest.cannotAct"), suggested: true, fails }];
  },
};
