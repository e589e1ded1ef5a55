import { ApplicationV2 } from "./application.ts";
import { FormDataExtended } from "./form-data-extended.ts";
import { clean, element, icon, parse } from "./html.ts";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS: any = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
    window: { minimizable: false },
  };

  _initializeApplicationOptions(options) {
    const merged = super._initializeApplicationOptions(options);
    if (!merged.buttons?.length) throw new Error("A dialog needs at least one button.");
    const { content = "" } = merged;
    if (typeof content !== "string" && (content.tagName !== "DIV" || content.attributes.length > 0)) {
      throw new Error("A dialog's content element must be a div with no attributes.");
    }
    // An element is only trusted, not kept: its listeners are lost.
    merged.content = (typeof content === "string" ? element("div", {}, clean(content)) : content).innerHTML;
    merged.buttons = Object.fromEntries(merged.buttons.map((button) => [button.action, button]));
    for (const action of Object.keys(merged.buttons)) merged.actions[action] = DialogV2._onClickButton;
    return merged;
  }

  async _renderHTML() {
    const buttons = Object.values<any>(this.options.buttons);
    const preferred = buttons.find((button) => button.default) ?? buttons[0];
    const draw = (button) =>
      element(
        "button",
        {
          type: button.type ?? "submit",
          class: button.class,
          disabled: button.disabled,
          autofocus: button === preferred,
          "data-action": button.action,
        },
        button.icon && icon(button.icon),
        element("span", {}, game.i18n.localize(button.label)),
      );
    return element(
      "form",
      { class: "dialog-form standard-form", onsubmit: (event) => this._onSubmit(event.submitter, event) },
      element("div", { class: "dialog-content standard-form" }, parse(this.options.content)),
      element("footer", { class: "form-footer" }, buttons.map(draw)),
    );
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.element.addEventListener("keydown", (event) => this._onKeyDown(event));
  }

  _onKeyDown(event) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    void this.close();
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons[target?.dataset.action];
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  /** A click skips the browser's form validation, so `required`, `min` and `max` guard nothing. */
  static _onClickButton(this: DialogV2, event, target) {
    return this._onSubmit(target, event);
  }

  static wait({ rejectClose = false, close, render, ...config }: any): Promise<any> {
    return new Promise((resolve, reject) => {
      const submit = async (result, dialog) => {
        await config.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...config, submit });
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("The dialog was dismissed."));
        else resolve(result ?? null);
      });
      if (render) dialog.addEventListener("render", (event) => render(event, dialog));
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...config }: any = {}) {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...config }: any = {}) {
    const answer = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...config, buttons: [answer, ...buttons] });
  }

  static input({ ok, ...config }: any = {}) {
    return this.prompt({
      ...config,
      ok: { callback: (_event, button) => new FormDataExtended(button.form).object, ...ok },
    });
  }
}
