import { element, icon } from "./html.ts";

class HTMLEnrichedContentElement extends HTMLElement {
  connectedCallback() {
    CONFIG.TextEditor.enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender(this);
  }
}

/** Like Foundry's, it reads its value and enriched children once and then owns its content. */
class HTMLProseMirrorElement extends HTMLElement {
  static formAssociated = true;

  #value?: string;
  #enriched?: string;
  #editor?: HTMLElement;

  get name() {
    return this.getAttribute("name") ?? "";
  }

  get value() {
    return this.#editor?.innerHTML ?? this.#value ?? this.getAttribute("value") ?? "";
  }

  set value(value) {
    this.#value = value;
  }

  get open() {
    return this.#editor !== undefined;
  }

  get disabled() {
    return this.hasAttribute("disabled");
  }

  set disabled(disabled) {
    this.toggleAttribute("disabled", disabled);
    if (this.isConnected) this.#draw(false);
  }

  connectedCallback() {
    this.#value = this.value;
    this.#enriched ??= this.innerHTML;
    this.removeAttribute("value");
    this.#draw(this.hasAttribute("open"));
  }

  #draw(opened: boolean) {
    const toggled = this.hasAttribute("toggled");
    const active = !this.disabled && (opened || !toggled);
    const content = element("div", { class: "editor-content" });
    content.innerHTML = active || !toggled ? this.#value : this.#enriched;
    this.#editor = active ? content : undefined;
    this.classList.add("editor", "prosemirror");
    this.classList.toggle("active", active);
    this.classList.toggle("inactive", !active);
    if (!active) {
      const edit = { type: "button", class: "icon toggle", "aria-label": "Edit", disabled: this.disabled };
      return this.replaceChildren(
        content,
        element("button", { ...edit, onclick: () => this.#draw(true) }, icon("fa-solid fa-pen-to-square")),
      );
    }
    content.classList.add("ProseMirror");
    for (const [name, value] of Object.entries({ contenteditable: "true", role: "textbox", "aria-label": "Editor" })) {
      content.setAttribute(name, value);
    }
    const save = element(
      "button",
      { type: "button", "aria-label": "Save", onclick: () => this.#save() },
      icon("fa-solid fa-floppy-disk"),
    );
    this.replaceChildren(
      element("div", { class: "editor-menu" }, save),
      element("div", { class: "editor-container" }, content),
    );
    if (opened) content.focus();
  }

  #save() {
    const changed = this.value !== this.#value;
    this.#value = this.value;
    this.#draw(false);
    this.dispatchEvent(new Event("save", { bubbles: true }));
    if (changed) this.dispatchEvent(new Event("change", { bubbles: true, cancelable: true }));
  }
}

export function defineElements(): void {
  customElements.define("enriched-content", HTMLEnrichedContentElement);
  customElements.define("prose-mirror", HTMLProseMirrorElement);
}
