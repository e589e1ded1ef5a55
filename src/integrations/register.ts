import { registerCarousel } from "./carousel-combat-tracker.ts";
import { registerDiceSoNice } from "./dice-so-nice.ts";

/** Each integration waits for a hook or a global of its module, so without that module it does nothing. */
export function registerIntegrations(): void {
  registerCarousel();
  registerDiceSoNice();
}
