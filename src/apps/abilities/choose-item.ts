import { t } from "../../i18n.ts";
import { libraryItems } from "../../play/inventory/library.ts";
import type { ItemCopy } from "../../rules/abilities/fields.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { Refusal } from "../../rules/refusal.ts";
import { selectField } from "../base/fields.ts";
import { ask } from "../dialogs/question.ts";

const TYPES = ["weapon", "armor", "gear", "perk", "spell"];

/** Asks which item an ability gives. The ability keeps a copy, so that it works in any world. Null on Cancel. */
export async function chooseItem(ruleset: Ruleset): Promise<ItemCopy | null> {
  const library = await libraryItems(undefined, ruleset);
  const ofType = (wanted: string): Item.Stored[] => library.filter(({ type }) => type === wanted);
  const types = TYPES.filter((type) => ofType(type).length > 0);
  const shown = (type: string, uuid: string): Item.Stored | undefined =>
    ofType(type).find((item) => item.uuid === uuid) ?? ofType(type)[0];
  return ask({
    title: t("Ability.item.choose"),
    text: t("Ability.item.chooseHint"),
    verb: t("Ability.editor.done"),
    values: { type: types[0] ?? "", uuid: "" },
    fields: ({ type, uuid }) => [
      selectField(
        "type",
        t("Ability.field.type"),
        type,
        types.map((value) => ({ value, label: game.i18n.localize(`TYPES.Item.${value}`) })),
      ),
      selectField(
        "uuid",
        t("Ability.field.copy"),
        shown(type, uuid)?.uuid ?? "",
        ofType(type).map((item) => ({ value: item.uuid, label: item.name })),
      ),
    ],
    answer(values) {
      const item = shown(values.type, values.uuid);
      if (!item) throw new Refusal("noItem");
      const { name, type, img, system, effects } = item.toObject() as unknown as Record<string, unknown>;
      return JSON.parse(JSON.stringify({ name, type, img, system, effects })) as ItemCopy;
    },
  });
}
