import type { Source } from "../protocol.ts";
import { Hooks } from "../hooks.ts";
import { globals, session } from "../session.ts";
import { expandObject, getProperty, mergeObject } from "../utils/helpers.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { applyChange, changesInOrder } from "./effect-changes.ts";
import { common, defineReference, documentClass, filed, findFolder, group, image, typed } from "./schema.ts";
import { prototypeTokenSchema } from "./token.ts";

const completedPhases = new WeakMap<object, Set<string>>();

function clearEffects(actor: Actor): void {
  actor.overrides = {};
  actor.statuses.clear();
  completedPhases.set(actor, new Set());
}

export class Actor extends ClientDocument {
  static DEFAULT_ICON = "icons/svg/mystery-man.svg";

  static override get metadata() {
    return metadata("Actor");
  }

  static override defineSchema() {
    const img = image((source: Source) => this.implementation.getDefaultArtwork(source).img);
    return { ...common("Actor"), ...filed(), ...typed("Actor"), img, prototypeToken: group(prototypeTokenSchema()) };
  }

  static getDefaultArtwork(_source: Source): Source {
    return { img: this.DEFAULT_ICON, texture: { src: this.DEFAULT_ICON } };
  }

  override _configure(options: Source): void {
    super._configure(options);
    Object.assign(this, { overrides: {}, statuses: new Set() });
    completedPhases.set(this, new Set());
  }

  override _initializeSource(data: Source, options?: Source): Source {
    const source = super._initializeSource(data, options);
    source.prototypeToken.name ||= source.name;
    source.prototypeToken.texture.src ??= (this.constructor as typeof Actor).getDefaultArtwork(source).texture.src;
    return source;
  }

  get isToken(): boolean {
    return this.parent !== null;
  }

  get token(): any {
    return this.parent;
  }

  get itemTypes(): Record<string, any[]> {
    const types = Object.fromEntries(documentClass("Item").TYPES.map((type: string) => [type, []]));
    for (const item of this.items) types[item.type].push(item);
    return types;
  }

  *allApplicableEffects(): Generator<any> {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect: any) => effect.transfer);
  }

  get appliedEffects(): any[] {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  override prepareData(): void {
    super.prepareData();
    if (session.generation >= 14) this.applyActiveEffects("final");
  }

  /** On 14 an override that skips `super` leaves the phases marked as done. */
  override prepareBaseData(): void {
    if (session.generation >= 14) clearEffects(this);
  }

  override prepareEmbeddedDocuments(): void {
    super.prepareEmbeddedDocuments();
    if (session.generation >= 14) this.applyActiveEffects("initial");
    else this.applyActiveEffects();
  }

  applyActiveEffects(phase?: string): void {
    if (session.generation < 14) clearEffects(this);
    else {
      const completed = completedPhases.get(this)!;
      if (!phase || completed.has(phase))
        throw new Error(`The effect phase "${phase}" is missing or was already applied.`);
      completed.add(phase);
      // For the "@" references in changes, before any derived value exists (issue 14668).
      this.getRollData();
    }
    const effects = this.appliedEffects;
    for (const effect of effects) for (const status of effect.statuses) this.statuses.add(status);
    const overrides = {};
    for (const change of changesInOrder(effects, phase)) applyChange(this, change, overrides);
    mergeObject(this.overrides, expandObject(overrides));
  }

  getRollData(): Source {
    return this.system;
  }

  async toggleStatusEffect(statusId: string, { active, overlay = false }: Source = {}): Promise<any> {
    const status = globals.CONFIG.statusEffects.find(({ id }: Source) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to Actor#toggleStatusEffect`);
    const existing = this.effects.filter(({ id, statuses }: Source) =>
      status._id ? id === status._id : statuses.size === 1 && statuses.has(statusId),
    );
    if (existing.length > 0) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map(({ id }: Source) => id),
      );
      return false;
    }
    if (active !== undefined && !active) return undefined;
    const effect = await documentClass("ActiveEffect").fromStatusEffect(statusId);
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return documentClass("ActiveEffect").create(effect, { parent: this, keepId: true });
  }

  async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true): Promise<any> {
    const found = getProperty(this.system, attribute);
    const current = isBar ? found.value : found;
    const next = isDelta ? current + value : value;
    if (next === current) return this;
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.min(Math.max(next, 0), found.max) }
      : { [`system.${attribute}`]: next };
    const allowed = Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this);
    return allowed ? this.update(updates) : this;
  }

  /** On the viewed scene only. A base actor's unlinked tokens count unless `linked` is set. */
  /** Types: client/documents/actor.d.mts. Linked or not, on every scene. */
  getDependentTokens(): any[] {
    if (this.isToken) return [this.token];
    return globals.game.scenes.contents.flatMap(({ tokens }: any) =>
      tokens.filter(({ actorId }: any) => actorId === this.id),
    );
  }

  getActiveTokens(linked = false, asDocuments = false): any[] {
    const { canvas } = globals;
    if (!canvas.ready) return [];
    const tokens = this.isToken
      ? [this.token].filter((token) => token.parent === canvas.scene)
      : canvas.scene.tokens.filter((token: any) => token.actorId === this.id && (token.actorLink || !linked));
    return asDocuments ? tokens : tokens.map((token: any) => token.object);
  }

  async getTokenDocument(data: Source = {}, options: Source = {}): Promise<any> {
    const source = mergeObject({ ...this.toObject().prototypeToken, actorId: this.id }, data);
    return new (documentClass("Token"))(source, options);
  }

  override async _preCreate(data: Source, ...rest: any[]): Promise<boolean | void> {
    if ((await super._preCreate(data, ...rest)) === false) return false;
    if (data.img && !data.prototypeToken?.texture?.src) this.updateSource({ "prototypeToken.texture.src": this.img });
  }
}

defineReference(Actor, "folder", findFolder);
