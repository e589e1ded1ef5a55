import { listenForHotbarDrops } from "../hotbar/hotbar-drops.ts";
import { registerInlineLinks } from "../links/inline-links.ts";
import { keepIconsCurrent } from "./condition-icons.ts";
import { SpeedRuler } from "./speed-ruler.ts";
import { showPoolsInTracker } from "./tracker-pools.ts";

export function registerCombat(): void {
  CONFIG.Token.rulerClass = SpeedRuler;

  keepIconsCurrent();
  showPoolsInTracker();
  listenForHotbarDrops();
  registerInlineLinks();
}
