import { downBy } from "../../combat/damage.ts";
import { own } from "../../records.ts";
import type { Modifier } from "../../tests/test.ts";
import type { CardHandler } from "../handler.ts";
import { NO_TEST, type PlainCard } from "../state.ts";
import { testName } from "../world.ts";

export const contestHandler: CardHandler<PlainCard<"contest">> = {
  choices(world, { system: { sides, rows } }, index, participant) {
    const { profile, creature, ruleset } = participant;
    const starter = sides[rows.find(({ against }) => against === index)?.by ?? 0];
    const again = sides[index]?.preset.skill ?? sides[index]?.preset.attribute;
    const started = starter?.choice ?? NO_TEST;
    const suggested = again ? [again] : (own(ruleset.skills, started)?.opposedBy ?? [started]);
    // If there is no skill to suggest, the attributes are offered.
    const isSkill = suggested.some((key) => own(profile.skills, key));
    const keys = [...Object.keys(profile.skills), ...(isSkill ? [] : Object.keys(creature.attributes))];
    const context = { other: starter?.actor };
    const choices = [...new Set([...suggested, ...keys])]
      .filter((key) => keys.includes(key))
      .map((key) => ({
        key,
        skill: key,
        label: testName(world, participant, key),
        suggested: suggested.includes(key),
        context,
      }));
    const down = downBy(creature);
    if (!down || !choices[0]) return choices;
    const fails: Modifier = { id: `condition.${down}`, value: "fail" };
    return [{ ...choices[0], label: world.t("Contest.cannotAct"), suggested: true, fails }];
  },
};
