import { inForce, newAbility } from "../../../src/rules/abilities/ability.ts";
import { gameAbilities } from "../../../src/rules/abilities/game-abilities.ts";
import { offersIn } from "../../../src/rules/abilities/offers.ts";
import { prepareSkills } from "../../../src/rules/creature/skills.ts";
import { realmspire } from "../../../src/rules/games/realmspire.ts";
import { EXAMPLES } from "../../support/example-abilities.ts";
import { creatureOf } from "../games/creatures.ts";

/** A creature with examples by name, or abilities written out, whose item ids are `x0`, `x1` and so on. */
export function userOf(items = [], { ruleset = realmspire, usesSpent = 0, ...state } = {}) {
  const creature = creatureOf(ruleset, { skills: prepareSkills(ruleset, {}), ...state });
  const held = items.flatMap((given, index) => {
    const id = typeof given === "string" ? given : `x${index}`;
    const { name, type, system } = EXAMPLES[id] ?? { name: id, system: { abilities: [{ id: "a0", ...given }] } };
    return system.abilities.map((source) => ({
      key: `${id}.${source.id}`,
      ability: inForce(newAbility(source)),
      item: { id, name, isSpell: type === "spell", givesEffects: false, usesSpent },
    }));
  });
  const storedScores = { luck: state.scores?.luck ?? ruleset.scores.initial };
  return { creature, storedScores, abilities: [...gameAbilities(ruleset), ...held] };
}

export const idsIn = (user, situation) => offersIn(user, situation).map(({ id }) => id);
export const dice = (text, bonus = 0) => ({ dice: text, bonus });
