export class RealmspireCombatant<Type extends Combatant.SubType = Combatant.SubType> extends Combatant<Type> {
  protected override _getInitiativeFormula(): string {
    const creature = this.actor?.isCreature() ? this.actor.system.creature : undefined;
    if (!creature) return "0";
    const { dice, bonus } = creature.ruleset.initiative;
    const value = creature.evaluate(bonus);
    return `${dice} ${value < 0 ? "-" : "+"} ${Math.abs(value)}`;
  }
}
