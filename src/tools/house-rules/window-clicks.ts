import { checkField, textField } from "../../apps/base/fields.ts";
import type { Values } from "../../apps/dialogs/prompt.ts";
import { ask, confirm } from "../../apps/dialogs/question.ts";
import { notify } from "../../apps/notices.ts";
import { t, term } from "../../i18n.ts";
import { rulesIn } from "../../rules/house-rules/book.ts";
import type { Context } from "./cells.ts";
import { changeRules, rewrite, savesDone, shippedGame, storedBook } from "./edit.ts";
import { pathForSkill } from "./skill-keys.ts";
import { exportText, importBook, readFile } from "./transfer.ts";
import { vetNew } from "./add-entry.ts";

export async function addSkill({ game, equipment }: Context): Promise<void> {
  await savesDone();
  const keys = Object.keys(game.attributes);
  const changes = await ask({
    title: t("HouseRules.addSkill"),
    verb: t("Common.add"),
    values: { name: "" } as Values,
    fields: (values) => [
      textField("name", t("Skills.name"), `${values.name}`),
      ...keys.map((key) => checkField(key, term(game, `attribute.${key}`), values[key] === true)),
    ],
    answer(values) {
      const skill = { name: `${values.name}`, attributes: keys.filter((key) => values[key]) };
      const rules = rulesIn(storedBook(), game.id);
      const added = { [pathForSkill(game, rules, skill.name)]: skill };
      return vetNew({ game, equipment }, added, t("HouseRules.addSkill"));
    },
  });
  if (changes) await changeRules(game.id, changes);
}

export async function resetGame({ game }: Context): Promise<void> {
  const text = t("HouseRules.resetAllWarning", { game: term(game, "name") });
  if (await confirm(t("HouseRules.resetAll"), text, t("HouseRules.resetAll"))) await rewrite({ [game.id]: () => ({}) });
}

export async function exportFile(): Promise<void> {
  await savesDone();
  foundry.utils.saveDataToFile(exportText(), "application/json", "house-rules.json");
}

export async function importFile(file: File): Promise<void> {
  const book = await readFile(file);
  await savesDone();
  const ids = Object.keys(book.games);
  const games = ids.map((id) => term(shippedGame(id), "name")).join(", ");
  const replaces = ids.some((id) => Object.keys(rulesIn(storedBook(), id)).length > 0);
  if (
    replaces &&
    !(await confirm(t("HouseRules.import"), t("HouseRules.importWarning", { games }), t("HouseRules.replace")))
  )
    return;
  await importBook(book);
  notify("info", t("HouseRules.imported", { games }));
}
