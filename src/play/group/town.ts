import * as v from "valibot";
import type { Card, PlayableActor } from "../../data/types.ts";
import { counted, moneyText, t } from "../../i18n.ts";
import { nightOf, stay, takeJourney } from "../../rules/actions/rest.ts";
import { sumOf } from "../../rules/advancement/creation.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { DAY, HOUR } from "../../rules/time.ts";
import { restReport } from "../actions/rest.ts";
import type { Done } from "../actions/simple-action.ts";
import { requireNumber } from "../base/checks.ts";
import { withHooks } from "../base/hooks.ts";
import { publicName } from "../base/names.ts";
import type { Acting } from "../cards/action-card.ts";
import { afterOwnHits } from "../cards/landing-ahead.ts";
import { requireCard } from "../cards/messages.ts";
import { command } from "../commands/command.ts";
import { readOptions } from "../commands/options.ts";
import { requireAsShown, Shown } from "../commands/shown.ts";
import { planMoney } from "../inventory/transfer.ts";
import { playForGroup } from "./group-action.ts";
import { chosen, GROUP_ENTRIES, playableAt, Uuids, type Actors } from "./members.ts";
import { hungerWarnings, planMeals, shareRations, type Meals } from "./rations.ts";

const Options = v.object({
  ...GROUP_ENTRIES,
  days: v.optional(v.number(), 1),
  rests: v.optional(v.boolean(), true),
  rations: v.optional(v.boolean(), false),
  /** What each character pays for each day. */
  cost: v.optional(v.number(), 0),
  shown: Shown,
});
export type Stay = Omit<v.InferOutput<typeof Options>, keyof typeof GROUP_ENTRIES | "shown">;

export interface Bill {
  readonly meals: Meals;
  readonly paid: number;
  /** That they ran out of rations or of money. */
  readonly warnings: string[];
}

/** What a stay costs each of a group. The dialog shows what the action then does. Whoever is short pays what they have. */
export function billsFor(group: readonly PlayableActor[], { days, rations, cost }: Stay): Map<PlayableActor, Bill> {
  requireNumber(days, LIMITS.stay, t("Journey.days"));
  requireNumber(cost, LIMITS.amount, t("Town.cost"));
  const shared = shareRations(group, rations ? days : 0);
  return new Map(
    [...shared].map(([actor, meals]) => {
      const due = actor.type === "character" ? days * cost : 0;
      const paid = Math.min(due, actor.system.money);
      const debt = due > paid ? [t("Town.owes", { money: moneyText(actor.system.creature.ruleset, due - paid) })] : [];
      return [actor, { meals, paid, warnings: [...hungerWarnings(meals), ...debt] }];
    }),
  );
}

/** What the dialog says of these bills. */
export function shownBills(bills: ReadonlyMap<PlayableActor, Bill>): Shown {
  const all = [...bills.values()];
  return {
    price: sumOf(all.map(({ paid }) => paid)),
    outlook: JSON.stringify(all.map(({ paid, meals }) => [paid, meals.hungry])),
  };
}

function planStay(acting: Acting, { days, rests }: Stay, { meals, paid, warnings }: Bill): Done {
  const { transaction, actor, participant, consequence } = acting;
  const night = rests ? nightOf(participant.ruleset) : undefined;
  if (night) takeJourney(consequence, participant, night, stay(participant, night, days));
  // An empty change gives the stay a place on the card and in the actor's history.
  else consequence.change(participant, { kind: "shift" });
  const eaten = planMeals(acting, meals);
  planMoney(transaction, actor, -paid);
  const done: Done = night ? restReport(participant, night) : { action: "town" };
  const details = { ...done.details, ...eaten, ...(paid > 0 && { money: -paid }), warnings };
  return { ...done, details, hours: (days * DAY) / HOUR };
}

const sendDays = command(
  "passDays",
  v.object({ actors: Uuids, ...Options.entries }),
  ({ actors, note, visibility, shown, ...terms }, transaction) => {
    const bills = billsFor(playableAt(actors), terms);
    requireAsShown(shown, shownBills(bills));
    const plan = (acting: Acting): Done => {
      const bill = bills.get(acting.actor);
      if (!bill) throw new Refusal("dead", { name: publicName(acting.actor) });
      return planStay(acting, terms, bill);
    };
    return playForGroup(transaction, actors, plan, () => ({
      title: counted("Town.card", terms.days),
      note: `${t("Town.ours")} ${note}`.trim(),
      visibility,
    }));
  },
);

/** Lets days pass for a group that stays in one place, with a rest each night, and perhaps rations and a daily cost. */
export async function passDays(actors: Actors, options: v.InferInput<typeof Options> = {}): Promise<Card<"action">> {
  const details = { actors: chosen(actors), ...readOptions(Options, options) };
  return withHooks("passDays", null, details, async () =>
    requireCard(await afterOwnHits(details.actors, () => sendDays(details)), "action"),
  );
}
