import { t } from "../../../i18n.ts";
import { selectField, textField, type Field } from "../../base/fields.ts";
import { richTextView, type RichTextView } from "../../base/rich-text.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { tagsField } from "../tags-field.ts";

export async function biographyView({
  actor,
  editable,
}: SheetContext): Promise<{ origin: Field[]; texts: RichTextView[] }> {
  const { realm, languages } = actor.system._source.origin;
  const realms = actor.system.creature.ruleset.realms.map((value) => ({ value, label: value }));
  return {
    origin: [
      ...(realms.length > 0
        ? [
            selectField("system.origin.realm", t("Sheet.realm"), realm, [
              { value: "", label: t("Common.none") },
              ...realms,
            ]),
          ]
        : []),
      textField("system.origin.languages", t("Sheet.languages"), languages),
      tagsField(actor),
    ],
    texts: await Promise.all([
      richTextView(actor, { name: "system.biography", label: t("Sheet.biography"), editable }),
      richTextView(actor, { name: "system.publicNotes", label: t("Sheet.publicNotes"), editable }),
    ]),
  };
}
