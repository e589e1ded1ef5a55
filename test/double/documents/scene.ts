import type { Source } from "../protocol.ts";
import { createGrid } from "../game/grid.ts";
import { Hooks } from "../hooks.ts";
import { globals, session } from "../session.ts";
import { strict } from "../strict.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, filed, findFolder, flag, group, number, text } from "./schema.ts";

export class Scene extends ClientDocument {
  static override get metadata() {
    return metadata("Scene");
  }

  static override defineSchema() {
    const { distance = 1, units = "" } = session.manifest.grid ?? {};
    const grid = group({ type: number(1), size: number(100), distance: number(distance), units: text(units) });
    const extent = { width: number(4000), height: number(3000), padding: number(0.25) };
    return { ...common("Scene"), ...filed(), ...extent, active: flag(), navigation: flag(true), grid };
  }

  /** The types give `Scene#grid` as a grid, in place of the stored settings. */
  override prepareBaseData(): void {
    this.grid = createGrid(this._source.grid);
    // Types: `Scene#dimensions` is the size with the padding on each side, which is rounded up to whole spaces.
    const padded = (length: number) =>
      length + 2 * Math.ceil((length * this.padding) / this.grid.size) * this.grid.size;
    this.dimensions = strict("Scene#dimensions", { width: padded(this.width), height: padded(this.height) });
  }

  get isView(): boolean {
    return this === globals.game.scenes.viewed;
  }

  /** A world's first scene becomes the active one. */
  override async _preCreate(data: Source, ...rest: any[]): Promise<boolean | void> {
    if ((await super._preCreate(data, ...rest)) === false) return false;
    if (!("active" in data) && !this.pack && !globals.game.scenes.active) this.updateSource({ active: true });
  }

  override _onCreate(data: Source, options: Source, userId: string): void {
    super._onCreate(data, options, userId);
    if (this.isView) Hooks.callAll("canvasReady", globals.canvas);
  }
}

defineReference(Scene, "folder", findFolder);
