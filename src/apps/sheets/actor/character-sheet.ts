import { actions } from "../../base/clicks.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { ADVANCEMENT_CLICKS } from "./advancement-clicks.ts";
import { advancementView } from "./advancement-view.ts";
import { attributesView } from "./attributes-view.ts";
import { CREATION_CLICKS, creationView } from "./creation.ts";
import { CreatureSheet, TAB_PARTS, type PartView, type SheetContext } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import { PLAY_PARTIALS } from "./play-view.ts";

export class CharacterSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-character"],
    position: { width: 900, height: 670 },
    actions: actions<CharacterSheet>({
      ...CREATION_CLICKS,
      ...ADVANCEMENT_CLICKS,
      toggleFree(sheet) {
        sheet.#givesFree = !sheet.#givesFree;
        return sheet.render();
      },
    }),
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

  #givesFree = false;

  get #isCreating(): boolean {
    return this.isEditable && this.creature.system.creating;
  }

  protected override _getTabsConfig(group: string): ReturnType<CreatureSheet["_getTabsConfig"]> {
    const config = super._getTabsConfig(group);
    if (!config || !this.creature.system.creature?.ruleset.advancement) return config;
    return { ...config, tabs: config.tabs.toSpliced(-1, 0, { id: "advancement" }) };
  }

  protected override _configureRenderParts(options: RenderOptions): Record<string, Part> {
    const parts = super._configureRenderParts(options);
    const tabs = this._getTabsConfig("primary")?.tabs.map(({ id }) => id) ?? [];
    for (const id of this.#isCreating ? ["tabs", ...tabs] : ["creation"]) delete parts[id];
    if (!tabs.includes("advancement")) delete parts.advancement;
    return parts;
  }

  protected override partView(partId: string, context: SheetContext): PartView {
    const creating = this.#isCreating;
    const editing = context.editing || creating;
    if (partId === "header") return { ...headerView(context), editing, creating };
    if (partId === "attributes") return attributesView({ ...context, editing }, creating);
    if (partId === "creation") return creationView(context);
    if (partId === "advancement") return advancementView(context, this.#givesFree);
    return super.partView(partId, context);
  }
}
