import type { CreatureState } from "../creature/creature.ts";

/** A new actor with nothing entered. */
export const NEWCOMER: CreatureState = {
  scores: {},
  pools: {},
  adjust: {},
  overrides: {},
  statuses: [],
  bulk: 0,
  armorKind: null,
};
