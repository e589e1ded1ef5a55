import { instances } from "../../double/applications/application.ts";
import { element } from "../../double/applications/html.ts";
import { Drawn, Panel } from "./panel.ts";
import { button, byName, entryRow } from "./widgets.ts";

class Compendium extends Drawn {
  static DEFAULT_OPTIONS = {
    classes: ["preview-window", "compendium-directory"],
    // Beside the sidebar, so that entries can be dragged to a sheet.
    position: { width: 280, height: 640, top: 48, left: innerWidth - 590 },
  };

  async draw() {
    const pack = game.packs.get(this.options.pack);
    const rows = (await pack.getIndex()).contents.sort(byName).map((entry) => entryRow(pack.documentName, entry));
    return element("ol", { class: "directory-list preview-list" }, rows);
  }
}

export class CompendiumDirectory extends Panel {
  draw() {
    const rows = game.packs
      .filter((pack) => pack.visible)
      .map(({ collection, metadata }) => {
        const id = `compendium-${metadata.name}`;
        const window = { title: metadata.label };
        const open = () =>
          (instances.get(id) ?? new Compendium({ id, window, pack: collection })).render({ force: true });
        const attributes = { class: "directory-item entry preview-row", "data-pack": collection };
        return element("li", attributes, button(metadata.label, open, { class: "entry-name" }));
      });
    return element("ol", { class: "directory-list preview-list" }, rows);
  }
}
