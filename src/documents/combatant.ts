import { isFallenNpc } from "../play/combatants.ts";
import { tieBreaksOf, TIES_PATH } from "../play/initiative.ts";

export class RealmspireCombatant<Type extends Combatant.SubType = Combatant.SubType> extends Combatant<Type> {
  /** Derived, so healing and undo have no mark to take back. */
  override get isDefeated(): boolean {
    return super.isDefeated || isFallenNpc(this.actor);
  }

  protected override _getInitiativeFormula(): string {
    const creature = this.actor?.isCreature() ? this.actor.system.creature : undefined;
    if (!creature) return "0";
    const { dice, bonus } = creature.ruleset.initiative;
    const value = creature.evaluate(bonus);
    return `${dice} ${value < 0 ? "-" : "+"} ${Math.abs(value)}`;
  }

  protected override async _preCreate(...args: Parameters<Combatant["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    this.updateSource({ [TIES_PATH]: tieBreaksOf(this) });
  }

  protected override async _preUpdate(...args: Parameters<Combatant["_preUpdate"]>): Promise<boolean | void> {
    if ((await super._preUpdate(...args)) === false) return false;
    const [changes] = args;
    if ("initiative" in changes) foundry.utils.setProperty(changes, TIES_PATH, tieBreaksOf(this));
  }
}
