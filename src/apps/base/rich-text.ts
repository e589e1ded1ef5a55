export interface RichTextView {
  name: string;
  label: string;
  uuid: string;
  html: string;
  /** The stored text, with its secrets, which only an editor is given. */
  source: string | null;
  editable: boolean;
}

/** The model of `templates/base/rich-text.hbs`. */
export async function richTextView(
  owner: Actor.Implementation | Item.Implementation,
  field: Pick<RichTextView, "name" | "label" | "editable">,
): Promise<RichTextView> {
  const source = foundry.utils.getProperty(owner._source, field.name) as string;
  const options = { secrets: owner.isOwner, relativeTo: owner };
  const html = await foundry.applications.ux.TextEditor.implementation.enrichHTML(source, options);
  return { ...field, uuid: owner.uuid, html, source: field.editable ? source : null };
}
