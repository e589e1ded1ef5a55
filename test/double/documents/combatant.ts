import * as fields from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import { globals, session } from "../session.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, flag, id, image, number, stats, typed } from "./schema.ts";

export class Combatant extends ClientDocument {
  static override get metadata() {
    return metadata("Combatant");
  }

  static override defineSchema() {
    const who = { actorId: id(), tokenId: id(), sceneId: id(), name: new fields.StringField(), img: image() };
    const state = { initiative: number(null), hidden: flag(), defeated: flag() };
    return { ...common("Combatant"), ...typed("Combatant", "base"), ...stats(), ...who, ...state };
  }

  get combat(): any {
    return this.parent;
  }

  get token(): any {
    return (globals.game.scenes.get(this.sceneId) ?? this.parent?.scene)?.tokens.get(this.tokenId) ?? null;
  }

  get actor(): any {
    return this.token ? this.token.actor : (globals.game.actors.get(this.actorId) ?? null);
  }

  get isDefeated(): boolean {
    return this.defeated || Boolean(this.actor?.statuses.has(globals.CONFIG.specialStatusEffects.DEFEATED));
  }

  override get visible(): boolean {
    return !this.hidden || this.isOwner;
  }

  override prepareDerivedData(): void {
    this.name ||= this.token?.name || this.actor?.name || "";
    this.img ||= this.token?.texture.src ?? this.actor?.img ?? null;
  }

  async clearMovementHistory(): Promise<void> {
    if (this.token?.movementHistory.length > 0) await this.token.update({ _movementHistory: [] });
  }

  _getInitiativeFormula(): string {
    return String(globals.CONFIG.Combat.initiative.formula || session.manifest.initiative);
  }

  getInitiativeRoll(formula?: string): Roll {
    return Roll.create(formula || this._getInitiativeFormula(), this.actor?.getRollData() ?? {});
  }

  async rollInitiative(formula?: string): Promise<any> {
    return this.update({ initiative: (await this.getInitiativeRoll(formula).evaluate()).total });
  }
}
