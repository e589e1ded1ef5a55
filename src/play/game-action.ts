import { onDemand } from "./relay.ts";

export const gameAction = onDemand(() => import("./game-actions.ts"));
