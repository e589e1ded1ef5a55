import type { AdvancementRule } from "../../rules/advancement/advancement-rule.ts";
import type { Learner, Perk } from "../../rules/advancement/advancement.ts";
import { prepareSkills } from "../../rules/creature/skills.ts";
import { mapValues } from "../../rules/records.ts";
import type { ItemOf, PlayableActor } from "../types.ts";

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

/** Perks are known by name, since that is how a GM writes what one of their own requires. */
export function perkOf({ id, name, system: { rank, requires, repeats } }: ItemOf<"perk">): Perk {
  return {
    id: id ?? "",
    key: name.toLowerCase(),
    name,
    rank,
    repeats,
    requires: { ...requires, perk: requires.perk.toLowerCase() },
  };
}
