import { contentsOf } from "../../../data/item/contents.ts";
import { isCursed, isLockedFor, isUnidentified, knownItem } from "../../../data/item/disguise.ts";
import { heldAbilities } from "../../../data/item/held-abilities.ts";
import { givesEffectsOnUse } from "../../../data/item/item-abilities.ts";
import { isOrigin } from "../../../data/item/origin.ts";
import { t } from "../../../i18n.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import { checkTypedFigure } from "../../../play/inventory/shift-number.ts";
import { ABILITY_CLICKS } from "../../abilities/editor-clicks.ts";
import { AbilityEditor, EDITOR_PARTIALS, type AbilityList } from "../../abilities/editor.ts";
import { actions } from "../../base/clicks.ts";
import { nameField, type FieldValue } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { BaseItemSheet } from "../../base/sheet.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { EFFECT_CLICKS, effectRows, rulesetAround } from "../effect/effect-list.ts";
import { askToAdd } from "../inventory/copy.ts";
import { DISGUISE_CLICKS, disguiseView } from "./disguise-view.ts";
import { itemFields } from "./item-fields.ts";
import { itemSummary } from "./item-summary.ts";
import { listenForFeatureDrops, ORIGIN_CLICKS, originView, readOriginFormula } from "./origin-view.ts";
import { numbersOfItem } from "../../../data/item/item-numbers.ts";
import { hindranceTo } from "../../abilities/hindrance.ts";
import { saveTags, TAGS_FIELD } from "../tags-field.ts";

export class RealmspireItemSheet extends BaseItemSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-item"],
    position: { width: 520 },
    actions: actions<RealmspireItemSheet>({
      ...EFFECT_CLICKS,
      ...ORIGIN_CLICKS,
      ...DISGUISE_CLICKS,
      ...ABILITY_CLICKS,
      addToActor: ({ document: item }) => askToAdd(item),
    }),
  };

  static override PARTS = {
    details: part("item/details", "base/control", "base/field", "base/title", "base/portrait"),
    disguise: part("item/disguise", "base/control", "base/field", "base/rich-text"),
    origin: part("item/origin", "base/control", "base/field"),
    abilities: part("item/abilities", ...EDITOR_PARTIALS),
    description: part("item/description", "base/rich-text"),
    effects: part("item/effects", "effect/list"),
  };

  readonly #abilities = new AbilityEditor(
    () => abilityListOf(knownItem(this.document), this.isEditable),
    () => this.render(),
  );

  override get isEditable(): boolean {
    return super.isEditable && !isLockedFor(game.user, this.document);
  }

  editorAt(): AbilityEditor {
    return this.#abilities;
  }

  override async saveField(name: string, value: FieldValue): Promise<unknown> {
    const item: Item.Implementation = this.document;
    if (name === TAGS_FIELD) return saveTags(item, value);
    checkTypedFigure(item, name, value);
    const isFormula = name.startsWith("system.numbers.");
    return super.saveField(name, isFormula ? readOriginFormula(rulesetAround(item), `${value}`) : value);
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

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    listenForFeatureDrops(this.element, this);
    this.#abilities.listen(this.element);
  }

  /** The window grows as an ability unfolds, and must stay on the screen. */
  protected override async _onRender(
    ...args: Parameters<foundry.applications.api.ApplicationV2["_onRender"]>
  ): Promise<void> {
    await super._onRender(...args);
    if (!args[1].isFirstRender && !this.minimized) this.setPosition({});
  }

  protected override async _prepareContext(
    options: RenderOptions,
  ): Promise<foundry.applications.sheets.ItemSheetV2.RenderContext> {
    const item = knownItem(this.document);
    return Object.assign(await super._prepareContext(options), {
      item,
      system: item.system,
      source: item._source,
      noneKnown: item !== this.document && t("Unidentified.noneKnown"),
    });
  }

  protected override async _preparePartContext(partId: string, shared: object): Promise<object> {
    const context = await super._preparePartContext(partId, shared);
    const [item, editable] = [knownItem(this.document), this.isEditable];
    if (partId === "disguise") return { ...context, ...(await disguiseView(item, editable)) };
    if (partId === "abilities") return { ...context, ...this.#abilities.view() };
    if (partId === "effects") {
      const note = givesEffectsOnUse(item) ? t("Effect.givenOnUse") : item.isPhysical() && t("Effect.onlyInUse");
      return { ...context, note, effects: effectRows(item, item.effects.contents) };
    }
    if (partId === "description") {
      return {
        ...context,
        ...(await richTextView(item, { name: "system.description", label: t("Item.description"), editable })),
      };
    }
    const ruleset = rulesetAround(item);
    if (partId === "origin" && isOrigin(item)) return { ...context, ...originView(item, ruleset) };
    return {
      ...context,
      name: nameField(item),
      kind: [
        game.i18n.localize(`TYPES.Item.${item.type}`),
        isUnidentified(item) && t("Unidentified.tag"),
        isCursed(item) && t("Unidentified.cursed"),
        itemSummary(item, ruleset),
      ]
        .filter(Boolean)
        .join(" · "),
      starter: "starter" in item.system && item.system.starter,
      inputs: itemFields(item, ruleset),
      addable: !item.actor,
      contents: contentsOf(item).map(({ name, system }) => ({ name, quantity: system.quantity })),
    };
  }
}

function abilityListOf(item: Item.Implementation, editable: boolean): AbilityList {
  // A module's item type has no such field.
  const { abilities } = (item.system._source ?? {}) as { abilities?: object[] };
  return {
    name: item.name,
    type: item.type,
    actor: item.actor,
    ruleset: rulesetAround(item),
    stored: abilities ?? [],
    held: heldAbilities(item),
    numbers: numbersOfItem(item),
    hindrance: (id) => hindranceTo(item, id),
    editable: editable && abilities !== undefined,
    async save(edited) {
      // What is added to an unidentified item starts as a secret.
      const isAdded = isUnidentified(item) && edited.length > (abilities?.length ?? 0);
      const saved = isAdded ? edited.with(-1, { ...edited.at(-1), secret: true }) : edited;
      return requireSaved(await item.update({ ["system.abilities" as string]: saved }));
    },
  };
}
