/** A change to the target number, a second die, or an automatic failure. */
export type ModifierValue = number | "boon" | "bane" | "fail";

export interface Modifier {
  /** Unique in its test. Without a label, it is the game's term for the source, such as `condition.wounded`. */
  id: string;
  label?: string;
  value: ModifierValue;
}

/** What was paid for, with its effect written out, so that a later house rule cannot change an old result. */
export interface Spent {
  key: string;
  kind: "reroll" | "successes" | "modifier";
  pool: string;
  cost: number;
  burned: boolean;
  successes: number;
}

/** A test before its dice are thrown. Plain JSON, since it is stored in rolls and cards. */
export interface TestSetup {
  ruleset: string;
  attribute: string;
  skill: string | null;
  score: number;
  /** The rank used, after any limiting skill, and what it adds. */
  rank: number;
  training: number;
  limitedBy: string | null;
  modifiers: Modifier[];
  required: number;
  spends: Spent[];
}

export interface Test extends TestSetup {
  dice: number[];
}

export interface Outcome {
  targetNumber: number;
  /** The indexes of the dice that count; none for an automatic failure. */
  kept: number[];
  /** The dice met the target number, whatever Successes were required. */
  hit: boolean;
  passed: boolean;
  successes: number;
  critical: "success" | "failure" | null;
}

export interface Mechanic {
  readonly id: string;
  /** Those of a test's modifiers that make a difference. */
  readonly counted: (modifiers: readonly Modifier[]) => Modifier[];
  readonly targetNumber: (test: TestSetup) => number;
  readonly dice: (test: TestSetup) => { count: number; faces: number };
  readonly outcome: (test: Test) => Outcome;
  /** Two sides of a contest: `lead` is above 0 where the first did better. Null if neither has anything to show. */
  readonly compare: (first: Outcome, second: Outcome) => { lead: number; critical: boolean } | null;
}

/** The exact chance to pass, from 0 to 1: every throw of the dice, judged as a real one would be. */
export function chanceToPass(mechanic: Mechanic, setup: TestSetup): number {
  const { count, faces } = mechanic.dice(setup);
  const throws = faces ** count;
  const test: Test = { ...setup, dice: [] };
  let passes = 0;
  for (let index = 0; index < throws; index++) {
    for (let die = 0; die < count; die++) test.dice[die] = (Math.floor(index / faces ** die) % faces) + 1;
    if (mechanic.outcome(test).passed) passes++;
  }
  return passes / throws;
}

/** Boon or bane; any number of one cancels any number of the other. */
export function edgeOf(modifiers: readonly Modifier[]): "boon" | "bane" | null {
  const boon = modifiers.some(({ value }) => value === "boon");
  const bane = modifiers.some(({ value }) => value === "bane");
  if (boon === bane) return null;
  return boon ? "boon" : "bane";
}

export function failsAutomatically({ modifiers }: TestSetup): boolean {
  return modifiers.some(({ value }) => value === "fail");
}

/** Whether a list of attribute and skill keys takes in this test. */
export function covers(keys: readonly string[], { attribute, skill }: Pick<TestSetup, "attribute" | "skill">): boolean {
  return keys.includes(attribute) || (skill !== null && keys.includes(skill));
}
