import type { AbilitySource } from "../../abilities/ability.ts";

/** An action against a creature in reach, which resists in a contest. */
function contest(skill: string, against: string): Omit<AbilitySource, "id"> {
  const resist = { skill: against, contest: true };
  return { action: "action", targets: "one", othersOnly: true, range: 2, test: { skill }, resist };
}

/** The game has no published chapter on combat, so all of these are our defaults. */
export const commonActions: readonly AbilitySource[] = [
  { id: "dash", action: "action", outcomes: [{ kind: "move", distance: "speed" }] },
  {
    id: "grapple",
    ...contest("athletics", "athletics"),
    ends: [
      { until: "passed", skill: "athletics" },
      { until: "unpaid", pool: "stamina", amount: 0 },
      { until: "combatEnd" },
    ],
    outcomes: [{ kind: "condition", condition: "restrained" }],
  },
  {
    id: "shove",
    ...contest("athletics", "athletics"),
    outcomes: [
      { kind: "push", distance: "1" },
      { kind: "condition", condition: "prone" },
    ],
  },
  {
    id: "disarm",
    ...contest("fightingStyle", "fightingStyle"),
    outcomes: [{ kind: "item", way: "drop" }],
  },
  {
    id: "hide",
    // It outlasts the test, so that the hit is still made from hiding.
    ends: [
      { until: "event", when: "onHit", all: ["strike"] },
      { until: "event", when: "missed" },
    ],
    action: "action",
    test: { skill: "stealth" },
    outcomes: [{ kind: "condition", condition: "concealed" }],
  },
  {
    id: "takeCover",
    action: "action",
    // A round alone would outlast the next turn of one who takes cover in another's turn.
    ends: [{ until: "event", when: "turnStart" }],
    outcomes: [{ kind: "condition", condition: "cover", duration: "1" }],
  },
  {
    id: "help",
    action: "action",
    targets: "one",
    othersOnly: true,
    range: 2,
    ends: [{ until: "event", when: "afterTest" }],
    outcomes: [{ kind: "effect", key: "realmspire.test.all", value: "boon", duration: "1" }],
  },
  {
    id: "standUp",
    action: "action",
    tags: { all: ["self.prone"] },
    outcomes: [{ kind: "endCondition", conditions: ["prone"] }],
  },
  {
    id: "putOut",
    action: "action",
    tags: { all: ["self.burning"] },
    test: { skill: "acrobatics" },
    outcomes: [
      { kind: "condition", condition: "prone" },
      { kind: "endCondition", conditions: ["burning"] },
    ],
  },
];
