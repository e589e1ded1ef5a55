import type { CreatureActor, PlayableActor } from "../../documents/actor.ts";
import { t } from "../../i18n.ts";
import { setPool } from "../../play/pools.ts";
import { playable } from "../../play/refusal.ts";
import { FORTUNES } from "../../rules/fortune.ts";
import { actions, dataOf } from "../base/clicks.ts";
import type { FieldValue } from "../base/fields.ts";
import { richTextView } from "../base/rich-text.ts";
import { part, type Part } from "../base/templates.ts";
import type { Views } from "../base/view-window.ts";
import { listenForSkillDrags } from "../combat/skill-drags.ts";
import { EFFECT_CLICKS } from "../effect/effect-list.ts";
import { InventorySheet } from "../inventory/inventory-sheet.ts";
import { biographyView } from "./biography-view.ts";
import { CONDITION_CLICKS, effectsView } from "./effects-view.ts";
import { featuresView } from "./features-view.ts";
import { INVENTORY_CLICKS, INVENTORY_PART, inventoryView } from "./inventory-view.ts";
import { ITEM_CLICKS } from "./item-clicks.ts";
import { PLAY_CLICKS } from "./play-clicks.ts";
import { PLAY_PART } from "./play-view.ts";
import { SKILL_CLICKS } from "./skills-view.ts";

/** What every view of a creature is drawn from. */
export interface Looking {
  readonly actor: PlayableActor;
  readonly editable: boolean;
  /** Scores and ranks are inputs, where otherwise they roll. */
  readonly editing: boolean;
}

/** Each tab's view, under the name of its part. */
type Tabs = Record<string, (looking: Looking) => object>;

/** What the character and NPC sheets share: the tabs after the first, and all that a click can do. */
export abstract class CreatureSheet extends InventorySheet {
  static override DEFAULT_OPTIONS: foundry.applications.sheets.ActorSheetV2.DefaultOptions = {
    classes: ["rs-creature"],
    actions: actions<CreatureSheet>({
      ...PLAY_CLICKS,
      ...SKILL_CLICKS,
      ...ITEM_CLICKS,
      ...INVENTORY_CLICKS,
      ...EFFECT_CLICKS,
      ...CONDITION_CLICKS,
      showTab: (sheet, control) => sheet.showTab(dataOf(control, "choice")),
      toggleEditing: (sheet) => sheet.#toggleEditing(),
    }),
  };

  static override PARTS: Record<string, Part> = {
    header: part("actor/header", "base/control"),
    attributes: part("actor/attributes", "actor/attribute", "base/control"),
    tabs: part("actor/tabs"),
    play: PLAY_PART,
    inventory: INVENTORY_PART,
    features: part("actor/features"),
    effects: part("actor/effects", "effect/list"),
    biography: part("actor/biography", "base/control", "base/field", "base/rich-text"),
    outline: part("actor/outline", "base/rich-text"),
  };

  #tab = "play";
  #editing = false;

  get creature(): CreatureActor {
    return this.document as CreatureActor;
  }

  override get isEditable(): boolean {
    return super.isEditable && this.document.isPlayable();
  }

  override views(): Views {
    const actor = this.creature;
    if (actor.limited || !actor.isPlayable()) return { outline: outlineView(actor) };
    return this.creatureViews({ actor, editable: this.isEditable, editing: this.isEditable && this.#editing });
  }

  override async saveField(name: string, value: FieldValue): Promise<unknown> {
    const pool = /^system\.pools\.(\w+)\.value$/.exec(name)?.[1];
    if (pool) return setPool(this.document, pool, Number(value));
    const [, assigned] = /^assign\.(\w+)$/.exec(name) ?? [];
    if (assigned)
      return (await import("../../play/creation.ts")).assignScore(playable(this.document), assigned, Number(value));
    const kind = FORTUNES.find((each) => name === `system.fortune.${each}`);
    if (kind)
      return (await import("../../play/creation-rolls.ts")).enterFortune(playable(this.document), kind, `${value}`);
    return super.saveField(name, name.endsWith(".rank") ? Number(value) : value);
  }

  async showTab(tab: string): Promise<void> {
    await this.saveEditors();
    this.#tab = tab;
    await this.render();
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    listenForSkillDrags(this.element, this.document);
  }

  protected abstract creatureViews(looking: Looking): Views;

  /** The tab bar and the open tab. */
  protected tabViews(looking: Looking, play: (looking: Looking) => object, extra: Tabs = {}): Views {
    const views: Tabs = {
      play,
      inventory: (shown: Looking) => inventoryView(shown, this),
      features: featuresView,
      effects: effectsView,
      ...extra,
      biography: biographyView,
    };
    return {
      tabs: { tabs: Object.keys(views).map((id) => ({ id, label: t(`Sheet.tabs.${id}`), active: id === this.#tab })) },
      [this.#tab]: (views[this.#tab] ?? play)(looking),
    };
  }

  async #toggleEditing(): Promise<void> {
    this.#editing = !this.#editing;
    await this.showTab("play");
  }
}

/** All that shows to a user with limited permission, and of an actor whose game this release does not know. */
async function outlineView(actor: CreatureActor): Promise<object> {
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
