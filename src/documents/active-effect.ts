import { withholdChanges } from "../compat/effect-changes.ts";
import { roundsOf } from "../compat/effect-duration.ts";
import { isFormulaChange } from "../data/actor/effect-formulas.ts";
import { hasEnded } from "../data/given-effect.ts";
import { givesEffectsOnUse } from "../data/item/item-abilities.ts";
import { CLOCK_PATH, clockFor } from "../play/combat/durations.ts";

export class RealmspireEffect<Type extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<Type> {
  override get isSuppressed(): boolean {
    if (super.isSuppressed) return true;
    return this.parent?.documentName === "Item" && (!this.parent.isInUse || givesEffectsOnUse(this.parent));
  }

  /** A formula needs the actor's derived numbers, so its model applies these once it has them. */
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    withholdChanges(this, isFormulaChange);
  }

  /** Foundry 14 asks this before it takes on an effect's expiry. Rounds are ours to count, as they must be on 13. */
  get isExpiryTrackable(): boolean {
    return roundsOf(this) === null && Reflect.get(ActiveEffect.prototype, "isExpiryTrackable", this) === true;
  }

  protected override async _preCreate(...args: Parameters<ActiveEffect["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    if (roundsOf(this) !== null) this.updateSource({ [CLOCK_PATH]: clockFor(this) });
  }

  /** The count starts again when an effect is switched on, or given another number of rounds. */
  protected override async _preUpdate(...args: Parameters<ActiveEffect["_preUpdate"]>): Promise<boolean | void> {
    if ((await super._preUpdate(...args)) === false) return false;
    const [changes] = args;
    const rounds = roundsOf(this, changes);
    const restarts = rounds !== roundsOf(this) || (this.disabled && changes.disabled === false && !hasEnded(this));
    if (rounds !== null && restarts) foundry.utils.setProperty(changes, CLOCK_PATH, clockFor(this));
  }
}
