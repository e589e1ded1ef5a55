import { ApplicationV2 } from "../../double/applications/application.ts";

/** An application that is drawn whole by `draw`. Subclasses take core's names, because hooks are named after them. */
export abstract class Drawn extends ApplicationV2 {
  #stale = false;

  abstract draw(): unknown;

  /** Redraws once for a burst of changes. */
  refresh = (): void => {
    if (this.#stale) return;
    this.#stale = true;
    queueMicrotask(() => {
      this.#stale = false;
      void this.render();
    });
  };

  async _renderHTML() {
    return ([await this.draw()].flat(2) as Node[]).filter(Boolean);
  }

  _replaceHTML(nodes, content) {
    content.replaceChildren(...nodes);
  }
}

/** Takes the place of the page's element with its id. */
export abstract class Panel extends Drawn {
  static DEFAULT_OPTIONS: any = { tag: "section", window: { frame: false, positioned: false } };

  _insertElement(panel) {
    document.getElementById(this.id)!.replaceWith(panel);
  }
}
