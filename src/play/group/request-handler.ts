import { own } from "../../rules/records.ts";
import type { CardHandler } from "../cards/handler.ts";

export const ROLL = "roll";

export const requestHandler: CardHandler = {
  choices({ sides, title }, index, { system }) {
    const { skill = null, attribute, limitedBy } = sides[index]?.preset ?? {};
    // A custom skill may have been deleted since.
    if ([skill, limitedBy].some((key) => key && !own(system.skills, key) && !own(system.attributes, key))) return [];
    return [{ key: ROLL, label: title, skill, attribute, suggested: true }];
  },
};
