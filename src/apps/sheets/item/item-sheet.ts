import { isLockedFor } from "../../../data/item/disguise.ts";
import { isOrigin } from "../../../data/item/origin.ts";
import { onDemand } from "../../../on-demand.ts";
import { EDITOR_PARTIALS } from "../../abilities/partials.ts";
import type { SheetContents } from "../../base/sheet-contents.ts";
import { BaseItemSheet } from "../../base/sheet.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";

const contents = onDemand(() => import("./item-contents.ts"));

export class RealmspireItemSheet extends BaseItemSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-item"],
    position: { width: 520 },
  };

  static override PARTS = {
    details: part("item/details", "base/control", "base/field", "base/title", "base/portrait"),
    disguise: part("item/disguise", "base/control", "base/field", "base/rich-text"),
    origin: part("item/origin", "base/control", "base/field"),
    abilities: part("item/abilities", ...EDITOR_PARTIALS),
    description: part("item/description", "base/rich-text"),
    effects: part("item/effects", "effect/list"),
  };

  override get isEditable(): boolean {
    return super.isEditable && !isLockedFor(game.user, this.document);
  }

  protected loadContents(): Promise<SheetContents> {
    return contents.itemContents(this);
  }

  protected override _configureRenderParts(options: RenderOptions): Record<string, Part> {
    const parts = super._configureRenderParts(options);
    if (!isOrigin(this.document)) delete parts.origin;
    if (!game.user.isGM || !this.document.isPhysical()) delete parts.disguise;
    return parts;
  }

  /** The title follows a disguise too, though the stored name has not changed. */
  protected override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    Object.assign(options, { window: { ...options.window, title: this.title } });
  }

  /** The window grows as an ability unfolds, and must stay on the screen. */
  protected override async _onRender(
    ...args: Parameters<foundry.applications.api.ApplicationV2["_onRender"]>
  ): Promise<void> {
    await super._onRender(...args);
    if (!args[1].isFirstRender && !this.minimized) this.setPosition({});
  }
}
