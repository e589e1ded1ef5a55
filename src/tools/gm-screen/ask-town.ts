import { checkField, numberField, selectField, textField } from "../../apps/base/fields.ts";
import { ask } from "../../apps/dialogs/question.ts";
import type { PlayableActor } from "../../data/types.ts";
import { moneyText, t } from "../../i18n.ts";
import { LastShown, type Shown } from "../../play/commands/shown.ts";
import { billsFor, shownBills, type Stay } from "../../play/group/town.ts";
import { sumOf } from "../../rules/advancement/creation.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { LIMITS } from "../../rules/limits.ts";
import { whom } from "./ask-amount.ts";
import { memberName } from "./roster.ts";

export function askStay(
  actors: readonly PlayableActor[],
  ruleset: Ruleset,
): Promise<(Stay & { note: string; shown: Shown }) | null> {
  const last = new LastShown();
  return ask({
    title: t("Town.title"),
    verb: t("Town.verb"),
    values: { days: 1, cost: 0, note: "", rests: true as boolean, rations: false as boolean },
    followsTable: true,
    text(stay) {
      const bills = [...billsFor(actors, stay)];
      last.note(stay, shownBills(new Map(bills)));
      const paid = sumOf(bills.map(([, bill]) => bill.paid));
      const sum = paid > 0 ? [t("Town.pays", { money: moneyText(ruleset, paid) })] : [];
      return [whom(actors), ...sum, t("Town.ours")].join(" ");
    },
    warnings(stay) {
      const bills = billsFor(actors, stay);
      return actors.flatMap((actor) => {
        const text = bills.get(actor)?.warnings.join(" ") ?? t("Town.dead");
        return text ? { name: memberName(actor), text } : [];
      });
    },
    fields: ({ days, cost, note, rests, rations }) => [
      numberField("days", t("Journey.days"), days, LIMITS.stay),
      numberField("cost", t("Town.cost"), cost, LIMITS.amount),
      textField("note", t("Use.note"), note),
      checkField("rests", t("Town.rests"), rests),
      checkField("rations", t("Journey.rations"), rations),
    ],
    answer: (stay) => ({ ...stay, shown: last.confirm(stay, shownBills(billsFor(actors, stay))) }),
  });
}

/** An amount below 0 is taken. */
export function askMoney(
  title: string,
  actors: readonly PlayableActor[],
): Promise<{ amount: number; note: string } | null> {
  const ways = ["add", "take"].map((value) => ({ value, label: t(`Screen.${value}`) }));
  return ask({
    title,
    text: whom(actors),
    verb: t("Blow.apply"),
    values: { way: "add", amount: 1, note: "" },
    fields: ({ way, amount, note }) => [
      selectField("way", t("Screen.way"), way, ways),
      numberField("amount", t("Town.each"), amount, { ...LIMITS.money, min: 1 }),
      textField("note", t("Use.note"), note),
    ],
    answer: ({ way, amount, note }) => ({ amount: way === "take" ? -amount : amount, note }),
  });
}
