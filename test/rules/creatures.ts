import { Creature } from "../../src/rules/creature/creature.ts";
import { realmspire } from "../../src/rules/games/realmspire.ts";
import { prepareSkills } from "../../src/rules/creature/skills.ts";

/** A Realmspire creature with 10 in each score, but for what is given. */
export function creature(state = {}) {
  const defaults = { scores: {}, pools: {}, adjust: {}, overrides: {}, statuses: [], bulk: 0, armorKind: null };
  return new Creature(realmspire, { ...defaults, ...state });
}

export function tester(state = {}, skills = {}, effectModifiers = []) {
  return { creature: creature(state), skills: prepareSkills(realmspire, skills), effectModifiers };
}

export function payer(state = {}) {
  return { creature: creature(state), storedScores: { luck: state.scores?.luck ?? 10 } };
}

/** A test of Strength against this TN. `values` become its modifiers. */
export function testAt(score, dice, { values = [], ...rest } = {}) {
  const modifiers = values.map((value, index) => ({ id: `given.${index}`, label: `${value}`, value }));
  const setup = { ruleset: "realmspire", attribute: "strength", skill: null, rank: 0, training: 0, limitedBy: null };
  return { ...setup, score, dice, modifiers, required: 0, spends: [], ...rest };
}
