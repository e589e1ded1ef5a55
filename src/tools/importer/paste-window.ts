import { actions } from "../../apps/base/clicks.ts";
import { readControl } from "../../apps/base/fields.ts";
import { part } from "../../apps/base/templates.ts";
import { RealmspireWindow, type RenderOptions } from "../../apps/base/window.ts";
import { attempt } from "../../apps/notices.ts";
import { t } from "../../i18n.ts";
import { writeHooksOf } from "../../play/base/hooks.ts";
import { clamp } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { Catalogue } from "./catalogue.ts";
import { doubtsView, LINES_ON_A_PAGE, pageView, type Preview } from "./marked-view.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

const TYPING_PAUSE_MS = 120;
/** The answers about words, columns and units hold for the next paste too, so that a corrected table reads the same. */
const LASTING = /^(?:label|heading|column|cell|damageType|bulk|money|metres|feet):/;
const ITEM_HOOKS = writeHooksOf("Item", "ActiveEffect");

/** Shows pasted text with each piece marked, and takes the GM's corrections to it. */
export abstract class PasteWindow extends RealmspireWindow {
  static override DEFAULT_OPTIONS: ApplicationV2.DefaultOptions = {
    classes: ["rs-import"],
    position: { width: 1180, height: 700 },
    window: { resizable: true },
    actions: actions<PasteWindow>({
      save: (app) => app.#save(),
      turnPage: (app, { dataset }) => app.#turnTo(app.#page + Number(dataset.step)),
      findLine: (app, { dataset }) => app.#find(Number(dataset.line)),
    }),
  };

  static override PARTS = {
    source: part("importer/source", "base/field", "base/control"),
    doubts: part("importer/doubts", "base/field", "base/control"),
    preview: part("importer/preview", "base/control"),
  };

  /** It outlives the window, so that a stray Escape loses nothing. */
  protected abstract readonly pasted: { text: string; choices: Record<string, string> };
  protected catalogue = new Catalogue([]);
  #opening: string | undefined;
  #lines: Preview["lines"] = [];
  #page = 0;
  #found = 0;
  #isSaving = false;
  readonly #reloadSoon = foundry.utils.debounce(() => void attempt(() => this.#reload()), TYPING_PAUSE_MS);

  /** Reads the text. It may throw a refusal, which is shown in place of the preview. */
  protected abstract preview(): Preview | Promise<Preview>;
  /** What is shown around the text. */
  protected abstract source(): object;
  /** Stores what the text gives, and returns what is to be done once the window has closed. */
  protected abstract store(): Promise<() => unknown>;

  async open(): Promise<void> {
    this.catalogue = await Catalogue.load();
    await this.render({ force: true });
    this.element.querySelector("textarea")?.focus();
  }

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    const { text, choices } = this.pasted;
    const context = { ...(await super._prepareContext(options)), ...this.source(), text: (this.#opening ??= text) };
    try {
      const preview = await this.preview();
      this.#lines = preview.lines;
      this.#page = clamp(Math.ceil(this.#lines.length / LINES_ON_A_PAGE) - 1, 0, Math.max(this.#page, 0));
      const page = pageView(preview, choices, this.#page, this.#found);
      return { ...context, ...doubtsView(preview, choices, this.#found), ...page, ...preview.footer };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...context, refusal: error.message, verb: t("Paste.create") };
    }
  }

  protected override async _onFirstRender(...args: Parameters<ApplicationV2["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    this.listenUntilClosed(ITEM_HOOKS, this.#onItemChange);
  }

  /** The marks depend on the items of the world and its compendia, and not on those of actors. */
  readonly #onItemChange = (changed: Item.Implementation | ActiveEffect.Implementation): void => {
    const item = changed.documentName === "Item" ? changed : changed.parent;
    if (item?.documentName === "Item" && !item.parent) this.#reloadSoon();
  };

  async #reload(): Promise<void> {
    if (!this.rendered) return;
    this.catalogue = await Catalogue.load();
    if (!this.#isSaving) await this.render();
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    const refresh = foundry.utils.debounce(() => void this.render(), TYPING_PAUSE_MS);
    this.element.addEventListener("input", ({ target }) => {
      if (!(target as HTMLElement).matches("textarea")) return;
      this.setText((target as HTMLTextAreaElement).value);
      refresh();
    });
    this.element.addEventListener("change", ({ target }) => {
      const control = target as HTMLInputElement;
      if (!control.matches("textarea")) void attempt(() => this.change(control));
    });
  }

  /** That the GM has checked something holds only until the text changes. */
  protected setText(text: string): void {
    const kept = Object.entries(this.pasted.choices).filter(([key, answer]) =>
      text ? answer !== "true" : LASTING.test(key),
    );
    Object.assign(this.pasted, { text, choices: Object.fromEntries(kept) });
  }

  protected async change(control: HTMLInputElement): Promise<void> {
    const answer = readControl(control);
    if (answer || answer === 0) this.pasted.choices[control.name] = `${answer}`;
    else delete this.pasted.choices[control.name];
    await this.render();
  }

  async #turnTo(page: number): Promise<void> {
    this.#page = page;
    await this.render();
    this.element.querySelector(".rs-import-text")?.scrollTo(0, 0);
  }

  /** Brings a line into view in the marked text, and selects it in the pasted text so that it can be edited. */
  async #find(line: number): Promise<void> {
    this.#found = line;
    await this.#turnTo(Math.floor(this.#lines.findIndex((each) => each.line === line) / LINES_ON_A_PAGE));
    this.element.querySelector(".rs-found")?.scrollIntoView({ block: "center" });
    const area = this.element.querySelector("textarea");
    const [start = 0, end = 0] = [line - 1, line].map((count) => area?.value.split("\n", count).join("\n").length);
    // Browsers scroll to a caret on focus, but not to a selection.
    area?.setSelectionRange(start + 1, start + 1);
    area?.focus();
    area?.setSelectionRange(start + Number(line > 1), end);
    this.element.querySelector<HTMLElement>(".rs-found select")?.focus();
  }

  async #save(): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      const finish = await this.store();
      this.setText("");
      await this.close({ animate: false });
      await finish();
    } finally {
      this.#isSaving = false;
    }
  }
}
