import { attempt } from "../apps/notices.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

/** Foundry wants a settings menu's class at start-up. This one only loads and opens the real window. */
export function settingsMenu(open: () => Promise<unknown>): new () => ApplicationV2 {
  return class extends ApplicationV2 {
    override async render(): Promise<this> {
      await attempt(open);
      return this;
    }
  };
}
