import { DialogV2 } from "./dialog.ts";
import { element } from "./html.ts";

/** Asks for a path: there are no user files to browse. */
export class FilePicker {
  #options;

  constructor(options) {
    this.#options = options;
  }

  static get implementation() {
    return FilePicker;
  }

  async browse() {
    const input = element("input", { name: "path", type: "text", value: this.#options.current, autofocus: true });
    void DialogV2.input({
      window: { title: "Image Browser" },
      position: { width: 420 },
      content: element("label", {}, "Path", input).outerHTML,
      ok: { label: "Select File" },
    }).then((answer) => answer && this.#options.callback(answer.path));
  }

  async render(_options?) {
    await this.browse();
    return this;
  }
}
