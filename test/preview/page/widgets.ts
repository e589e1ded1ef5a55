import { setDragData } from "../../double/applications/drag-drop.ts";
import { element, icon } from "../../double/applications/html.ts";
import { TextEditor } from "../../double/applications/text-editor.ts";

export const button = (label: string, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

export const iconButton = (label: string, glyph: string, onclick, attributes = {}) =>
  element(
    "button",
    { type: "button", class: "icon", "aria-label": label, "data-tooltip-text": label, onclick, ...attributes },
    icon(`fa-solid ${glyph}`),
  );

export const picture = (src, alt = "") => src && element("img", { src, alt, draggable: "false" });

export const hint = (text: string) => element("p", { class: "preview-hint" }, text);

export const options = (choices: Record<string, string>, chosen?: unknown) =>
  Object.entries(choices).map(([value, label]) =>
    element("option", { value, selected: value === String(chosen) }, game.i18n.localize(label)),
  );

/** Attributes that make an element take dropped documents. */
export const dropZone = (onDrop: (data, event: DragEvent) => unknown) => ({
  ondragover: (event) => event.preventDefault(),
  ondrop: (event) => {
    event.preventDefault();
    event.stopPropagation();
    return onDrop(TextEditor.getDragEventData(event), event);
  },
});

/** Attributes that let a document be dragged. As with Foundry's DragDrop, the event goes no further. */
export const dragSource = (type: string, uuid: string) => ({
  draggable: "true",
  ondragstart: (event) => {
    setDragData(event, { type, uuid });
    event.stopPropagation();
  },
});

/** A row for a world document or a pack's index entry. */
export function entryRow(type: string, { _id, uuid, name, img }, ...controls) {
  const open = async () => (await foundry.utils.fromUuid(uuid)).sheet.render({ force: true });
  const attributes = {
    class: "directory-item entry document preview-row",
    "data-entry-id": _id,
    "data-uuid": uuid,
    ...dragSource(type, uuid),
  };
  return element("li", attributes, picture(img), button(name, open, { class: "entry-name" }), controls);
}

export const byName = (a, b) => a.name.localeCompare(b.name);

export function onChanges(documentNames: string[], listener): void {
  for (const name of documentNames)
    for (const action of ["create", "update", "delete"]) Hooks.on(action + name, listener);
}
