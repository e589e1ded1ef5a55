import { element } from "../../double/applications/html.ts";
import { Drawn, Panel } from "./panel.ts";
import { button, byName, dragSource, entryRow } from "./widgets.ts";

class Compendium extends Drawn {
  static DEFAULT_OPTIONS = {
    classes: ["preview-window", "compendium-directory"],
    // Beside the sidebar, so that entries can be dragged to a sheet.
    position: { width: 280, height: 640, top: 48, left: innerWidth - 590 },
  };

  get collection() {
    return game.packs.get(this.options.pack);
  }

  async draw() {
    const pack = this.collection;
    const entries = (await pack.getIndex()).contents.sort(byName);
    const rowsIn = (folder) =>
      entries.filter((entry) => (entry.folder ?? null) === folder).map((entry) => entryRow(pack.documentName, entry));
    const folders = pack.folders.contents.sort(byName).map(({ id, uuid, name }) => {
      const list = element("ol", { class: "preview-list" }, rowsIn(id));
      const contents = element("details", { open: true }, element("summary", dragSource("Folder", uuid), name), list);
      return element("li", { class: "directory-item folder", "data-folder-id": id }, contents);
    });
    return element("ol", { class: "directory-list preview-list" }, folders, rowsIn(null));
  }
}

export class CompendiumDirectory extends Panel {
  draw() {
    const rows = game.packs
      .filter((pack) => pack.visible)
      .map((pack) => {
        const { collection, metadata } = pack;
        const window = { title: metadata.label };
        pack.apps[0] ??= new Compendium({ id: `compendium-${metadata.name}`, window, pack: collection });
        const open = () => pack.render(true);
        const attributes = { class: "directory-item entry preview-row", "data-pack": collection };
        return element("li", attributes, button(metadata.label, open, { class: "entry-name" }));
      });
    return element("ol", { class: "directory-list preview-list" }, rows);
  }
}
