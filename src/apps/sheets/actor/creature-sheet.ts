import type { CreatureActor, PlayableActor } from "../../../data/types.ts";
import { actions } from "../../base/clicks.ts";
import type { PartView } from "../../base/sheet-contents.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { INVENTORY_PART, InventorySheet, type ActorContext } from "../inventory/inventory-sheet.ts";

/** What the views of a creature read from the render context. */
export interface SheetContext {
  readonly actor: PlayableActor;
  readonly editable: boolean;
  /** Scores and ranks are inputs, where otherwise they roll. */
  readonly editing: boolean;
}

export const PLAY_PARTIALS = [
  "base/control",
  "base/field",
  "actor/skill-section",
  "actor/skills",
  "actor/weapons",
  "actor/abilities",
  "actor/spells",
  "actor/uses",
  "actor/traits",
  "actor/details",
  "actor/details-toggle",
];

/** The parts of the tabs that characters and NPCs share. */
export const TAB_PARTS = {
  inventory: INVENTORY_PART,
  features: part("actor/features", "actor/details"),
  effects: part("actor/effects", "base/control", "base/field", "effect/list", "actor/details", "actor/details-toggle"),
  biography: part("actor/biography", "base/control", "base/field", "base/rich-text"),
};

export abstract class CreatureSheet extends InventorySheet {
  static override DEFAULT_OPTIONS: foundry.applications.sheets.ActorSheetV2.DefaultOptions = {
    classes: ["rs-creature"],
    actions: actions<CreatureSheet>({
      async toggleEditing(sheet) {
        await sheet.saveEditors();
        sheet.#editing = !sheet.#editing;
        sheet.tabGroups.primary = "play";
        await sheet.render();
      },
    }),
  };

  static override TABS = {
    primary: {
      tabs: ["play", ...Object.keys(TAB_PARTS)].map((id) => ({ id })),
      initial: "play",
      labelPrefix: "REALMSPIRE.Sheet.tabs",
    },
  };

  override tabGroups: Record<string, string | null> = { primary: "play" };
  #editing = false;
  readonly #drawn = new Map<string, { view: object | undefined; data: string; size?: string }>();

  get creature(): CreatureActor {
    return this.document as CreatureActor;
  }

  override get isEditable(): boolean {
    return super.isEditable && this.document.isPlayable();
  }

  /** Only the open tab is drawn, which keeps a sheet with many items quick. */
  override changeTab(...args: Parameters<InventorySheet["changeTab"]>): void {
    void this.saveEditors();
    super.changeTab(...args);
    void this.render();
  }

  protected override _configureRenderParts(options: RenderOptions): Record<string, Part> {
    if (this.document.limited || !this.document.isPlayable())
      return { outline: part("actor/outline", "base/rich-text") };
    const parts = super._configureRenderParts(options);
    for (const id of Object.keys(parts)) if (this.#isClosedTab(id)) parts[id] = part("actor/closed-tab");
    return parts;
  }

  protected override async _prepareContext(options: RenderOptions): Promise<ActorContext> {
    return Object.assign(await super._prepareContext(options), { editing: this.isEditable && this.#editing });
  }

  /** A part is not drawn again while its data is the same and nothing, such as a module, has added to it. */
  protected override async _renderHTML(context: SheetContext & ActorContext, options: RenderOptions): Promise<unknown> {
    const { editable, editing, tabs } = context;
    const shared = [editable, editing, tabs, this.document.img, "details" in context && context.details];
    const parts: string[] = [];
    for (const id of options.parts ?? []) {
      const view = this.#isClosedTab(id) ? {} : await super.partView(id, context);
      const data = JSON.stringify([shared, view]);
      const last = this.#drawn.get(id);
      if (!options.isFirstRender && data === last?.data && last.size === sizeOf(this.parts[id])) continue;
      this.#drawn.set(id, { view, data });
      parts.push(id);
    }
    return super._renderHTML(context, { ...options, parts });
  }

  protected override _replaceHTML(...args: Parameters<InventorySheet["_replaceHTML"]>): void {
    super._replaceHTML(...args);
    for (const [id, drawn] of this.#drawn) drawn.size ??= sizeOf(this.parts[id]);
  }

  /** `_renderHTML` has worked the view out already. */
  protected override partView(partId: string, context: ActorContext): PartView {
    return { tab: context.tabs?.[partId], ...this.#drawn.get(partId)?.view };
  }

  #isClosedTab(partId: string): boolean {
    return (
      partId !== this.tabGroups.primary && Boolean(this._getTabsConfig("primary")?.tabs.some(({ id }) => id === partId))
    );
  }
}

/** Changes whenever something is added to a part, or the part leaves its window. */
function sizeOf(drawn: HTMLElement | undefined): string {
  return drawn?.parentElement ? `${drawn.querySelectorAll("*").length} ${drawn.textContent.length}` : "";
}
