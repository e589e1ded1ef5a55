/** The fields and parts of an ability that mean something only at some events. */
const OPTIONAL_PARTS = [
  "targets",
  "mostTargets",
  "othersOnly",
  "range",
  "orAfter",
  "repeats",
  "optional",
  "carried",
  "test",
  "resist",
  "whose",
  "within",
  "aimsBeyond",
  "area",
] as const;

export interface EventRule {
  /** Who is on the other side, if anyone is. */
  readonly other: "target" | "attacker" | null;
  /** What abilities can alter at it. Otherwise each ability that it sets off gets a card. */
  readonly alters: "test" | "hit" | null;
  /** Whether the dice have fallen. */
  readonly hasResult: boolean;
  readonly parts: readonly (typeof OPTIONAL_PARTS)[number][];
}

const TRIGGERED = ["optional", "carried", "whose", "within"] as const;

/** The parts at an event that has another side. */
const OPPOSED = [...TRIGGERED, "aimsBeyond"] as const;

/** The rule of an event that alters nothing, and whose abilities get cards of their own. */
function answered(other: EventRule["other"]): EventRule {
  return { other, alters: null, hasResult: false, parts: [...(other ? OPPOSED : TRIGGERED), "test", "resist"] };
}

/** When an ability can act. A new event needs a row here, a call of `emit` where it happens, and its labels. */
const EVENTS = {
  used: {
    other: "target",
    alters: null,
    hasResult: false,
    parts: ["targets", "mostTargets", "othersOnly", "range", "test", "resist", "area"],
  },
  beforeTest: { other: "target", alters: "test", hasResult: false, parts: [...OPPOSED, "orAfter"] },
  afterTest: { other: "target", alters: "test", hasResult: true, parts: [...OPPOSED, "repeats"] },
  onHit: { other: "target", alters: "hit", hasResult: true, parts: [...OPPOSED, "repeats", "resist"] },
  whenHit: { other: "attacker", alters: "hit", hasResult: true, parts: [...OPPOSED, "repeats", "resist"] },
  turnStart: answered(null),
  turnEnd: answered(null),
  targeted: answered("attacker"),
  missed: answered("target"),
  hurt: answered("attacker"),
  gained: answered("attacker"),
  down: answered("attacker"),
  kill: answered("target"),
  inflicted: answered("target"),
  combatStart: answered(null),
  rested: answered(null),
} as const satisfies Record<string, EventRule>;

export type When = keyof typeof EVENTS;

export const WHENS = Object.keys(EVENTS) as [When, ...When[]];

export function eventRule(when: When): EventRule {
  return EVENTS[when];
}

/** Whether an event is someone's gaining a condition, so that tags can name which. */
export function isAboutCondition(when: string): boolean {
  return when === "gained" || when === "inflicted";
}

/** Whether a field or a part means anything at an event. One that does not is kept, in case the event is changed back. */
export function appliesAt(name: string, when: When): boolean {
  const isOptional = OPTIONAL_PARTS.some((part) => part === name);
  return !isOptional || eventRule(when).parts.some((part) => part === name);
}

/** Whose event an ability answers. */
export const WHOSE = ["own", "ally", "foe"] as const;
export type Whose = (typeof WHOSE)[number];
