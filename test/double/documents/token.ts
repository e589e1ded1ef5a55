import * as fields from "../data/fields.ts";
import { placeableOf } from "../game/canvas.ts";
import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { notModelled } from "../strict.ts";
import { getProperty } from "../utils/helpers.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, flag, group, id, number, text } from "./schema.ts";
import { isBuilt, unlinkedActor } from "./unlinked.ts";

export function prototypeTokenSchema(): Source {
  const bar = (initial: string | null = null) =>
    group({ attribute: new fields.StringField({ required: true, nullable: true, blank: false, initial }) });
  const src = new fields.FilePathField({ categories: ["IMAGE", "VIDEO"] });
  return {
    name: text(),
    displayName: number(0),
    displayBars: number(0),
    actorLink: flag(),
    width: number(1, { positive: true }),
    height: number(1, { positive: true }),
    texture: group({ src, scaleX: number(1), scaleY: number(1) }),
    lockRotation: flag(),
    disposition: number(-1, { choices: [-2, -1, 0, 1] }),
    bar1: bar(session.manifest.primaryTokenAttribute),
    bar2: bar(session.manifest.secondaryTokenAttribute),
    light: group({ bright: number(0, { min: 0 }), dim: number(0, { min: 0 }) }),
    sight: group({ enabled: flag(), range: number(0, { nullable: true }) }),
    flags: new fields.ObjectField(),
  };
}

export class TokenDocument extends ClientDocument {
  static override get metadata() {
    return metadata("Token");
  }

  static override defineSchema() {
    const delta = new fields.ObjectField({ nullable: true, initial: session.generation < 14 ? {} : null });
    const place = { x: number(0, { integer: true }), y: number(0, { integer: true }), elevation: number(0) };
    const level = session.generation >= 14 && { level: text("defaultLevel0000") };
    // From the types' TokenDocument schema; of a waypoint's fields, just `cost` is read.
    const _movementHistory = new fields.ArrayField(new fields.ObjectField());
    return {
      ...common("Token"),
      _movementHistory,
      ...prototypeTokenSchema(),
      ...place,
      ...level,
      actorId: id(),
      delta,
      hidden: flag(),
    };
  }

  get baseActor(): any {
    return globals.game.actors.get(this.actorId) ?? null;
  }

  get actor(): any {
    const base = this.baseActor;
    // Types for 14, at `_preventActorDeltaAccess`.
    if (!this.actorLink && session.generation >= 14 && !session.isWorldLoaded) return null;
    return base && !this.actorLink ? unlinkedActor(this, base) : base;
  }

  /** Foundry 14 only (its API documentation). Systems read it to avoid building the actor. */
  get isLazyDelta(): boolean {
    return !this.actorLink && !isBuilt(this);
  }

  get object(): any {
    return this.parent && this.parent === globals.canvas.scene ? placeableOf(this) : null;
  }

  get movementHistory(): Source[] {
    return this._movementHistory;
  }

  /** Types: client/documents/abstract/canvas-document.d.mts. */
  get rendered(): boolean {
    return this.object !== null;
  }

  get combatant(): any {
    return globals.game.combat?.combatants.find((combatant: Source) => combatant.tokenId === this.id) ?? null;
  }

  /** Types: client/documents/token.d.mts. By client/config.d.mts, `displace` ignores walls and costs no movement. */
  async move({ action, ...place }: Source, options: Source = {}): Promise<boolean> {
    if (action !== "displace") notModelled("A movement that is not a displacement");
    return (await this.update(place, options)) !== undefined;
  }

  /** This and the next are as `common/documents/token.d.mts` in the types describes them. */
  getCenterPoint({
    x = this.x,
    y = this.y,
    elevation = this.elevation,
    width = this.width,
    height = this.height,
  }: Source = {}): Source {
    const { size } = this.parent.grid;
    return { x: x + (width * size) / 2, y: y + (height * size) / 2, elevation };
  }

  getOccupiedGridSpaceOffsets({
    x = this.x,
    y = this.y,
    width = this.width,
    height = this.height,
  }: Source = {}): Source[] {
    const { size, isGridless } = this.parent.grid;
    const span = (start: number, spaces: number) =>
      Array.from({ length: Math.ceil(spaces) }, (_, step) => Math.round(start / size) + step);
    return isGridless ? [] : span(y, height).flatMap((i) => span(x, width).map((j) => ({ i, j })));
  }

  /** Types: client/documents/token.d.mts. It follows each change of the token's actor or its base, and redraws. */
  _onRelatedUpdate(): void {
    // Foundry 14 moves the bars to the figures that are prepared on the token (pf2e, pull request 22246).
    if (session.generation >= 14) void this.object?.animate({ bar1: this.bar1, bar2: this.bar2 });
    else this.object?.renderFlags.set({ refreshBars: true });
  }

  override prepareDerivedData(): void {
    if (session.generation >= 14) this._prepareBars();
  }

  /** Foundry 14 only (its types). The double builds no unlinked actor just for this. */
  _prepareBars(): void {
    if (this.isLazyDelta) return;
    for (const name of ["bar1", "bar2"]) {
      const { value, max } = this.getBarAttribute(name) ?? {};
      Object.assign(this[name], { value, max });
    }
  }

  getBarAttribute(barName: string, { alternative }: Source = {}): Source | null {
    const attribute = alternative || this[barName].attribute;
    const system = this.actor?.system;
    const found = getProperty(system, attribute);
    const isEditable = (path: string) => system.schema?.getField(path) instanceof fields.NumberField;
    if (typeof found === "number") return { type: "value", attribute, value: found, editable: isEditable(attribute) };
    if (typeof found !== "object" || !found || !("value" in found && "max" in found)) return null;
    const [value, max] = [found.value, found.max].map((amount) => Math.trunc(amount || 0));
    return { type: "bar", attribute, value, max, editable: isEditable(`${attribute}.value`) };
  }
}
