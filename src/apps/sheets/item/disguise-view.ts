import { rulesetAround } from "../../../data/bearer.ts";
import { isUnidentified, knownItem, lookOf } from "../../../data/item/disguise.ts";
import type { PhysicalItem } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import { identify, makeUnidentified } from "../../../play/inventory/identify.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { sentencesOf } from "../../abilities/item-text.ts";
import type { Click } from "../../base/clicks.ts";
import { checkField, numberField, textField } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { attempt } from "../../notices.ts";
import { effectRows } from "../effect/effect-list.ts";

/** The model of `templates/item/disguise.hbs`, which only a GM is shown. */
export async function disguiseView(item: Item.Implementation, editable: boolean): Promise<object> {
  const { cursed, unidentified } = (item as PhysicalItem).system._source;
  const curse = checkField("system.cursed", t("Unidentified.cursed"), cursed);
  if (!isUnidentified(item)) return { curse };
  const look = lookOf(item as PhysicalItem);
  const known = knownItem(item, null);
  const description = { name: "system.unidentified.description", label: t("Unidentified.description"), editable };
  return {
    curse,
    disguise: {
      img: look.img,
      inputs: [
        textField("system.unidentified.name", t("Unidentified.shownName"), unidentified.name, {
          optional: true,
          placeholder: look.name,
        }),
        numberField("system.unidentified.price", t("Unidentified.price"), unidentified.price, LIMITS.money),
      ],
      description: await richTextView(item, description),
      told: [
        ...sentencesOf(known, rulesetAround(item)),
        ...effectRows(known, known.effects.contents).map(({ summary }) => summary),
      ].filter(Boolean),
    },
  };
}

export const DISGUISE_CLICKS: Record<string, Click<{ document: Item.Implementation }>> = {
  disguise: ({ document: item }) => makeUnidentified(item),
  // An action changes only what is in the world, and nobody carries an item in a compendium.
  identify: async ({ document: item }) =>
    item.pack ? requireSaved(await item.update({ system: { identified: true } })) : identify(item),
  pickDisguise({ document: item }) {
    const callback = (img: string): void => void attempt(() => item.update({ system: { unidentified: { img } } }));
    const current = item.img ?? "";
    return new foundry.applications.apps.FilePicker.implementation({ type: "image", current, callback }).browse();
  },
};
