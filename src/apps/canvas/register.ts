import { listenForHotbarDrops } from "../hotbar/hotbar-drops.ts";
import { registerInlineLinks } from "../links/inline-links.ts";
import { keepMovementCurrent } from "../sheets/actor/movement-left.ts";
import { keepIconsCurrent } from "./condition-icons.ts";
import { SpeedRuler } from "./speed-ruler.ts";
import { showPoolsInTracker } from "./tracker-pools.ts";

export function registerCombat(): void {
  CONFIG.Token.rulerClass = SpeedRuler;

  keepIconsCurrent();
  keepMovementCurrent();
  showPoolsInTracker();
  listenForHotbarDrops();
  registerInlineLinks();
}
