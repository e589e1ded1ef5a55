import type { CreatureActor, PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { setCondition } from "../../../play/actions/condition-value.ts";
import { setPool } from "../../../play/actions/pools.ts";
import { enterFortune } from "../../../play/character/creation-rolls.ts";
import { assignScore } from "../../../play/character/creation.ts";
import { requirePlayable, requireNumber } from "../../../play/base/checks.ts";
import { shiftNumber, type Shift } from "../../../play/inventory/shift-number.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { FORTUNES } from "../../../rules/tests/fortune.ts";
import { actions } from "../../base/clicks.ts";
import type { FieldValue } from "../../base/fields.ts";
import { richTextView, type RichTextView } from "../../base/rich-text.ts";
import { POOL_FIELD } from "../../base/sheet.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { listenForSkillDrags } from "../../hotbar/skill-drags.ts";
import { EFFECT_CLICKS } from "../effect/effect-list.ts";
import { INVENTORY_PART, InventorySheet, type ActorContext } from "../inventory/inventory-sheet.ts";
import { inventoryView } from "../inventory/inventory-view.ts";
import { setUsesLeft, USES_FIELD } from "./abilities-view.ts";
import { attributesView } from "./attributes-view.ts";
import { biographyView } from "./biography-view.ts";
import { CONDITION_CLICKS, effectsView, VALUE_FIELD } from "./effects-view.ts";
import { featuresView } from "./features-view.ts";
import { headerView } from "./header-view.ts";
import { PLAY_CLICKS } from "./play-clicks.ts";
import { playView } from "./play-view.ts";
import { SKILL_CLICKS } from "./skills-view.ts";
import { vitalsView } from "./vitals-view.ts";
import { saveTags, TAGS_FIELD } from "../tags-field.ts";

/** What the views of a creature read from the render context. */
export interface SheetContext {
  readonly actor: PlayableActor;
  readonly editable: boolean;
  /** Scores and ranks are inputs, where otherwise they roll. */
  readonly editing: boolean;
}

export type PartView = object | Promise<object> | undefined;

interface OutlineView {
  name: string;
  img: string | null;
  notes: RichTextView;
  notice?: string;
  stored?: string[];
}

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
      ...PLAY_CLICKS,
      ...SKILL_CLICKS,
      ...EFFECT_CLICKS,
      ...CONDITION_CLICKS,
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

  override async saveField(name: string, value: FieldValue): Promise<unknown> {
    const actor = this.creature;
    if (name === TAGS_FIELD) return saveTags(actor, value);
    const pool = POOL_FIELD.exec(name)?.[1];
    if (pool) return setPool(actor, pool, Number(value));
    const [, itemId, abilityId] = USES_FIELD.exec(name) ?? [];
    if (itemId && abilityId) return setUsesLeft(requirePlayable(actor), itemId, abilityId, Number(value));
    const [, condition] = VALUE_FIELD.exec(name) ?? [];
    if (condition) return setCondition(actor, condition, Number(value));
    const [, assigned] = /^assign\.(\w+)$/.exec(name) ?? [];
    if (assigned) return assignScore(requirePlayable(actor), assigned, Number(value));
    const kind = FORTUNES.find((each) => name === `system.fortune.${each}`);
    if (kind) return enterFortune(requirePlayable(actor), kind, `${value}`);
    return super.saveField(name, /^system\.skills\..*\.rank$/.test(name) ? Number(value) : value);
  }

  /** The uses that are left are stored as those that are spent. */
  override async shiftField(shift: Shift): Promise<unknown> {
    const [, itemId, abilityId] = USES_FIELD.exec(shift.path) ?? [];
    if (!itemId) return super.shiftField(shift);
    const item = this.document.items.get(itemId);
    if (!item) throw new Refusal("noItem");
    const step = -requireNumber(shift.step, { ...shift.range, min: -shift.range.max }, shift.label);
    return shiftNumber(item, { ...shift, path: `system.usesSpent.${abilityId}`, step, blank: 0 });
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
      const view = this.#isClosedTab(id) ? {} : await this.partView(id, context);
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

  protected override async _preparePartContext(partId: string, context: ActorContext): Promise<object> {
    const tab = context.tabs?.[partId];
    return { ...(await super._preparePartContext(partId, context)), tab, ...this.#drawn.get(partId)?.view };
  }

  /** What one part's template needs, besides the context. */
  protected partView(partId: string, context: SheetContext): PartView {
    if (partId === "outline") return outlineView(this.creature);
    if (partId === "inventory") return inventoryView(context.actor, this.browsing);
    const views: Record<string, (context: SheetContext) => object> = {
      header: headerView,
      vitals: vitalsView,
      attributes: attributesView,
      play: playView,
      features: featuresView,
      effects: effectsView,
      biography: biographyView,
    };
    return views[partId]?.(context);
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    listenForSkillDrags(this.element, this.creature);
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

/** All that shows to a user with limited permission, and of an actor whose game this release does not know. */
async function outlineView(actor: CreatureActor): Promise<OutlineView> {
  const { name, img, limited, system } = actor;
  const notes = await richTextView(actor, {
    name: "system.publicNotes",
    label: t("Sheet.publicNotes"),
    editable: false,
  });
  if (limited) return { name, img, notes };
  const scores = Object.entries(system._source.attributes).map(([key, { score }]) => `${key} ${score}`);
  const items = actor.items.contents.map((item) => item.name);
  return {
    name,
    img,
    notes,
    notice: t("Refusal.unknownRuleset", { name, ruleset: system.ruleset }),
    stored: [...scores, ...items],
  };
}
