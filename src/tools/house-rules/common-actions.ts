import type { AbilityList } from "../../apps/abilities/editor.ts";
import { abilityTitle } from "../../apps/abilities/words.ts";
import { t, term } from "../../i18n.ts";
import { readAbility, type Ability } from "../../rules/abilities/ability.ts";
import { needsNoItem } from "../../rules/house-rules/check.ts";
import { isSame } from "../../rules/records.ts";
import { rulesetOf } from "../../settings.ts";
import { rewriteNow, shippedGame, withChanges } from "./edit.ts";

/** The actions that everyone in a game has, for the ability editor. */
export function commonActionList(gameId: string): AbilityList {
  const shipped = shippedGame(gameId);
  const ruleset = rulesetOf(gameId) ?? shipped;
  const originalOf = ({ id }: Ability): object | undefined => shipped.commonActions?.find((each) => each.id === id);
  const isAsShipped = (ability: Ability): boolean => isSame(readAbility(originalOf(ability)), ability);
  /** An action has no item to be named after. One that is as it ships is stored so, and is then no house rule. */
  const toStore = (source: object): object => {
    const ability = readAbility(source);
    if (!ability) return source;
    const original = originalOf(ability);
    if (original) return isAsShipped(ability) ? original : ability;
    return { ...ability, name: ability.name.trim() || abilityTitle({ ...ability, name: "" }) };
  };
  return {
    name: t("Common.name"),
    type: "action",
    allows: needsNoItem,
    ruleset,
    stored: ruleset.commonActions ?? [],
    editable: true,
    headingOf: (ability) => ({
      title: ability.name || term(ruleset, `action.${ability.id}`),
      standing: isAsShipped(ability) ? "default" : "house",
    }),
    save: (abilities) =>
      rewriteNow({ [gameId]: (rules) => withChanges(rules, { commonActions: abilities.map(toStore) }) }),
  };
}
