import * as v from "valibot";
import { vitalsOf } from "../../data/actor/vitals.ts";
import type { Card, PhysicalItem, PlayableActor } from "../../data/types.ts";
import { counted, t, term } from "../../i18n.ts";
import { sumOf } from "../../rules/advancement/creation.ts";
import { marchesADay, travel, type Travel } from "../../rules/journey.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { DAY, HOUR } from "../../rules/time.ts";
import { restFor, restReport } from "../actions/rest.ts";
import type { Done } from "../actions/simple-action.ts";
import { requireCard } from "../cards/draft.ts";
import { publicName } from "../cards/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { Refusal, requireNumber } from "../commands/refusal.ts";
import { suppliesOf } from "../inventory/at-hand.ts";
import { MARCH, postGroupCard } from "./group-action.ts";
import { chosen, gather, GROUP_ENTRIES, Uuids, type Actors } from "./members.ts";

const RATIONS = "rations";

const Options = v.object({
  ...GROUP_ENTRIES,
  days: v.optional(v.number(), 1),
  /** In each day. */
  marches: v.optional(v.number(), 2),
  /** What each March costs, by the terrain; the least, unless given. */
  points: v.optional(v.number()),
  rations: v.optional(v.boolean(), true),
});
export type Itinerary = Omit<v.InferOutput<typeof Options>, keyof typeof GROUP_ENTRIES>;

export interface Outlook extends Travel {
  readonly night: string;
  /** In kilometres. */
  readonly distance: number;
  readonly eaten: { stack: PhysicalItem; count: number }[];
  /** That they could not finish, or ran out of rations. */
  readonly warnings: string[];
}

/** How a journey would go for one traveller. The dialog shows what the action then does. */
export function outlookFor(actor: PlayableActor, { days, marches, points, rations }: Itinerary): Outlook {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const [rule, { march }] = [own(ruleset.uses, MARCH), ruleset.time];
  if (!rule || !march) throw new Refusal("group.notInGame", { name: actor.name });
  if (creature.conditions.has("dead")) throw new Refusal("dead", { name: publicName(actor) });
  const trip = travel(creature, vitalsOf(actor), {
    days: requireNumber(days, LIMITS.days, t("Journey.days")),
    marches: requireNumber(marches, marchesADay(ruleset.time), t("Journey.marches")),
    pool: rule.pool,
    points: requireNumber(points ?? rule.cost.min, rule.cost, term(ruleset, `pool.${rule.pool}`)),
    night: restFor(actor, march.night),
  });

  let hungry = rations ? days : 0;
  const eaten = suppliesOf(actor, RATIONS).flatMap((stack) => {
    const count = Math.min(hungry, stack.system.quantity);
    hungry -= count;
    return count > 0 ? { stack, count } : [];
  });
  const distance = trip.marches * march.distance;
  const warnings = [
    ...(trip.stopped ? [t("Journey.stopped", { day: trip.stopped, distance })] : []),
    ...(hungry > 0 ? [counted("Journey.hungry", hungry)] : []),
  ];
  return { ...trip, night: march.night, distance, eaten, warnings };
}

/** All the days are one entry in the history, however many they are, so Undo takes back the whole journey or none. */
function planJourney(transaction: Transaction, actor: PlayableActor, outlook: Outlook): Done {
  const { steps, night, eaten, warnings } = outlook;
  const plan = transaction.of(actor);
  const made = plan.change({ kind: "series", steps });
  for (const { stack, count } of eaten) plan.change({ kind: "shift" }, stack, made.id, count);
  const count = sumOf(eaten.map((each) => each.count));
  const meals = eaten[0] && { used: eaten[0].stack.name, count };
  return restReport(transaction, actor, night, { ...made, ...meals, warnings });
}

const sendJourney = command(
  "journey",
  v.object({ actors: Uuids, ...Options.entries }),
  ({ actors, note, visibility, ...itinerary }, transaction) => {
    const { days } = itinerary;
    const group = gather(actors, transaction.sender, (actor) => {
      const outlook = outlookFor(actor, itinerary);
      const { distance, marches } = outlook;
      return { ...planJourney(transaction, actor, outlook), hours: (days * DAY) / HOUR, distance, marches };
    });
    const distance = Math.max(...group.members.map(({ plan }) => plan.distance));
    if (group.members.every(({ plan }) => plan.marches === 0)) throw new Refusal("group.noMarch");
    const title = t("Journey.card", { distance });
    return postGroupCard(transaction, group, { title, note: `${t("Journey.ours")} ${note}`.trim(), visibility });
  },
);

/** Days of Marches for a group, with a rest each night and perhaps a ration each day. Both of those are our defaults. */
export async function journey(actors: Actors, options: v.InferInput<typeof Options> = {}): Promise<Card<"action">> {
  const details = { actors: chosen(actors), ...readOptions(Options, options) };
  return withHooks("journey", null, details, async () => requireCard(await sendJourney(details), "action"));
}
