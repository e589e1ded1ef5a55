import { attempt } from "../apps/notices.ts";
import { isFallenNpc } from "../data/combatants.ts";
import { tieBreaksOf, TIES_PATH } from "../play/combat/initiative.ts";
import { onDemand } from "../on-demand.ts";
import { plus } from "../rules/text/dice.ts";

const { beforeLeaving } = onDemand(() => import("../play/combat/turns.ts"));

export class RealmspireCombatant<Type extends Combatant.SubType = Combatant.SubType> extends Combatant<Type> {
  /** Derived, so healing and undo have no mark to take back. */
  override get isDefeated(): boolean {
    const { actor } = this;
    return (
      super.isDefeated ||
      isFallenNpc(actor) ||
      (actor?.isPlayable() === true && actor.system.creature.conditions.has("dead"))
    );
  }

  /** This comes before Foundry's own part, which works out whose turn it will be. */
  protected static override async _preDeleteOperation(
    ...args: Parameters<(typeof Combatant)["_preDeleteOperation"]>
  ): Promise<boolean | void> {
    await attempt(() => beforeLeaving(args[0]));
    return super._preDeleteOperation(...args);
  }

  protected override _getInitiativeFormula(): string {
    const creature = this.actor?.isCreature() ? this.actor.system.creature : undefined;
    if (!creature) return "0";
    const { dice, bonus } = creature.ruleset.initiative;
    return plus(dice, creature.evaluate(bonus));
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
