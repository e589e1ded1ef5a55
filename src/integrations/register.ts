import { registerAutomatedAnimations } from "./automated-animations.ts";
import { registerBabele } from "./babele.ts";
import { registerCarousel } from "./carousel-combat-tracker.ts";
import { registerDiceSoNice } from "./dice-so-nice.ts";
import { registerItemPiles } from "./item-piles.ts";

/** Each integration waits for a hook or a global of its module, so without that module it does nothing. */
export function registerIntegrations(): void {
  registerAutomatedAnimations();
  registerBabele();
  registerCarousel();
  registerDiceSoNice();
  registerItemPiles();
}
