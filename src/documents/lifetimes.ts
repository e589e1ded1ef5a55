import { redrawToken } from "../compat/token-redraw.ts";
import { actorAt } from "../data/card/card-actors.ts";
import { canEnd, effectsOn, hasRunOut, lifetimeOf } from "../data/effect-lifetime.ts";
import { syncDerivedStatusesSoon } from "../play/changes/derived-statuses.ts";
import { openHooks } from "../play/base/hooks.ts";
import { followGames } from "./games-in-play.ts";

/** The actors with an effect that can end by itself. They enter as they are prepared, so none is built just to look. */
const watched = new Set<Actor.Implementation>();

/** The effects that had ended when they were last prepared. */
const over = new WeakSet<object>();

/** Whatever can move the clock or a combat, or take away what an effect ends with. */
const TIME_HOOKS = [
  "updateWorldTime",
  "createCombat",
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "updateCombatant",
  "deleteCombatant",
];
const ANCHOR_HOOKS = [
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "deleteActor",
  "deleteToken",
  "deleteScene",
  "ready",
];

export function watchLifetime(effect: ActiveEffect.Implementation, actor: Actor.Implementation | null): void {
  if (!actor || actor.pack || !canEnd(lifetimeOf(effect))) return;
  watched.add(actor);
  over[hasRunOut(effect) ? "add" : "delete"](effect);
}

export function followLifetimes(): void {
  followGames(([ruleset]) => (CONFIG.time.roundTime = ruleset?.time.round ?? 0));
  for (const hook of ANCHOR_HOOKS) openHooks().on(hook, prepareChanged);
  for (const hook of TIME_HOOKS) {
    openHooks().on(hook, () => {
      prepareChanged();
      // Open sheets show the time left.
      for (const actor of watched) actor.render();
    });
  }
}

function prepareChanged(): void {
  for (const actor of watched) if (actorAt(actor.uuid) !== actor) watched.delete(actor);
  const changed = [...watched].filter((actor) => effectsOn(actor).some((each) => hasRunOut(each) !== over.has(each)));
  for (const actor of changed) actor.reset();

  for (const token of changed.flatMap((actor) => actor.getDependentTokens())) redrawToken(token);
  for (const actor of changed) {
    actor.render();
    Hooks.callAll("realmspire.effectsChanged", actor);
  }
  if (game.user.isActiveGM && changed.length > 0) syncDerivedStatusesSoon(changed);
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "realmspire.effectsChanged": (actor: Actor.Implementation) => void;
    }
  }
}
