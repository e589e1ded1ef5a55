import type { RequestState } from "../../data/card/request-card-data.ts";
import type { CardHandler } from "../cards/handler.ts";
import { addAttempts, canRoll, hasAttemptLeft } from "./task.ts";

export const ROLL = "roll";

export const requestHandler: CardHandler<RequestState> = {
  choices(state, index) {
    const side = state.sides[index];
    if (!side || !isToRoll(state, index)) return [];
    const { skill = null, attribute } = side.preset;
    return [{ key: ROLL, label: state.title, skill, attribute, suggested: true }];
  },

  advance: ({ state }) => addAttempts(state),
};

export function isToRoll(state: RequestState, index: number): boolean {
  const side = state.sides[index];
  return side?.choice === null && canRoll(side) && hasAttemptLeft(state, side);
}
