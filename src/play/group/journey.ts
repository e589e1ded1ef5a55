import * as v from "valibot";
import type { Card, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { marchesADay, takeJourney, travel, type Travel } from "../../rules/actions/rest.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { DAY, HOUR } from "../../rules/time.ts";
import { restReport } from "../actions/rest.ts";
import type { Done } from "../actions/simple-action.ts";
import type { Acting } from "../cards/action-card.ts";
import { afterOwnHits } from "../cards/landing-ahead.ts";
import { requireCard } from "../cards/messages.ts";
import { isMaskedFor, publicName } from "../base/names.ts";
import { ReadingWorld } from "../changes/foundry-world.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { requireAsShown, Shown } from "../commands/shown.ts";
import { requireNumber } from "../base/checks.ts";
import { MARCH, playForGroup } from "./group-action.ts";
import { chosen, GROUP_ENTRIES, Uuids, type Actors, playableAt } from "./members.ts";
import { hungerWarnings, NO_MEALS, planMeals, shareRations, type Meals } from "./rations.ts";

const Options = v.object({
  ...GROUP_ENTRIES,
  days: v.optional(v.number(), 1),
  /** In each day. */
  marches: v.optional(v.number(), 2),
  /** What each March costs, by the terrain; the least, unless given. */
  points: v.optional(v.number()),
  rations: v.optional(v.boolean(), true),
  shown: Shown,
});
export type Itinerary = Omit<v.InferOutput<typeof Options>, keyof typeof GROUP_ENTRIES | "shown">;

export interface Outlook extends Travel {
  readonly night: string;
  /** In kilometres. */
  readonly distance: number;
  readonly meals: Meals;
  /** That they could not finish, or ran out of rations. */
  readonly warnings: string[];
}

/** How a journey would go for one traveller. The dialog shows what the action then does. */
function outlookFor(actor: PlayableActor, { days, marches, points }: Itinerary, meals = NO_MEALS): Outlook {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const [rule, { march }] = [own(ruleset.uses, MARCH), ruleset.time];
  if (!rule || !march) throw new Refusal("group.notInGame", { name: actor.name });
  if (creature.conditions.has("dead")) throw new Refusal("dead", { name: publicName(actor) });
  const trip = travel(new ReadingWorld().of(actor), march, {
    days: requireNumber(days, LIMITS.days, t("Journey.days")),
    marches: requireNumber(marches, marchesADay(ruleset.time), t("Journey.marches")),
    pool: rule.pool,
    points: requireNumber(points ?? rule.cost.min, rule.cost, term(ruleset, `pool.${rule.pool}`)),
  });

  const distance = trip.marches * march.distance;
  const warnings = [
    ...(trip.stopped ? [t("Journey.stopped", { day: trip.stopped, distance })] : []),
    ...hungerWarnings(meals),
  ];
  return { ...trip, night: march.night, distance, meals, warnings };
}

/** Those whose game has no March are left out of a journey, and so neither eat nor share. */
function mealsOn(group: readonly PlayableActor[], { days, rations }: Itinerary): Map<PlayableActor, Meals> {
  const travellers = group.filter(
    ({ system: { creature } }) => own(creature.ruleset.uses, MARCH) && creature.ruleset.time.march,
  );
  return shareRations(travellers, rations ? days : 0);
}

/** Each traveller's outlook, or why they are left out. */
export function outlooksFor(
  group: readonly PlayableActor[],
  itinerary: Itinerary,
): Map<PlayableActor, Outlook | Refusal> {
  const meals = mealsOn(group, itinerary);
  return new Map(
    group.map((actor): [PlayableActor, Outlook | Refusal] => {
      try {
        return [actor, outlookFor(actor, itinerary, meals.get(actor))];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return [actor, error];
      }
    }),
  );
}

/** What the dialog says of these outlooks. */
export function shownOutlooks(outlooks: ReadonlyMap<PlayableActor, Outlook | Refusal>): Shown {
  const figures = [...outlooks.values()].map((each) =>
    each instanceof Refusal ? null : [each.distance, each.lowest, each.last, each.meals.hungry],
  );
  return { outlook: JSON.stringify(figures) };
}

function planJourney(acting: Acting, outlook: Outlook): Done {
  const { night, meals, warnings } = outlook;
  takeJourney(acting.consequence, acting.participant, night, outlook);
  const eaten = planMeals(acting, meals);
  const done = restReport(acting.participant, night);
  return { ...done, details: { ...done.details, ...eaten, warnings } };
}

const sendJourney = command(
  "journey",
  v.object({ actors: Uuids, ...Options.entries }),
  ({ actors, note, visibility, shown, ...itinerary }, transaction) => {
    const { days } = itinerary;
    const outlooks = outlooksFor(playableAt(actors), itinerary);
    requireAsShown(shown, shownOutlooks(outlooks));
    const plan = (acting: Acting): Done & Pick<Outlook, "distance" | "marches"> => {
      const outlook = outlooks.get(acting.actor) ?? new Refusal("noActor");
      if (outlook instanceof Refusal) throw outlook;
      const { distance, marches } = outlook;
      return { ...planJourney(acting, outlook), hours: (days * DAY) / HOUR, distance, marches };
    };
    return playForGroup(transaction, actors, plan, (members) => {
      if (members.every((member) => member.plan.marches === 0)) throw new Refusal("group.noMarch");
      // Players read the title, so a hidden token counts for it only if all are hidden.
      const seen = members.filter(({ actor }) => !isMaskedFor(actor, null));
      const distance = Math.max(...(seen.length > 0 ? seen : members).map((member) => member.plan.distance));
      return { title: t("Journey.card", { distance }), note: `${t("Journey.ours")} ${note}`.trim(), visibility };
    });
  },
);

/** Days of Marches for a group, with a rest each night and perhaps a ration each day. Both of those are our defaults. */
export async function journey(actors: Actors, options: v.InferInput<typeof Options> = {}): Promise<Card<"action">> {
  const details = { actors: chosen(actors), ...readOptions(Options, options) };
  return withHooks("journey", null, details, async () =>
    requireCard(await afterOwnHits(details.actors, () => sendJourney(details)), "action"),
  );
}
