import { play } from "../../play/index.ts";
import { afterOwnWrite } from "../../play/own-writes.ts";
import { attempt } from "../notices.ts";
import { keepIconsCurrent } from "./condition-icons.ts";
import { listenForHotbarDrops } from "./hotbar-drops.ts";
import { registerInlineLinks } from "./inline-links.ts";
import { SpeedRuler } from "./speed-ruler.ts";
import { showPoolsInTracker } from "./tracker-pools.ts";

export function registerCombat(): void {
  CONFIG.Token.rulerClass = SpeedRuler;
  afterOwnWrite<Combat.Implementation>("Combat", ["Delete"], (combat) => void attempt(() => play.finishCombat(combat)));
  keepIconsCurrent();
  showPoolsInTracker();
  listenForHotbarDrops();
  registerInlineLinks();
}
