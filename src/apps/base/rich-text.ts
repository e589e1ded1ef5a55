import { knownItem } from "../../data/item/disguise.ts";

export const OPEN_EDITOR = "prose-mirror:is(.active, [open])";

export interface RichTextView {
  name: string;
  label: string;
  uuid: string | null;
  html: string;
  /** The stored text, with its secrets, which only an editor is given. */
  source: string | null;
  editable: boolean;
}

/** The model of `templates/base/rich-text.hbs`. */
export async function richTextView(
  owner: Actor.Implementation | Item.Implementation | ActiveEffect.Implementation,
  field: Pick<RichTextView, "name" | "label" | "editable">,
): Promise<RichTextView> {
  const known = owner instanceof Item ? knownItem(owner) : owner;
  const source = (foundry.utils.getProperty(known._source, field.name) as string | undefined) ?? "";
  const options = { secrets: owner.isOwner, relativeTo: owner };
  const html = await foundry.applications.ux.TextEditor.implementation.enrichHTML(source, options);
  return { ...field, uuid: owner.uuid, html, source: field.editable ? source : null };
}

/** In source mode, the editor's own value lacks what has been typed (foundryvtt issue 13605). */
export function editorText(editor: HTMLInputElement): string {
  return (editor.querySelector<HTMLTextAreaElement>("code-mirror, textarea") ?? editor).value;
}
