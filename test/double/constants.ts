import { CHANGE_TYPES, PRIORITIES } from "./documents/effect-changes.ts";
import { LEVELS } from "./permissions.ts";
import type { Source } from "./protocol.ts";
import { session } from "./session.ts";
import { deprecated, strict } from "./strict.ts";

export function createConstants(): Source {
  const { generation } = session;
  const groups: Source = {
    DOCUMENT_OWNERSHIP_LEVELS: LEVELS,
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    REGION_MOVEMENT_SEGMENTS: { EXIT: -1, MOVE: 0, ENTER: 1 },
    WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
    WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
    TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
    ACTIVE_EFFECT_MODES: Object.fromEntries(CHANGE_TYPES.map((type, mode) => [type.toUpperCase(), mode])),
    DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
    // These are default priorities, and not the types.
    ...(generation >= 14 && { ACTIVE_EFFECT_CHANGE_TYPES: PRIORITIES }),
    // Types for 14: common/constants.d.mts.
    ...(generation >= 14 && { ACTIVE_EFFECT_SHOW_ICON: { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 } }),
  };
  const constants: Source = {};
  for (const [name, values] of Object.entries(groups)) {
    const group = strict(`CONST.${name}`, Object.freeze({ ...values }));
    const get = () => {
      if (name === "ACTIVE_EFFECT_MODES" || name === "DICE_ROLL_MODES") deprecated(generation, `CONST.${name}`);
      return group;
    };
    Object.defineProperty(constants, name, { get, enumerable: true });
  }
  return strict("CONST", constants);
}
