// What only some games, or only new characters, do. It loads with the first such action.
export { finishCreation } from "./creation.ts";
export { rollLuckyNumbers, rollScores } from "./creation-rolls.ts";
export { improve } from "./improve.ts";
export { move } from "./move.ts";
export { save } from "./saves.ts";
