import { Creature } from "../../../src/rules/creature/creature.ts";
import { prepareSkills } from "../../../src/rules/creature/skills.ts";
import { setUpTest } from "../../../src/rules/tests/test-setup.ts";

export function creatureOf(ruleset, state = {}) {
  const defaults = { scores: {}, pools: {}, adjust: {}, overrides: {}, statuses: [], bulk: 0, armorKind: null };
  return new Creature(ruleset, { ...defaults, ...state });
}

/** The test that a creature in this state makes. `values` become its modifiers. */
export function setupOf(ruleset, state, attribute, { values = [], ...choices } = {}) {
  const tester = {
    creature: creatureOf(ruleset, state),
    skills: prepareSkills(ruleset, state.skills ?? {}),
    effectModifiers: [],
    fortune: state.fortune,
  };
  return setUpTest(tester, attribute, {
    ...choices,
    modifiers: values.map((value, index) => ({ id: `given.${index}`, value })),
  });
}

export const upTo = (last, first = 1) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
