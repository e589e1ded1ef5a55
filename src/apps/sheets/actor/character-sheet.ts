import { onDemand } from "../../../on-demand.ts";
import type { SheetContents } from "../../base/sheet-contents.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { CreatureSheet, TAB_PARTS, PLAY_PARTIALS } from "./creature-sheet.ts";

const contents = onDemand(() => import("./character-contents.ts"));

export class CharacterSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-character"],
    position: { width: 900, height: 670 },
  };

  static override PARTS = {
    header: part("actor/header", "base/control", "actor/states", "actor/details"),
    vitals: part("actor/vitals", "base/control", "base/portrait", "actor/pool", "actor/stats"),
    attributes: part("actor/attributes", "actor/attribute", "base/control"),
    creation: part("actor/creation", "base/control", "base/field", "actor/skills", "actor/details"),
    tabs: part("actor/tabs"),
    play: part("actor/play", ...PLAY_PARTIALS),
    ...TAB_PARTS,
    advancement: part("actor/advancement", "actor/offer"),
  };

  get isCreating(): boolean {
    return this.isEditable && this.creature.system.creating;
  }

  protected loadContents(): Promise<SheetContents> {
    return contents.characterContents(this);
  }

  protected override _getTabsConfig(group: string): ReturnType<CreatureSheet["_getTabsConfig"]> {
    const config = super._getTabsConfig(group);
    if (!config || !this.creature.system.creature?.ruleset.advancement) return config;
    return { ...config, tabs: config.tabs.toSpliced(-1, 0, { id: "advancement" }) };
  }

  protected override _configureRenderParts(options: RenderOptions): Record<string, Part> {
    const parts = super._configureRenderParts(options);
    const tabs = this._getTabsConfig("primary")?.tabs.map(({ id }) => id) ?? [];
    for (const id of this.isCreating ? ["tabs", ...tabs] : ["creation"]) delete parts[id];
    if (!tabs.includes("advancement")) delete parts.advancement;
    return parts;
  }
}
