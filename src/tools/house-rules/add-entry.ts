import { checkField, selectField, textField } from "../../apps/base/fields.ts";
import { ask } from "../../apps/dialogs/question.ts";
import { attempt } from "../../apps/notices.ts";
import { t } from "../../i18n.ts";
import { keyForSkill } from "../../rules/creature/skills.ts";
import {
  ADDED_AT,
  ADDED_PREFIX,
  PLAIN_ICON,
  type AddedKind,
  type Addition,
} from "../../rules/house-rules/additions.ts";
import { rulesIn } from "../../rules/house-rules/book.ts";
import type { Rules } from "../../rules/house-rules/overlay.ts";
import { valueAt } from "../../rules/house-rules/paths.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { Context } from "./cells.ts";
import { changeRules, rewrite, savesDone, storedBook, withChanges } from "./edit.ts";
import type { Entry } from "./listing.ts";
import { vet } from "./vet.ts";

const USUAL_CAP = 10;

const ICONS = {
  aura: PLAIN_ICON,
  poison: "systems/realmspire/icons/poison-bottle.svg",
  injury: "systems/realmspire/icons/broken-bone.svg",
  sickness: "systems/realmspire/icons/vomiting.svg",
  fear: "systems/realmspire/icons/screaming.svg",
  curse: "systems/realmspire/icons/cursed-star.svg",
};

export async function addEntry(context: Context, kind: AddedKind): Promise<void> {
  const { game } = context;
  const title = t(`HouseRules.add.${kind}`);
  const icons = Object.entries(ICONS).map(([key, value]) => ({ value, label: t(`HouseRules.icons.${key}`) }));
  await savesDone();
  const changes = await ask({
    title,
    verb: t("Common.add"),
    values: { name: "", icon: PLAIN_ICON, formula: "", stacks: false as boolean },
    fields: ({ name, icon, formula, stacks }) => [
      textField("name", t("Common.name"), name, { optional: false }),
      ...(kind === "condition"
        ? [
            selectField("icon", t("HouseRules.column.icon"), icon, icons),
            checkField("stacks", t("HouseRules.stacks"), stacks),
          ]
        : []),
      ...(kind === "stat"
        ? [textField("formula", t("HouseRules.label.added_formula"), formula, { optional: false })]
        : []),
    ],
    answer({ name, icon, formula, stacks }) {
      // The key follows from the name, so one that is deleted and added again is found on the actors that had it.
      const taken = (valueAt(game, ADDED_AT[kind]) ?? {}) as Record<string, object>;
      const path = `${ADDED_AT[kind]}/${keyForSkill(game, `${ADDED_PREFIX} ${/[\p{L}\p{N}]/u.test(name) ? name : "0"}`, taken)}`;
      const added = {
        [path]: { name, ...(kind === "condition" && { icon }) },
        ...(stacks && { [`${path}/most`]: USUAL_CAP }),
        ...(kind === "stat" && { [`${path}/formula`]: formula }),
      };
      return vetNew(context, added, title);
    },
  });
  if (changes) await changeRules(game.id, changes);
}

/** What is being added has no name to be refused by yet, so a refusal has the dialog's title. */
export function vetNew({ game, equipment }: Omit<Context, "ruleset">, added: Rules, title: string): Rules {
  const rules = rulesIn(storedBook(), game.id);
  try {
    vet(game, rules, withChanges(rules, added), equipment);
    return added;
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason !== "houseRule") throw error;
    throw new Refusal("houseRule", { ...error.blanks, rule: title });
  }
}

export async function pickIcon(id: string, { path, value }: Entry): Promise<void> {
  const save = (icon: string): Promise<void> =>
    rewrite({ [id]: (rules) => withChanges(rules, { [path]: { ...(rules[path] as Addition), icon } }) });
  const picker = new foundry.applications.apps.FilePicker.implementation({
    type: "image",
    current: (value as Addition).icon ?? PLAIN_ICON,
    callback: (icon: string) => void attempt(() => save(icon)),
  });
  await picker.browse();
}
