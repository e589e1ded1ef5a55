import { secondsLeft } from "../compat/effect-duration.ts";
import { redrawToken } from "../compat/token-redraw.ts";
import { actorAt } from "../data/card/card-actors.ts";
import { effectsOn, hasRunOut } from "../data/timed-effect.ts";
import { syncDerivedStatusesSoon } from "../play/changes/derived-statuses.ts";
import { followGames } from "./games-in-play.ts";

/** The actors with an effect that the clock ends. They enter as they are prepared, so none is built just to look. */
const watched = new Set<Actor.Implementation>();
/** The effects that had run out when they were last prepared. */
const over = new WeakSet<object>();

export function watchClock(effect: ActiveEffect.Implementation, actor: Actor.Implementation | null): void {
  if (!actor || actor.pack || secondsLeft(effect) === null) return;
  watched.add(actor);
  over[hasRunOut(effect) ? "add" : "delete"](effect);
}

export function followWorldTime(): void {
  followGames(([ruleset]) => (CONFIG.time.roundTime = ruleset?.time.round ?? 0));
  Hooks.on("updateWorldTime", () => {
    for (const actor of watched) if (actorAt(actor.uuid) !== actor) watched.delete(actor);
    const changed = [...watched].filter((actor) => effectsOn(actor).some((each) => hasRunOut(each) !== over.has(each)));
    for (const actor of changed) actor.reset();
    for (const token of changed.flatMap((actor) => actor.getDependentTokens())) redrawToken(token);
    // Open sheets show the time left.
    for (const actor of watched) actor.render();
    if (game.user.isActiveGM && changed.length > 0) syncDerivedStatusesSoon(changed);
  });
}
