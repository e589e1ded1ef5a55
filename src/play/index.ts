import { onDemand } from "../on-demand.ts";

/** How code that loads at start-up reaches the game's actions. */
export const play = onDemand(() => import("./actions.ts"));
