import * as fields from "../data/fields.ts";
import { placeableOf } from "../game/canvas.ts";
import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { notModelled } from "../strict.ts";
import { getProperty } from "../utils/helpers.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { contains } from "./region.ts";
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

  /** Types: client/documents/token.d.mts. No wall stops a token here, and no movement has a cost. */
  async move(waypoints: Source | Source[], options: Source = {}): Promise<boolean> {
    const path = [waypoints].flat();
    const { action: _action, ...place } = path.at(-1)!;
    return (await this.update(place, { ...options, _path: path })) !== undefined;
  }

  /** The requester works a movement out, and it travels with the options. A plain update of the place is a walk. */
  override async _preUpdate(changes: Source, options: Source, user: unknown): Promise<boolean | void> {
    const { x, y, elevation } = this._source;
    const origin = { x, y, elevation };
    const moved = { x: changes.x ?? x, y: changes.y ?? y, elevation: changes.elevation ?? elevation };
    const waypoints = (options._path ?? [moved]).map((each: Source) => ({ ...origin, action: "walk", ...each }));
    const movement = { origin, passed: { waypoints }, method: options.method ?? "api" };
    if (JSON.stringify(moved) !== JSON.stringify(origin)) (options._movement ??= {})[this.id!] = movement;
    return super._preUpdate(changes, options, user);
  }

  override _onUpdate(changed: Source, options: Source, userId: string): void {
    super._onUpdate(changed, options, userId);
    const movement = options._movement?.[this.id!];
    if (movement) this._onUpdateMovement(movement, options, globals.game.users.get(userId));
  }

  /** Types: client/documents/token.d.mts. Like every `_on` method of an update, it runs on each client. */
  _onUpdateMovement(..._args: unknown[]): void {}

  /** Types: client/documents/token.d.mts. This tests the centre, as Foundry 13 does (issue 13633). */
  testInsideRegion(region: Source, place: Source = {}): boolean {
    return contains(region, this.getCenterPoint(place));
  }

  /** Types: client/documents/token.d.mts. It lists only where the boundary is crossed, and to within 5 pixels. */
  segmentizeRegionMovementPath(region: Source, waypoints: Source[]): Source[] {
    const places = waypoints.flatMap((to, index) => {
      const from = waypoints[index - 1];
      if (!from || globals.CONFIG.Token.movement.actions[to.action ?? "walk"].teleport) return to;
      const count = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 5) || 1;
      const along = (axis: string, step: number) => from[axis] + ((to[axis] - from[axis]) * (step + 1)) / count;
      return Array.from({ length: count }, (_, step) => ({ ...to, x: along("x", step), y: along("y", step) }));
    });
    const inside = places.map((place) => Number(this.testInsideRegion(region, place)));
    return places
      .slice(1)
      .map((to, index) => ({ type: inside[index + 1]! - inside[index]!, from: places[index], to }))
      .filter(({ type }) => type !== 0);
  }

  /** This and the next are as `common/documents/token.d.mts` in the types describes them. */
  getCenterPoint({
    x = this.x,
    y = this.y,
    elevation = this.elevation,
    width = this.width,
    height = this.height,
  }: Source = {}): Source {
    const { sizeX, sizeY, isHexagonal } = this.parent.grid;
    if (isHexagonal && (width !== 1 || height !== 1)) notModelled("A token of another size than one hex");
    return { x: x + (width * sizeX) / 2, y: y + (height * sizeY) / 2, elevation };
  }

  getOccupiedGridSpaceOffsets({
    x = this.x,
    y = this.y,
    width = this.width,
    height = this.height,
  }: Source = {}): Source[] {
    const { size, isGridless, isHexagonal, getOffset } = this.parent.grid;
    if (isHexagonal) return [getOffset(this.getCenterPoint({ x, y, width, height }))];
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
