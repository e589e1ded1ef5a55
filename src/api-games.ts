import { gameAction } from "./play/game-action.ts";

export const gamesApi = {
  finishCreation: gameAction("finishCreation"),
  rollScores: gameAction("rollScores"),
  rollLuckyNumbers: gameAction("rollLuckyNumbers"),
  improve: gameAction("improve"),
  move: gameAction("move"),
  save: gameAction("save"),
};
