import { isNewer } from "../../data/format.ts";
import { onDemand } from "../../on-demand.ts";
import { requireNumber, requireSaved } from "../../play/base/checks.ts";
import type { Shift } from "../../play/inventory/shift-number.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import { reportFailure } from "../notices.ts";
import { actions, inTurn } from "./clicks.ts";
import { isDeleted, keepDraft } from "./drafts.ts";
import { isEdited, labelOf, rangeOf, readControl, resetControl, type FieldValue, readNumber } from "./fields.ts";
import { editorText, OPEN_EDITOR } from "./rich-text.ts";
import type { PartView, SheetContents } from "./sheet-contents.ts";
import type { Part } from "./templates.ts";
import { isFromTemplate, WindowMixin, type RenderOptions } from "./window.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;
import DocumentSheetV2 = foundry.applications.api.DocumentSheetV2;
import sheets = foundry.applications.sheets;

const { shiftNumber } = onDemand(() => import("../../play/inventory/shift-number.ts"));

export const POOL_FIELD = /^system\.pools\.(\w+)\.value$/;

interface SheetDocument {
  readonly uuid: string;
  readonly pack: string | null;
  readonly name: string;
  readonly img?: string | null;
  readonly system?: unknown;
  readonly _source: object;
  update(changes: Record<string, unknown>): Promise<unknown>;
}

// As in window.ts, the members in use are listed here, and the mixin's result is spelt out for each of Foundry's sheets.
declare class AnySheet extends ApplicationV2 {
  get document(): SheetDocument;
  get isEditable(): boolean;
  protected _processFormData(event: Event, form: HTMLFormElement, data: { object: object }): object;
  protected _processSubmitData(event: Event, form: HTMLFormElement, changes: object, options?: object): Promise<void>;
  protected _toggleDisabled(disabled: boolean): void;
  protected _preparePartContext(partId: string, context: object): Promise<object>;
  protected loadContents(): Promise<SheetContents>;
}

declare abstract class ActorSheetType extends sheets.ActorSheetV2 {
  static PARTS: Record<string, Part>;
  saveField(name: string, value: FieldValue): Promise<unknown>;
  shiftField(shift: Shift): Promise<unknown>;
  saveEditors(): Promise<void>;
  get parts(): Record<string, HTMLElement>;
  protected partView(partId: string, context: object): PartView;
  protected _configureRenderParts(options: RenderOptions): Record<string, Part>;
  protected abstract loadContents(): Promise<SheetContents>;
  protected listenUntilClosed(hooks: readonly string[], listener: () => unknown): void;
}

declare abstract class ItemSheetType extends sheets.ItemSheetV2 {
  static PARTS: Record<string, Part>;
  protected _configureRenderParts(options: RenderOptions): Record<string, Part>;
  saveField(name: string, value: FieldValue): Promise<unknown>;
  protected abstract loadContents(): Promise<SheetContents>;
}

declare abstract class EffectSheetType extends DocumentSheetV2<ActiveEffect.Implementation> {
  static PARTS: Record<string, Part>;
  saveField(name: string, value: FieldValue): Promise<unknown>;
  protected abstract loadContents(): Promise<SheetContents>;
}

/**
 * A sheet that saves one field at a time. Foundry would send the whole form, so that one bad field blocks the rest,
 * and a field drawn before another user's change writes the old value back.
 */
function SheetMixin(Base: object): object {
  class RealmspireSheet extends (WindowMixin(Base as typeof ApplicationV2) as unknown as typeof AnySheet) {
    static override DEFAULT_OPTIONS: ApplicationV2.DefaultOptions = {
      window: { resizable: true },
      actions: actions<RealmspireSheet>({ pickImage: (sheet) => sheet.#pickImage() }),
    };

    #contents: SheetContents | undefined;

    /** The names of the fields whose typed changes are on their way, once for each change. */
    readonly #shifting: string[] = [];

    override get isEditable(): boolean {
      return super.isEditable && !isNewer(this.document);
    }

    async saveField(name: string, value: FieldValue): Promise<unknown> {
      const contents = this.#contents ?? (await this.#load());
      return contents.saveField ? contents.saveField(name, value) : savePath(this.document, name, value);
    }

    async shiftField(shift: Shift): Promise<unknown> {
      const contents = this.#contents ?? (await this.#load());
      return contents.shiftField ? contents.shiftField(shift) : shiftPath(this.document, shift);
    }

    /** Text in an open editor would otherwise go with its element. An untouched one must not undo another user's edit. */
    async saveEditors(): Promise<void> {
      const editors = [...this.element.querySelectorAll<HTMLInputElement>(OPEN_EDITOR)];
      const edited = editors.filter((editor) => editorText(editor) !== editor.dataset.source);
      await Promise.all(edited.map((editor) => this.#save(editor)));
    }

    protected override async _prepareContext(options: RenderOptions): Promise<ApplicationV2.RenderContext> {
      const contents = this.#contents ?? (await this.#load());
      return Object.assign(await super._prepareContext(options), await contents.context?.());
    }

    protected override async _preparePartContext(partId: string, context: object): Promise<object> {
      return { ...(await super._preparePartContext(partId, context)), ...(await this.partView(partId, context)) };
    }

    protected partView(partId: string, context: object): PartView {
      return this.#contents?.partView(partId, context);
    }

    /** Foundry calls this, with any mouse button, for an action that is not among the class's own. */
    protected override _onClickAction(event: PointerEvent, control: HTMLElement): void {
      if (event.button === 0) own(this.#contents?.clicks ?? {}, control.dataset.action ?? "")?.(event, control);
    }

    protected override async _onFirstRender(...args: Parameters<ApplicationV2["_onFirstRender"]>): Promise<void> {
      await super._onFirstRender(...args);
      // A newer world has its lasting notice already.
      if (isNewer(this.document) && !isNewer()) reportFailure(new Refusal("newerFormat"));
    }

    protected override _attachFrameListeners(): void {
      super._attachFrameListeners();
      // An editor that closes with no change may be showing text that another user has replaced since.
      this.element.addEventListener("save", () => void this.render(), { capture: true });
      // Foundry's own handler knows only an actor's own effects, and on 13 an item's sheet has none.
      this.element.addEventListener("dragstart", ({ target, dataTransfer }) => {
        const uuid = (target as Partial<HTMLElement>).dataset?.effectUuid;
        if (uuid) dataTransfer?.setData("text/plain", JSON.stringify({ type: "ActiveEffect", uuid }));
      });
      this.#listenForRetyping();
      this.#contents?.listen?.(this.element);
    }

    /** A field shows its old number while a `+5` is on its way. A browser reports no change if that number is typed again. */
    #listenForRetyping(): void {
      let retyped: string | null = null;
      this.element.addEventListener("input", ({ target }) => {
        const control = target as HTMLInputElement;
        retyped = this.#shifting.includes(control.name) && !isEdited(control) ? control.value : null;
      });
      const commit = ({ target }: Event): void => {
        const control = target as HTMLInputElement;
        if (control.value === retyped) void this.#save(control);
        retyped = null;
      };
      this.element.addEventListener("focusout", commit);
      this.element.addEventListener("keydown", (event) => event.key === "Enter" && commit(event));
    }

    protected override _onChangeForm(config: ApplicationV2.FormConfiguration, event: Event): void {
      const control = event.target as HTMLInputElement;
      if (control.name) void this.#save(control);
      else super._onChangeForm(config, event);
    }

    /** For `submit()`: the fields that modules have added go Foundry's way. */
    protected override _processFormData(event: Event, form: HTMLFormElement, data: { object: object }): object {
      const added = new Set(this.#controls().flatMap((control) => (isFromTemplate(control) ? [] : control.name)));
      const object = Object.fromEntries(Object.entries(data.object).filter(([name]) => added.has(name)));
      return foundry.utils.expandObject(object) as object;
    }

    /** For `submit()`: of our own fields, those are saved that differ from what was drawn. */
    protected override async _processSubmitData(...args: Parameters<AnySheet["_processSubmitData"]>): Promise<void> {
      const edited = this.#controls().filter((control) => isFromTemplate(control) && isEdited(control));
      await Promise.all([this.saveEditors(), ...edited.map((control) => this.#save(control))]);
      if (Object.keys(args[2]).length > 0) await super._processSubmitData(...args);
    }

    /** Tabs and other controls marked `data-looks` change nothing, so they work for those who may only look. */
    protected override _toggleDisabled(disabled: boolean): void {
      super._toggleDisabled(disabled);
      for (const control of this.element.querySelectorAll<HTMLButtonElement>("[data-looks]")) control.disabled = false;
    }

    protected override async _preClose(options: Parameters<ApplicationV2["_preClose"]>[0]): Promise<void> {
      await super._preClose(options);
      if (this.element) await this.saveEditors();
    }

    async #load(): Promise<SheetContents> {
      const loaded = await this.loadContents();
      return (this.#contents ??= loaded);
    }

    #controls(): HTMLInputElement[] {
      return [...this.element.querySelectorAll<HTMLInputElement>("[name]")];
    }

    async #save(control: HTMLInputElement): Promise<void> {
      if (!this.isEditable) return;
      const { name } = control;
      try {
        if (control.matches("prose-mirror") && isDeleted(this.document))
          return await keepDraft(this.document, name, editorText(control));
        if (isRelative(control)) return await this.#shift(readShift(control));
        const value = this.#read(control);
        await inTurn(`${this.id} ${name}`, () => this.saveField(name, value));
      } catch (error) {
        resetControl(control);
        reportFailure(error);
      }
    }

    async #shift(shift: Shift): Promise<void> {
      this.#shifting.push(shift.path);
      try {
        await inTurn(`${this.id} ${shift.path}`, () => this.shiftField(shift));
      } finally {
        this.#shifting.splice(this.#shifting.indexOf(shift.path), 1);
      }
    }

    #read(control: HTMLInputElement): FieldValue {
      if (control.matches("prose-mirror")) return editorText(control);
      if (!isFromTemplate(control)) {
        const { object } = new foundry.applications.ux.FormDataExtended(this.element as HTMLFormElement);
        return object[control.name] as FieldValue;
      }
      const value = readControl(control);
      if (control.type === "text") control.value = `${value ?? ""}`;
      return value;
    }

    async #pickImage(): Promise<void> {
      const picker = new foundry.applications.apps.FilePicker.implementation({
        type: "image",
        current: this.document.img ?? "",
        callback: (img: string) => void this.saveField("img", img).catch(reportFailure),
      });
      await picker.browse();
    }
  }
  return RealmspireSheet;
}

export async function savePath(subject: SheetDocument, path: string, value: FieldValue): Promise<unknown> {
  if (foundry.utils.getProperty(subject._source, path) === value) return undefined;
  return requireSaved(await subject.update({ [path]: value }));
}

/** Sends a typed `+5` or `-3` as the change that it is. */
export async function shiftPath(subject: SheetDocument, shift: Shift): Promise<unknown> {
  requireNumber(Math.abs(shift.step), { ...shift.range, min: 0 }, shift.label);
  return shiftNumber(subject as Actor.Implementation, shift);
}

/** As on the token HUD, `+5` adds and `-5` takes away. Only a modifier, which is signed by nature, is set to it. */
function isRelative({ name, value, dataset: { kind, min } }: HTMLInputElement): boolean {
  if (kind !== "number") return false;
  return (Number(min) >= 0 || POOL_FIELD.test(name)) && /^[\s\p{Cf}]*[+＋−\p{Pd}]/u.test(value);
}

function readShift(control: HTMLInputElement): Shift {
  const { name: path, defaultValue, placeholder } = control;
  const step = readNumber(control) ?? Number.NaN;
  // Text that differs from what was drawn would count as still being typed, and so outlive the redraw.
  control.value = defaultValue;
  const blank = readTypedNumber(defaultValue || placeholder) ?? 0;
  return { path, step, blank, range: rangeOf(control), label: labelOf(control) };
}

export const BaseActorSheet = SheetMixin(sheets.ActorSheetV2) as typeof ActorSheetType;
export const BaseItemSheet = SheetMixin(sheets.ItemSheetV2) as typeof ItemSheetType;
export const BaseEffectSheet = SheetMixin(DocumentSheetV2) as typeof EffectSheetType;
