import { DialogV2 } from "../../double/applications/dialog.ts";
import { element } from "../../double/applications/html.ts";
import { Panel } from "./panel.ts";
import { button, byName, dragSource, dropZone, entryRow, iconButton, onChanges, options } from "./widgets.ts";

const LISTED_FIELDS = ["name", "img", "folder", "ownership"];

abstract class DocumentDirectory extends Panel {
  abstract documentName: string;
  abstract get collection();

  async _onFirstRender() {
    const { documentName } = this;
    onChanges(["Folder"], this.refresh);
    for (const action of ["create", "delete"])
      Hooks.on(action + documentName, (entry) => entry.parent || this.refresh());
    Hooks.on(
      `update${documentName}`,
      (_entry, changes) => LISTED_FIELDS.some((field) => field in changes) && this.refresh(),
    );
    for (const [name, listener] of Object.entries(this.#dropZone(null)))
      this.element.addEventListener(name.slice(2), listener);
  }

  draw() {
    const creates = game.user.isGM && this.documentName !== "JournalEntry";
    const actions = creates && button(`Create ${this.documentName}`, () => this.#create(), { class: "create-entry" });
    return [
      element(
        "header",
        { class: "directory-header" },
        element("div", { class: "header-actions action-buttons" }, actions),
      ),
      element("ol", { class: "directory-list preview-list" }, this.#rows(null)),
    ];
  }

  #rows(folderId: string | null) {
    // An import keeps the id of its compendium's folder, which the world lacks.
    const isInside = (entry) => (game.folders.get(entry._source.folder)?.id ?? null) === folderId;
    const folders = game.folders.filter((folder) => folder.type === this.documentName && isInside(folder));
    const entries = this.collection.filter((entry) => entry.visible && isInside(entry));
    return [
      ...folders.sort(byName).map((folder) => this.#folder(folder)),
      ...entries.sort(byName).map((entry) => this.#entry(entry)),
    ].filter(Boolean);
  }

  #folder({ id, uuid, name }) {
    const rows = this.#rows(id);
    if (rows.length === 0 && !game.user.isGM) return null;
    const contents = element(
      "details",
      { open: true },
      element("summary", dragSource("Folder", uuid), name),
      element("ol", { class: "preview-list" }, rows),
    );
    return element("li", { class: "directory-item folder", "data-folder-id": id, ...this.#dropZone(id) }, contents);
  }

  #entry(entry) {
    const remove = async () => {
      const content = element("p", {}, `Delete ${entry.name}?`).outerHTML;
      if (await DialogV2.confirm({ window: { title: `Delete ${this.documentName}` }, content })) await entry.delete();
    };
    return entryRow(this.documentName, entry, game.user.isGM && iconButton("Delete", "fa-trash", remove));
  }

  #dropZone(folder: string | null) {
    return dropZone(async (data) => {
      if (data.type !== this.documentName || !game.user.isGM) return;
      const { documentClass } = CONFIG[this.documentName];
      const dropped = await documentClass.fromDropData(data);
      if (!dropped.pack && !dropped.parent) return dropped.update({ folder });
      await documentClass.create({
        ...(dropped.pack ? this.collection.fromCompendium(dropped) : dropped.toObject()),
        folder,
      });
    });
  }

  async #create() {
    const { documentClass, typeLabels } = CONFIG[this.documentName];
    const types = documentClass.TYPES.filter((type) => type !== "base").map((type) => [type, typeLabels[type] ?? type]);
    const fields = [
      element("label", {}, "Name", element("input", { name: "name", type: "text", autofocus: true })),
      element(
        "label",
        {},
        "Type",
        element("select", { name: "type", "aria-label": "Type" }, options(Object.fromEntries(types))),
      ),
    ];
    const title = `Create ${this.documentName}`;
    const answer = await DialogV2.input({
      window: { title },
      content: element("div", {}, fields),
      ok: { label: title },
    });
    if (!answer) return;
    const created = await documentClass.create({ ...answer, name: answer.name.trim() || this.documentName });
    await created?.sheet.render({ force: true });
  }
}

export class ActorDirectory extends DocumentDirectory {
  documentName = "Actor";

  get collection() {
    return game.actors;
  }
}

export class ItemDirectory extends DocumentDirectory {
  documentName = "Item";

  get collection() {
    return game.items;
  }
}

export class JournalDirectory extends DocumentDirectory {
  documentName = "JournalEntry";

  get collection() {
    return game.journal;
  }
}
