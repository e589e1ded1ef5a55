import { knownItem } from "../../data/item/disguise.ts";
import { storedAbilities } from "../../data/item/item-abilities.ts";
import { numbersOfItem } from "../../data/item/item-numbers.ts";
import { t } from "../../i18n.ts";
import type { Ability } from "../../rules/abilities/ability.ts";
import { withItemNumbers } from "../../rules/abilities/own-numbers.ts";
import { describeProblem, problemsOf, type Problem } from "../../rules/abilities/problems.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { abilityWords } from "./words.ts";

export function problemsFor(ability: Ability, ruleset: Ruleset, actor?: Actor.Implementation | null): Problem[] {
  const system = actor?.isPlayable() ? actor.system : undefined;
  return problemsOf(ability, { ruleset, skills: system?.skills, creature: system?.creature });
}

export function problemLines(ability: Ability, ruleset: Ruleset, actor?: Actor.Implementation | null): string[] {
  const lines = problemsFor(ability, ruleset, actor).map((problem) => {
    const name = problem.path.split(".").at(-1) ?? "";
    const outcome = ability.outcomes[Number(name)];
    const label = outcome ? t(`Ability.kind.${outcome.kind}`) : t(`Ability.field.${name}`);
    return `${label}: ${describeProblem(problem, abilityWords(ruleset, actor))}`;
  });
  return [...new Set(lines)];
}

/** What keeps an item's abilities from doing what they say. Blank if nothing does. */
export function problemText(item: Item.Implementation, ruleset: Ruleset): string {
  return storedAbilities(knownItem(item))
    .flatMap((ability) =>
      ability ? problemLines(withItemNumbers(ability, numbersOfItem(item)), ruleset, item.actor) : [],
    )
    .join(" ");
}
