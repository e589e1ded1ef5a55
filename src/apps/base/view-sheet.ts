import { isNewer } from "../../data/format.ts";
import { Refusal, requireSaved } from "../../play/commands/refusal.ts";
import { own } from "../../rules/records.ts";
import { reportFailure } from "../notices.ts";
import { actions, handleClick, type Click } from "./clicks.ts";
import { readControl, resetControl, type FieldValue } from "./fields.ts";
import { isGain, saveGain } from "./gains.ts";
import type { Part } from "./templates.ts";
import { withViews, type Views } from "./view-window.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;
import DocumentSheetV2 = foundry.applications.api.DocumentSheetV2;
import sheets = foundry.applications.sheets;

interface SheetDocument {
  readonly img?: string | null;
  readonly system?: unknown;
  readonly _source: object;
  update(changes: Record<string, unknown>): Promise<unknown>;
}

/** What one sheet shows and does. Foundry needs a sheet's class at start-up; this loads when the sheet is first drawn. */
export interface Contents<Sheet> {
  readonly parts: Record<string, Part>;
  /** By `data-action`. */
  readonly clicks: Record<string, Click<Sheet>>;
  readonly views: () => Views;
  /** For a sheet with fields that are not paths in its document. */
  readonly saveField?: (name: string, value: FieldValue) => Promise<unknown>;
  /** Called with each new frame. */
  readonly listen?: (frame: HTMLElement) => void;
}

export async function writeField(subject: SheetDocument, path: string, value: FieldValue): Promise<unknown> {
  if (foundry.utils.getProperty(subject._source, path) === value) return undefined;
  return requireSaved(await subject.update({ [path]: value }));
}

// As in view-window.ts, the mixin's result is spelt out for each of Foundry's sheets.
declare class AnySheet extends ApplicationV2 {
  get document(): SheetDocument;
  get isEditable(): boolean;
  protected _processFormData(): object;
  protected _toggleDisabled(disabled: boolean): void;
}

declare abstract class ActorViewSheetType extends sheets.ActorSheetV2 {
  protected abstract loadContents(): Promise<Contents<never>>;
  saveField(name: string, value: FieldValue): Promise<unknown>;
  saveEditors(): Promise<void>;
}

declare abstract class ItemViewSheetType extends sheets.ItemSheetV2 {
  protected abstract loadContents(): Promise<Contents<never>>;
}

declare abstract class EffectViewSheetType extends DocumentSheetV2<ActiveEffect.Implementation> {
  protected abstract loadContents(): Promise<Contents<never>>;
}

/**
 * A sheet that saves one field at a time. Foundry would send the whole form, so that one bad field blocks the rest,
 * and a field drawn before another user's change writes the old value back.
 */
function withFields(Base: object): object {
  abstract class ViewSheet extends (withViews(Base as typeof ApplicationV2) as unknown as typeof AnySheet) {
    static override DEFAULT_OPTIONS: ApplicationV2.DefaultOptions = {
      window: { resizable: true },
      actions: actions<ViewSheet>({ pickImage: (sheet) => sheet.#pickImage() }),
    };

    #loading: Promise<Contents<ViewSheet>> | undefined;
    #contents: Contents<ViewSheet> | undefined;

    protected abstract loadContents(): Promise<Contents<ViewSheet>>;

    override get isEditable(): boolean {
      return super.isEditable && !isNewer(this.document);
    }

    override async render(...args: unknown[]): Promise<this> {
      await this.#load();
      return super.render(...(args as []));
    }

    async saveField(name: string, value: FieldValue): Promise<unknown> {
      const { saveField } = this.#contents ?? (await this.#load());
      return saveField ? saveField(name, value) : writeField(this.document, name, value);
    }

    /** Text in an open editor would otherwise go with its element. */
    async saveEditors(): Promise<void> {
      const editors = this.element.querySelectorAll<HTMLInputElement>("prose-mirror[name]");
      await Promise.all([...editors].map((editor) => this.#save(editor)));
    }

    protected views(): Views {
      return this.#contents?.views() ?? {};
    }

    protected _configureRenderParts(): Record<string, Part> {
      return { ...this.#contents?.parts };
    }

    protected override async _onFirstRender(...args: Parameters<ApplicationV2["_onFirstRender"]>): Promise<void> {
      await super._onFirstRender(...args);
      // A newer world has its lasting notice already.
      if (isNewer(this.document) && !isNewer()) reportFailure(new Refusal("newerFormat"));
    }

    protected override _attachFrameListeners(): void {
      super._attachFrameListeners();
      this.#contents?.listen?.(this.element);
    }

    /** Foundry passes on the clicks of every mouse button. */
    protected override _onClickAction(event: PointerEvent, control: ApplicationV2.ActionTarget): void {
      const click = own(this.#contents?.clicks ?? {}, control.dataset.action);
      if (!click) super._onClickAction(event, control);
      else if (event.button === 0) void handleClick(click, this, control, event);
    }

    protected override _onChangeForm(config: ApplicationV2.FormConfiguration, event: Event): void {
      const control = event.target as HTMLInputElement;
      if (control.name) void this.#save(control);
      else super._onChangeForm(config, event);
    }

    protected override _processFormData(): object {
      return {};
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

    async #load(): Promise<Contents<ViewSheet>> {
      return (this.#contents = await (this.#loading ??= this.loadContents()));
    }

    async #save(control: HTMLInputElement): Promise<void> {
      if (!this.isEditable) return;
      try {
        if (isGain(control)) await saveGain(this, control);
        else {
          const value = readControl(control);
          if (control.type === "text") control.value = `${value ?? ""}`;
          await this.saveField(control.name, value);
        }
      } catch (error) {
        resetControl(control);
        reportFailure(error);
      }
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
  return ViewSheet;
}

export const ActorViewSheet = withFields(sheets.ActorSheetV2) as typeof ActorViewSheetType;
export const ItemViewSheet = withFields(sheets.ItemSheetV2) as typeof ItemViewSheetType;
export const EffectViewSheet = withFields(DocumentSheetV2) as typeof EffectViewSheetType;
