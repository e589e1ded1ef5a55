import { guarded, Hooks } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { expireTracked } from "./active-effect.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, documentClass, flag, number, reference, stats, typed } from "./schema.ts";

export class Combat extends ClientDocument {
  static CONFIG_SETTING = "combatTrackerConfig";

  static override get metadata() {
    return metadata("Combat");
  }

  static override defineSchema() {
    const position = { round: number(0, { min: 0, integer: true }), turn: number(null, { min: 0, integer: true }) };
    return {
      ...common("Combat"),
      ...typed("Combat", "base"),
      ...stats(),
      ...position,
      scene: reference(),
      active: flag(),
    };
  }

  override _configure(options: Source): void {
    super._configure(options);
    Object.assign(this, { turns: [], current: undefined, previous: undefined });
  }

  get combatant(): any {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get started(): boolean {
    return this.round > 0;
  }

  get isActive(): boolean {
    return this.active && (!this.scene || this.scene.isView);
  }

  get settings(): Source {
    return globals.game.settings.get("core", Combat.CONFIG_SETTING);
  }

  override get visible(): boolean {
    return true;
  }

  /** Types for 14: preparing sorts the turns only while there are none. A change to the combatants sorts them again. */
  override prepareDerivedData(): void {
    if (this.turns.length === 0) this.setupTurns();
    this.current ??= this._getCurrentState();
  }

  override _onCreateDescendantDocuments(...args: any[]): void {
    super._onCreateDescendantDocuments(...args);
    followCombatants(this, args[4]);
  }

  override _onUpdateDescendantDocuments(...args: any[]): void {
    super._onUpdateDescendantDocuments(...args);
    followCombatants(this, args[4]);
  }

  override _onDeleteDescendantDocuments(...args: any[]): void {
    super._onDeleteDescendantDocuments(...args);
    followCombatants(this, args[4]);
  }

  /** The comparison is called without `this`. */
  setupTurns(): any[] {
    return (this.turns = this.combatants.contents.toSorted(this._sortCombatants));
  }

  _sortCombatants(a: Source, b: Source): number {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }

  _getCurrentState(combatant = this.combatant): Source {
    return {
      round: this.round,
      turn: this.turn,
      combatantId: combatant?.id ?? null,
      tokenId: combatant?.tokenId ?? null,
    };
  }

  async startCombat(): Promise<this> {
    const update = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, update);
    await this.update(update);
    return this;
  }

  async nextTurn(): Promise<this> {
    const turn = this.turns.findIndex((next: any, index: number) => index > (this.turn ?? -1) && takesTurn(this, next));
    return turn < 0 || !this.started ? this.nextRound() : move(this, "combatTurn", this.round, turn, 1);
  }

  async nextRound(): Promise<this> {
    const first = Math.max(
      0,
      this.turns.findIndex((next: any) => takesTurn(this, next)),
    );
    return move(this, "combatRound", this.round + 1, this.turn === null && this.started ? null : first, 1);
  }

  async previousTurn(): Promise<this> {
    return this.turn ? move(this, "combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }

  async previousRound(): Promise<this> {
    if (!this.started) return this;
    const turn = this.round === 1 || this.turn === null ? null : Math.max(this.turns.length - 1, 0);
    return move(this, "combatRound", this.round - 1, turn, -1);
  }

  async rollInitiative(ids: string | string[], options: Source = {}): Promise<this> {
    const { formula, updateTurn = true, messageOptions = {} } = options;
    const Message = documentClass("ChatMessage");
    const currentId = this.combatant?.id;
    const updates = [];
    const messages = [];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      updates.push({ _id: combatant.id, initiative: roll.total });
      const speaker = Message.getSpeaker({ actor: combatant.actor, token: combatant.token, alias: combatant.name });
      const data = { speaker, flavor: "Initiative", flags: { core: { initiativeRoll: true } }, ...messageOptions };
      const hidden = session.generation < 14 ? { rollMode: "gmroll" } : { messageMode: "gm" };
      messages.push(await roll.toMessage(data, { create: false, ...(combatant.hidden && hidden) }));
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    if (updateTurn && currentId) {
      await this.update({ turn: this.turns.findIndex(({ id }: Source) => id === currentId) }, { turnEvents: false });
    }
    await Message.createDocuments(messages);
    return this;
  }

  async rollAll(options?: Source): Promise<this> {
    const waiting = this.combatants.filter((combatant: Source) => combatant.initiative === null);
    return this.rollInitiative(
      waiting.map(({ id }: Source) => id),
      options,
    );
  }

  override _onUpdate(changed: Source, options: Source, userId: string): void {
    super._onUpdate(changed, options, userId);
    if ("combatants" in changed) this.setupTurns();
    if (!("round" in changed || "turn" in changed)) return;
    [this.previous, this.current] = [this.current, this._getCurrentState()];
    if (options.turnEvents !== false) guarded("Combat#_manageTurnEvents", () => this._manageTurnEvents());
  }

  async _manageTurnEvents(): Promise<void> {
    const { previous, current } = this;
    if (globals.game.user.isActiveGM) await passTurns(this, previous, current);
    if (globals.game.user.isActiveGM && session.generation >= 14) await expireTracked(this);
    Hooks.callAll("combatTurnChange", this, previous, current);
  }

  async _onEndTurn(_combatant: any, _context: Source): Promise<void> {}
  async _onEndRound(_context: Source): Promise<void> {}
  async _onStartRound(_context: Source): Promise<void> {}
  async _onStartTurn(_combatant: any, _context: Source): Promise<void> {}

  /** Types: client/documents/combat.d.mts. Foundry 14 clears every combatant's (issue 13686). */
  async _clearMovementHistoryOnStartTurn(starting: any, _context: Source): Promise<void> {
    for (const combatant of session.generation >= 14 ? this.combatants : [starting])
      await combatant.clearMovementHistory();
  }
}

defineReference(Combat, "scene", (sceneId) => globals.game.scenes.get(sceneId));

/** The combat has no update of its own when a write to its combatants moves the turn. */
function followCombatants(combat: Combat, { combatTurn }: Source): void {
  if (combatTurn !== undefined) combat.updateSource({ turn: combatTurn });
  combat.setupTurns();
  if (combatTurn !== undefined) combat.current = combat._getCurrentState();
}

const takesTurn = (combat: Combat, combatant: any) => !(combat.settings.skipDefeated && combatant.isDefeated);

async function move<T extends Combat>(combat: T, hook: string, round: number, turn: number | null, direction: number) {
  // The option is in the types. No time passes between rounds 0 and 1 (issue 12015).
  const delta = (Math.max(round, 1) - Math.max(combat.round, 1)) * globals.CONFIG.time.roundTime;
  const [update, options] = [
    { round, turn },
    { direction, worldTime: { delta } },
  ];
  Hooks.callAll(hook, combat, update, options);
  await combat.update(update, options);
  return combat;
}

/** Every turn on the way gets its events, marked as skipped (issue 13983). Going back fires none, so they repeat later. */
async function passTurns(combat: Combat, from: Source, to: Source): Promise<void> {
  const { turns } = combat;
  let { round } = from;
  let turn = round === 0 ? turns.length : (from.turn ?? -1);
  const isAhead = () => round < to.round || (round === to.round && turn < (to.turn ?? -1));
  for (let skipped = false; isAhead(); skipped = true) {
    if (turns[turn]) await combat._onEndTurn(turns[turn], { round, turn, skipped });
    if (++turn >= turns.length && round < to.round) {
      if (round > 0) await combat._onEndRound({ round, skipped: round !== from.round });
      [round, turn] = [round + 1, 0];
      await combat._onStartRound({ round, skipped: round !== to.round });
      if (round === to.round && to.turn === null) return;
    }
    if (!turns[turn]) continue;
    const context = { round, turn, skipped: isAhead() };
    await combat._onStartTurn(turns[turn], context);
    if (turns[turn].token) await combat._clearMovementHistoryOnStartTurn(turns[turn], context);
  }
}
