import { storedTags } from "../../data/tags.ts";
import { t } from "../../i18n.ts";
import { readTags } from "../../rules/text/tags.ts";
import { textField, type Field, type FieldValue } from "../base/fields.ts";

export const TAGS_FIELD = "system.tags";

interface Tagged {
  readonly system: object;
  update(data: object): Promise<unknown>;
}

export function tagsField(document: Pick<Tagged, "system">): Field {
  return textField(TAGS_FIELD, t("Common.tags"), storedTags(document).join(", "), {
    placeholder: t("Common.tagsHint"),
  });
}

export function saveTags(document: Tagged, typed: FieldValue): Promise<unknown> {
  return document.update({ [TAGS_FIELD]: readTags(`${typed ?? ""}`) });
}
