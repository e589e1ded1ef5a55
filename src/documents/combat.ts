import { attempt, reportFailure } from "../apps/notices.ts";
import { isAutomated } from "../data/combatants.ts";
import { breakTie, planInitiative } from "../play/combat/initiative.ts";
import { onDemand } from "../on-demand.ts";
import { Refusal } from "../rules/refusal.ts";

const { endCombat, startTurn } = onDemand(() => import("../play/combat/turns.ts"));

export class RealmspireCombat<Type extends Combat.SubType = Combat.SubType> extends Combat<Type> {
  /** Foundry stops at the defeated unless a GM finds the option. */
  override get settings(): Combat["settings"] {
    return { ...super.settings, ...(isAutomated("defeat") && { skipDefeated: true }) } as Combat["settings"];
  }

  /** The fight ends before its combat is deleted, since the combat holds the note that lets another GM finish both. */
  protected static override async _preDeleteOperation(
    ...args: Parameters<(typeof Combat)["_preDeleteOperation"]>
  ): Promise<boolean | void> {
    if ((await super._preDeleteOperation(...args)) === false) return false;
    for (const combat of args[0]) await attempt(() => endCombat(combat));
  }

  override async rollInitiative(ids: string | string[], options: Combat.InitiativeOptions = {}): Promise<this> {
    const { rollers, followers } = planInitiative(this, [ids].flat());
    const acting = this.started ? this.combatant?.id : undefined;
    if (rollers.length > 0) await super.rollInitiative(rollers, options);
    if (followers.size === 0) return this;

    // The order changes, but no turn begins. Foundry adds to a write's options, so each write needs its own.
    const quietly = (): { turnEvents: false } => ({ turnEvents: false });
    const updates = [...followers].map(([{ id }, { initiative }]) => ({ _id: id, initiative }));
    await this.updateEmbeddedDocuments("Combatant", updates, quietly());
    const turn = this.turns.findIndex(({ id }) => id === acting);
    if (turn >= 0 && options.updateTurn !== false) await this.update({ turn }, quietly());
    return this;
  }

  /** Foundry calls this without `this`. */
  protected override _sortCombatants(a: Combatant.Implementation, b: Combatant.Implementation): number {
    return (a.initiative === b.initiative && a.initiative !== null && breakTie(a, b)) || super._sortCombatants(a, b);
  }

  /** Foundry runs turn events on a GM's client, so a turn that passed without one would miss them for good. */
  protected override async _preUpdate(...args: Parameters<Combat["_preUpdate"]>): Promise<boolean | void> {
    const [changes] = args;
    const { round = this.round, turn = this.turn } = changes;
    const isQuiet = args[1].turnEvents === false;
    if (game.users.activeGM || isQuiet || (round === this.round && turn === this.turn))
      return super._preUpdate(...args);
    reportFailure(new Refusal("needsGm"));
    return false;
  }

  /** Foundry 14 would clear every combatant's. Movement is allowed by the round, so only the one whose turn starts is cleared. */
  protected override _clearMovementHistoryOnStartTurn(combatant: Combatant.Implementation): Promise<void> {
    return combatant.clearMovementHistory();
  }

  protected override async _onStartRound(context: Combat.RoundEventContext): Promise<void> {
    await super._onStartRound(context);
    // Otherwise the round starts together with its first turn.
    if (this.turn === null && !context.skipped) await attempt(() => startTurn(this, context.round, null));
  }

  protected override async _onStartTurn(
    combatant: Combatant.Implementation,
    context: Combat.TurnEventContext,
  ): Promise<void> {
    await super._onStartTurn(combatant, context);
    if (!context.skipped) await attempt(() => startTurn(this, context.round, context.turn, { movesOn: true }));
  }
}
