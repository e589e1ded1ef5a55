import { isLockedFor } from "../../../data/item/disguise.ts";
import { onDemand } from "../../../on-demand.ts";
import type { SheetContents } from "../../base/sheet-contents.ts";
import { BaseEffectSheet } from "../../base/sheet.ts";
import { part } from "../../base/templates.ts";

const contents = onDemand(() => import("./effect-contents.ts"));

/** All that Foundry's effect editor has, with the targets by name, so that nobody has to type a path. */
export class EffectSheet extends BaseEffectSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-effect"],
    position: { width: 560 },
  };

  static override PARTS = {
    body: part("effect/sheet", "base/control", "base/field", "base/title", "base/portrait", "base/rich-text"),
  };

  /** It shows stored data, which for an unidentified item is the truth. */
  override get isVisible(): boolean {
    return super.isVisible && !isLockedFor(game.user, this.document.parent);
  }

  protected loadContents(): Promise<SheetContents> {
    return contents.effectContents(this);
  }
}
