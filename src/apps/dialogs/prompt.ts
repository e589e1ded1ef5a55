import { shapeDocumentName } from "../../compat/shapes.ts";
import { writeHooksOf } from "../../play/base/hooks.ts";
import { Refusal } from "../../rules/refusal.ts";
import { actions } from "../base/clicks.ts";
import { readControl, type FieldValue } from "../base/fields.ts";
import { bookmark } from "../base/keep-focus.ts";
import { RealmspireWindow, type RenderOptions } from "../base/window.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

export type Values = Record<string, FieldValue>;

export const PROMPT_WIDTH = 380;

/** What may change a test's odds or its targets while its dialog is open. */
function tableHooks(): string[] {
  const writes = writeHooksOf("Token", "Wall", "Item", "ActiveEffect");
  return [...writes, "targetToken", "updateActor", `update${shapeDocumentName()}`];
}

/** A small window that asks one thing and is redrawn as the user types. Enter answers it, and Escape gives null. */
export abstract class Prompt<Entered extends Values, Answer> extends RealmspireWindow {
  static override DEFAULT_OPTIONS: ApplicationV2.DefaultOptions = {
    tag: "form",
    classes: ["rs-prompt"],
    position: { width: PROMPT_WIDTH },
    window: { minimizable: false },
    form: {
      handler(this: unknown): void {
        (this as Prompt<Values, unknown>).#submit();
      },
    },
    actions: actions<Prompt<Values, unknown>>({ dismiss: (prompt) => prompt.close() }),
  };

  protected readonly values: Entered;
  /** Whether it is redrawn when the map or a creature changes. */
  protected readonly followsTable: boolean = false;
  readonly #redraw = foundry.utils.debounce(() => void this.render(), 0);
  readonly #problems = new Map<string, string>();
  readonly #title: string;
  #view: object = {};
  #resolve: ((answer: Answer | null) => void) | null = null;
  #refocus: (() => void) | null = null;

  constructor(title: string, values: Entered) {
    super();
    this.#title = title;
    this.values = values;
  }

  override get title(): string {
    return this.#title;
  }

  ask(): Promise<Answer | null> {
    this.#refocus = bookmarkFocus();
    return new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.render({ force: true }).catch(reject);
    });
  }

  protected abstract view(): object;

  /** May refuse, which keeps the window open with the reason. */
  protected abstract answer(): Answer;

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    // What the question is about may be gone, and then the last view stays beside the reason.
    this.#noting("view", () => (this.#view = this.view()));
    return {
      ...(await super._prepareContext(options)),
      ...this.#view,
      problems: [...new Set(this.#problems.values())],
    };
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.element.addEventListener("input", (event) => this.#read(event.target as HTMLInputElement));
    // A fold that opens must not push the buttons off the screen. Its event does not bubble.
    this.element.addEventListener("toggle", () => this.rendered && this.setPosition({}), true);
    // Enter in a list of options does not submit a form by itself.
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target as HTMLElement).matches("select")) return;
      event.preventDefault();
      this.form?.requestSubmit();
    });
    // Foundry's own Escape does not work from inside a form, and from outside it would close every window.
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      void this.close();
    });
  }

  protected override async _onFirstRender(...args: Parameters<ApplicationV2["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    if (this.followsTable) this.listenUntilClosed(tableHooks(), this.#redraw);
  }

  /** A question that starts with a blank to fill in starts there. */
  protected override async _onRender(...args: Parameters<ApplicationV2["_onRender"]>): Promise<void> {
    await super._onRender(...args);
    // A tick may have brought more fields, which must not push the buttons off the screen.
    if (!args[1].isFirstRender) return void this.setPosition({});
    const blank = this.element.querySelector<HTMLElement>('input[data-kind][value=""]:not([data-optional])');
    if (!blank) return;
    this.element.querySelector("[autofocus]")?.removeAttribute("autofocus");
    blank.autofocus = true;
    blank.focus();
  }

  protected override _onClose(options: Parameters<ApplicationV2["_onClose"]>[0]): void {
    super._onClose(options);
    this.#finish(null);
  }

  /** A bad entry leaves the old value in force, and holds back the answer until it is mended. */
  #read(control: HTMLInputElement): void {
    this.#problems.delete("");
    const isValid = this.#noting(control.name, () => ((this.values as Values)[control.name] = readControl(control)));
    control.setCustomValidity(isValid ? "" : (this.#problems.get(control.name) ?? ""));
    void this.render();
  }

  #submit(): void {
    if (this.#noting("", () => this.#finish(this.answer()))) void this.close({ animate: false });
    else void this.render();
  }

  #noting(name: string, task: () => unknown): boolean {
    try {
      task();
      this.#problems.delete(name);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#problems.set(name, error.message);
      return false;
    }
  }

  #finish(answer: Answer | null): void {
    this.#refocus?.();
    this.#resolve?.(answer);
    this.#refocus = this.#resolve = null;
  }
}

/** A way back to the control that the keyboard is on, for when a dialog closes. */
export function bookmarkFocus(): (() => void) | null {
  // oxlint-disable-next-line no-restricted-globals -- A question opens in the main window.
  const opener = document.querySelector<HTMLElement>("[data-keyboard-focus=true]:focus");
  return opener && bookmark(opener);
}
