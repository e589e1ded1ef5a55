import { secondsLeft, startOf, updateForStart } from "../../compat/effect-duration.ts";
import type { TimeTaken } from "../../data/card/action-card-data.ts";
import { isNewer } from "../../data/format.ts";
import { effectsOn } from "../../data/timed-effect.ts";
import { unlinkedActors } from "../../data/unlinked.ts";
import { HOUR } from "../../rules/time.ts";
import type { Transaction } from "./transaction.ts";

export function takeTime(transaction: Transaction, hours: number): TimeTaken {
  const seconds = Math.round(hours * HOUR);
  transaction.passTime(seconds);
  return { from: game.time.worldTime, seconds };
}

/** What has begun since goes back with the clock, and so keeps the time that it has left. */
export function turnTimeBack(transaction: Transaction, { from, seconds }: TimeTaken): void {
  transaction.passTime(-seconds);
  const end = Math.min(from + seconds, game.time.worldTime);
  for (const actor of [...game.actors, ...unlinkedActors()].filter((each) => !isNewer(each))) {
    const base = actor.token?.baseActor;
    const inherited = new Set(base ? effectsOn(base).map((effect) => `${effect.id} ${startOf(effect)}`) : []);
    for (const effect of effectsOn(actor)) {
      const start = startOf(effect) ?? -Infinity;
      if (start >= end && secondsLeft(effect) !== null && !inherited.has(`${effect.id} ${start}`))
        transaction.update(effect, updateForStart(start - seconds));
    }
  }
}
