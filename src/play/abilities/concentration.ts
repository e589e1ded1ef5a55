import * as v from "valibot";
import { endEffects, givenEffectsAnywhere, isUpheld } from "../changes/given-effects.ts";
import { command } from "../commands/command.ts";
import { isLeadingTab } from "../commands/gm-tabs.ts";
import { actionIdIn } from "../commands/own-writes.ts";
import { requireGm } from "../commands/refusal.ts";

function unheldEffects(): ActiveEffect.Implementation[] {
  return givenEffectsAnywhere((_, effect) => !effect.disabled && !isUpheld(effect));
}

const sendEnd = command("endUnheldEffects", v.null(), (_, transaction) => {
  requireGm(transaction.sender);
  endEffects(transaction, unheldEffects(), "");
});

/**
 * An action that ends a Concentration also ends what rested on it. This sees to the other ways: the token HUD, a
 * deleted giver, and whatever happened while no GM was online.
 */
export function endEffectsWithConcentration(): void {
  const check = (): void => {
    if (game.user.isActiveGM && isLeadingTab() && unheldEffects().length > 0) sendEnd(null).catch(console.warn);
  };
  for (const hook of ["updateActiveEffect", "deleteActiveEffect"] as const) {
    Hooks.on(hook, ({ statuses }: ActiveEffect.Implementation, ...args: unknown[]) => {
      if (statuses.size > 0 && actionIdIn(args) === undefined) check();
    });
  }
  for (const hook of ["deleteActor", "deleteToken"] as const) Hooks.on(hook, check);
  check();
}
