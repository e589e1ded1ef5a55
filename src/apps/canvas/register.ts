import { finishCombat } from "../../play/combat/turns.ts";
import { afterOwnWrite } from "../../play/commands/own-writes.ts";
import { listenForHotbarDrops } from "../hotbar/hotbar-drops.ts";
import { registerInlineLinks } from "../links/inline-links.ts";
import { attempt } from "../notices.ts";
import { keepIconsCurrent } from "./condition-icons.ts";
import { SpeedRuler } from "./speed-ruler.ts";
import { showPoolsInTracker } from "./tracker-pools.ts";

export function registerCombat(): void {
  CONFIG.Token.rulerClass = SpeedRuler;
  afterOwnWrite<Combat.Implementation>("Combat", ["Delete"], (combat) => void attempt(() => finishCombat(combat)));
  keepIconsCurrent();
  showPoolsInTracker();
  listenForHotbarDrops();
  registerInlineLinks();
}
