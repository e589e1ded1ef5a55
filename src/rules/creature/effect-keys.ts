/** An effect on tests, followed by `all`, a skill or an attribute. */
export const TEST_KEY_PREFIX = "realmspire.test.";

/** An effect on damage taken, followed by `all`, `magic` or a type of damage. */
export const DAMAGE_TAKEN_PREFIX = "realmspire.damageTaken.";

/** An effect on the tests of those who attack its bearer. */
export const ATTACKERS_KEY = "realmspire.attackers";

/** Followed by a condition that the bearer cannot have. Its value is not read. */
export const IMMUNITY_PREFIX = "realmspire.immunity.";

/** Followed by one of `FORBIDDABLE`. */
export const FORBID_PREFIX = "realmspire.forbid.";

/** `giver` is attacking whoever gave the effect, and `others` attacking anyone else. */
export const FORBIDDABLE = [
  "action",
  "strike",
  "spell",
  "defence",
  "reaction",
  "move",
  "heal",
  "giver",
  "others",
] as const;
export type Forbiddable = (typeof FORBIDDABLE)[number];

/** The keys that speak of whoever gave their effect. */
export const GIVER_KEYS: readonly string[] = [`${FORBID_PREFIX}giver`, `${FORBID_PREFIX}others`];

/** The toggles that a condition which disables its bearer switches on. */
export const DISABLED_TOGGLES = ["action", "defence", "reaction"].map((deed) => FORBID_PREFIX + deed);

export function isForbiddable(name: string): name is Forbiddable {
  return FORBIDDABLE.some((each) => each === name);
}

/** Followed by an action that takes no Action Point, and that does not count against a round's limit. */
export const FREE_PREFIX = "realmspire.free.";

/** Each is followed by a stat, such as `speed`. They count once however many give them, and cancel each other. */
export const [HALF_PREFIX, DOUBLE_PREFIX] = ["realmspire.half.", "realmspire.double."];

/** Whether a key only switches a rule on, and so has no value for a user to fill in. */
export function isToggle(key: string): boolean {
  return [FORBID_PREFIX, FREE_PREFIX, HALF_PREFIX, DOUBLE_PREFIX].some((prefix) => key.startsWith(prefix));
}

export function takesNoValue(key: string): boolean {
  return key.startsWith(IMMUNITY_PREFIX) || isToggle(key);
}

/** The keys under `system.adjust` that are no pool or stat: Armor Rating, Block Rating, and the damage of Strikes. */
export const COMBAT_ADJUSTMENTS = ["armor", "block", "damage"] as const;

const EDGE_WORDS = ["boon", "bane", "aptitude"] as const;
export const GUARD_WORDS = ["half", "double", "immune"] as const;

type EdgeWord = (typeof EDGE_WORDS)[number];
type GuardWord = (typeof GUARD_WORDS)[number];

export function readEdge(text: string): EdgeWord | undefined {
  return EDGE_WORDS.find((word) => word === text.trim().toLowerCase());
}

export function readGuardWord(text: string): GuardWord | undefined {
  return GUARD_WORDS.find((word) => word === text.trim().toLowerCase());
}

/** The word that a value is, if the key takes words. Any other value is a formula. */
export function readEffectWord(key: string, text: string): EdgeWord | GuardWord | undefined {
  if (key.startsWith(TEST_KEY_PREFIX) || key === ATTACKERS_KEY) return readEdge(text);
  if (takesNoValue(key)) return "immune";
  return key.startsWith(DAMAGE_TAKEN_PREFIX) ? readGuardWord(text) : undefined;
}

/** The keys under `system.adjust` that shift the level of load or of Fatigue whose penalties a creature bears. */
export const LEVEL_ADJUSTMENTS = ["loadLevel", "fatigueLevel"] as const;

/** The key under `system.adjust` for how many more Strikes a round allows. */
export const STRIKE_LIMIT = "strikeLimit";

/** All keys under `system.adjust` that every game has. */
export const PLAIN_ADJUSTMENTS = [...COMBAT_ADJUSTMENTS, ...LEVEL_ADJUSTMENTS, STRIKE_LIMIT];

/** Whether an effect on this key helps its bearer with a number below 0. */
export function isBetterLower(key: string): boolean {
  const isLevel = LEVEL_ADJUSTMENTS.some((name) => key === `system.adjust.${name}`);
  return isLevel || key === ATTACKERS_KEY || key.startsWith(DAMAGE_TAKEN_PREFIX);
}
