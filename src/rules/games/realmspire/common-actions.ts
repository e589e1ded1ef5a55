import type { AbilitySource } from "../../abilities/ability.ts";

/** The game has no published chapter on combat, so all of these are our defaults. */
export const commonActions: readonly AbilitySource[] = [
  { id: "dash", action: "action", outcomes: [{ kind: "move", distance: "speed" }] },
  {
    id: "hide",
    action: "action",
    test: { skill: "stealth" },
    outcomes: [{ kind: "condition", condition: "concealed" }],
  },
  { id: "takeCover", action: "action", outcomes: [{ kind: "condition", condition: "cover", duration: "1" }] },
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
