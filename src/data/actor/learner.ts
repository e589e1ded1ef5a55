import type { AdvancementRule } from "../../rules/advancement/advancement-rule.ts";
import type { Learner, Perk } from "../../rules/advancement/advancement.ts";
import { countLanguages, type Novice } from "../../rules/advancement/creation.ts";
import { prepareSkills } from "../../rules/creature/skills.ts";
import { mapValues } from "../../rules/records.ts";
import { spelling } from "../../rules/text/fold.ts";
import { identifierOf, namedOf } from "../item/identity.ts";
import type { ItemOf, PlayableActor } from "../types.ts";

/** What the rules of advancement need to know of a character. */
export function learnerOf({ system, items }: PlayableActor, rule: AdvancementRule): Learner {
  const { ruleset } = system.creature;
  return {
    ruleset,
    rule,
    scores: system.lastingScores(ruleset),
    ranks: mapValues(prepareSkills(ruleset, system._source.skills), ({ rank }) => rank),
    perks: items.contents.filter((item) => item.isType("perk")).map(perkOf),
    ledger: system.ledger,
    level: system.creature.level,
    rested: system.rested,
  };
}

export function perkOf(item: ItemOf<"perk">): Perk {
  const { rank, requires, repeats } = item.system;
  const key = spelling(identifierOf(item)) || item.name;
  return { id: item.id ?? "", key, ...namedOf(item), rank, repeats, requires };
}

/** What the rules of creation need to know of a new character. */
export function noviceOf({ system }: PlayableActor): Novice {
  const { creature, rolled, origin } = system;
  const { languages } = creature.ruleset.creation;
  return {
    ruleset: creature.ruleset,
    scores: Object.values(system.asPayer(creature).storedScores),
    rolled,
    trained: Object.values(creature.state.trained ?? {}).filter(Boolean).length,
    ...(languages && { languages: { spent: countLanguages(origin.languages), allowed: creature.evaluate(languages) } }),
  };
}
