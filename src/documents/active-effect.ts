import { withholdChanges } from "../compat/effect-changes.ts";
import { roundsOf, secondsLeft, secondsOf, updateForDuration, updateForStart } from "../compat/effect-duration.ts";
import { isFormulaChange } from "../data/actor/effect-formulas.ts";
import { actorOf } from "../data/bearer.ts";
import { givenOf, hasEnded } from "../data/given-effect.ts";
import { givesEffectsOnUse } from "../data/item/item-abilities.ts";
import { lightOf } from "../data/light.ts";
import { hasRunOut } from "../data/timed-effect.ts";
import { ACTION_OPTION } from "../play/changes/writes.ts";
import { CLOCK_PATH, clockFor } from "../play/combat/durations.ts";
import { watchClock } from "./world-time.ts";

export class RealmspireEffect<Type extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<Type> {
  override get isSuppressed(): boolean {
    if (super.isSuppressed || hasRunOut(this)) return true;
    return this.parent?.documentName === "Item" && (!this.parent.isInUse || givesEffectsOnUse(this.parent));
  }

  /** A formula needs the actor's derived numbers, so its model applies these once it has them. */
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    withholdChanges(this, isFormulaChange);
    watchClock(this, actorOf(this.parent));
  }

  /** Foundry 14 asks this before it takes on an effect's expiry. Rounds and the clock are ours, as they must be on 13. */
  get isExpiryTrackable(): boolean {
    const isOurs = roundsOf(this) !== null || secondsOf(this) !== null;
    return !isOurs && Reflect.get(ActiveEffect.prototype, "isExpiryTrackable", this) === true;
  }

  protected override async _preCreate(...args: Parameters<ActiveEffect["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    if (roundsOf(this) !== null) this.updateSource({ [CLOCK_PATH]: clockFor(this) });
    // A copy of another effect brings that one's start along.
    if (hasRunOut(this) && !(ACTION_OPTION in args[1])) this.updateSource(updateForStart(game.time.worldTime));
  }

  /** The count starts again when an effect is switched on, or given another length. */
  protected override async _preUpdate(...args: Parameters<ActiveEffect["_preUpdate"]>): Promise<boolean | void> {
    if ((await super._preUpdate(...args)) === false) return false;
    const [changes] = args;
    if (changes.disabled && isItemLight(this) && hasRunOut(this)) return false;
    const rounds = roundsOf(this, changes);
    const restarts = rounds !== roundsOf(this) || (this.disabled && changes.disabled === false && !hasEnded(this));
    if (rounds !== null && restarts) foundry.utils.setProperty(changes, CLOCK_PATH, clockFor(this));
    foundry.utils.mergeObject(changes, timing(this, changes), { overwrite: false });
  }
}

/** What else an update must change for an effect that lasts by the clock. */
function timing(effect: ActiveEffect.Implementation, changes: ActiveEffect.UpdateData): object {
  const seconds = secondsOf(effect, changes);
  if (seconds === null || !actorOf(effect.parent)) return {};
  // An item's light keeps the time that it has left while it is out.
  if (isItemLight(effect) && changes.disabled && !effect.disabled)
    return updateForDuration({ count: Math.min(secondsLeft(effect) ?? seconds, seconds), units: "seconds" });
  const isNewLength = seconds !== secondsOf(effect) && effect.parent instanceof Actor;
  // Switching does not make a potion last longer.
  const isSwitchedOn = effect.disabled && changes.disabled === false && (isItemLight(effect) || !givenOf(effect));
  return isNewLength || isSwitchedOn ? updateForStart(game.time.worldTime) : {};
}

function isItemLight(effect: ActiveEffect.Implementation): boolean {
  return effect.parent instanceof Item && lightOf(effect) !== null;
}
