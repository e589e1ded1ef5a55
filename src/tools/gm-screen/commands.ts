import { numberField, selectField, textField } from "../../apps/base/fields.ts";
import { ask } from "../../apps/dialogs/question.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { AWARD_RANGE, awardsXp } from "../../play/character/awards.ts";
import { awardTitle, groupAction, hasGameSessions, MARCH, switchable } from "../../play/group/group-action.ts";
import { journey } from "../../play/group/journey.ts";
import { BURN_RANGE, offerBurn } from "../../play/group/offer.ts";
import { groupTest, request } from "../../play/group/request.ts";
import { passDays } from "../../play/group/town.ts";
import { burnable } from "../../rules/cards/handlers/offer.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { askAmount, whom } from "./ask-amount.ts";
import { JourneyPrompt } from "./ask-journey.ts";
import { askRequest } from "./ask-request.ts";
import { askMoney, askStay } from "./ask-town.ts";
import { gamesOf } from "./roster.ts";

export type Order = () => Promise<Card<"action"> | Card<"request"> | Card<"offer">>;

export interface Command {
  readonly key: string;
  readonly kind: "roll" | "change";
  readonly label: string;
  readonly icon: string;
  /** Asks the GM for whatever is missing. Null if they back out. */
  readonly prepare: (actors: PlayableActor[], tested: ReadonlyMap<string, string>) => Promise<Order | null>;
}

/** What at least one of these actors' games has. */
export function commandsFor(actors: readonly PlayableActor[]): Command[] {
  const hasCharacter = ({ id }: Ruleset): boolean =>
    actors.some(({ type, system }) => type === "character" && system.ruleset === id);
  const all = gamesOf(actors).flatMap((ruleset) => [
    testing("request", "hand", false),
    testing("groupTest", "dice-d20", true),
    ...burning(ruleset),
    DAMAGE,
    HEAL,
    POOL,
    ...(switchable(ruleset).length > 0 ? [CONDITION] : []),
    ...resting(ruleset),
    ...marching(ruleset),
    ...inTown(ruleset),
    ...(awardsXp(ruleset) && hasCharacter(ruleset) ? [awarding(ruleset)] : []),
    ...(hasGameSessions(ruleset) ? [atOnce("beginGameSession", term(ruleset, "gameSession"), "clover")] : []),
  ]);
  return all.filter(({ key }, index) => all.findIndex((other) => other.key === key) === index);
}

function testing(key: string, icon: string, rolled: boolean): Command {
  const label = t(`Screen.${key}`);
  return {
    key,
    kind: "roll",
    label,
    icon,
    async prepare(actors, tested) {
      const options = await askRequest(actors, { title: label, text: whom(actors), rolled, tested });
      return options && (() => (rolled ? groupTest : request)(actors, options));
    },
  };
}

function burning(ruleset: Ruleset): Command[] {
  const key = burnable(ruleset);
  if (!key) return [];
  const label = t("Screen.offer", { attribute: term(ruleset, `attribute.${key}`) });
  const prepare = async (actors: PlayableActor[]): Promise<Order | null> => {
    const amount = { label: t("Offer.points"), range: BURN_RANGE, initial: 1, note: t("Offer.averts") };
    const offer = await askAmount(label, t("Offer.verb"), actors, amount);
    return offer && (() => offerBurn(actors, offer.amount, { note: offer.note }));
  };
  return [{ key: "offerBurn", kind: "roll", label, icon: "fire", prepare }];
}

const DAMAGE: Command = {
  key: "damage",
  kind: "change",
  label: t("Blow.damage"),
  icon: "burst",
  async prepare(actors) {
    const checks = { ignoreArmor: t("Ability.field.ignoreArmor"), magic: t("Ability.field.magic") };
    const blow = await askAmount(DAMAGE.label, t("Blow.apply"), actors, {
      label: DAMAGE.label,
      range: LIMITS.amount,
      typed: true,
      checks,
    });
    return blow && (() => groupAction(actors, "damage", blow));
  },
};

const HEAL: Command = {
  key: "heal",
  kind: "change",
  label: t("Screen.heal"),
  icon: "heart",
  async prepare(actors) {
    const costs = gamesOf(actors).some(({ harm }) => harm.healing);
    const checks: Record<string, string> = costs ? { free: t("Screen.free") } : {};
    const cure = await askAmount(HEAL.label, t("Blow.apply"), actors, {
      label: t("Blow.heal"),
      range: LIMITS.amount,
      checks,
    });
    return cure && (() => groupAction(actors, "heal", cure));
  },
};

const POOL: Command = {
  key: "pool",
  kind: "change",
  label: t("Screen.pool"),
  icon: "plus-minus",
  prepare(actors) {
    const labels = new Map(
      actors.flatMap(({ system: { creature } }) =>
        Object.keys(creature.pools).map((key) => [key, term(creature.ruleset, `pool.${key}`)] as const),
      ),
    );
    const pools = [...labels].map(([value, label]) => ({ value, label }));
    const ways = ["take", "add"].map((value) => ({ value, label: t(`Screen.${value}`) }));
    const range = { ...LIMITS.amount, min: 1 };
    return ask({
      title: POOL.label,
      text: whom(actors),
      verb: t("Blow.apply"),
      // Damage and Heal are there for Health.
      values: {
        key: pools.find(({ value }) => value !== "health")?.value ?? "health",
        way: "take",
        amount: 1,
        note: "",
      },
      fields: ({ key, way, amount, note }) => [
        selectField("key", t("Screen.which"), key, pools),
        selectField("way", t("Screen.way"), way, ways),
        numberField("amount", t("Screen.amount"), amount, range),
        textField("note", t("Use.note"), note),
      ],
      answer:
        ({ key, way, amount, note }) =>
        () =>
          groupAction(actors, "pool", { key, amount: way === "take" ? -amount : amount, note }),
    });
  },
};

const CONDITION: Command = {
  key: "condition",
  kind: "change",
  label: t("Screen.condition"),
  icon: "tag",
  prepare(actors) {
    const labels = new Map(
      gamesOf(actors).flatMap((ruleset) =>
        switchable(ruleset).map((key) => [key, term(ruleset, `condition.${key}`)] as const),
      ),
    );
    const options = [...labels]
      .map(([value, label]) => ({ value, label }))
      .toSorted((a, b) => a.label.localeCompare(b.label));
    const ways = ["add", "remove"].map((value) => ({ value, label: t(`Screen.${value}`) }));
    return ask({
      title: CONDITION.label,
      text: whom(actors),
      verb: t("Blow.apply"),
      values: { key: options[0]?.value ?? "", way: "add" },
      fields: ({ key, way }) => [
        selectField("key", CONDITION.label, key, options),
        selectField("way", t("Screen.way"), way, ways),
      ],
      answer:
        ({ key, way }) =>
        () =>
          groupAction(actors, "condition", { key, active: way === "add" }),
    });
  },
};

function resting(ruleset: Ruleset): Command[] {
  return Object.keys(ruleset.rests).map((kind) => {
    const label = term(ruleset, `rest.${kind}`);
    const prepare = async (actors: PlayableActor[]): Promise<Order | null> => {
      if (!ruleset.hourly?.includes(kind)) return () => groupAction(actors, "rest", { kind });
      const time = await askAmount(label, label, actors, { label: t("Rest.hours"), range: LIMITS.hours, initial: 1 });
      return time && (() => groupAction(actors, "rest", { kind, hours: time.amount, note: time.note }));
    };
    return { key: `rest ${kind}`, kind: "change", label, icon: "campground", prepare };
  });
}

function marching(ruleset: Ruleset): Command[] {
  const rule = own(ruleset.uses, MARCH);
  if (!rule) return [];
  const label = term(ruleset, `use.${MARCH}`);
  const prepare = async (actors: PlayableActor[]): Promise<Order | null> => {
    const cost = { label: term(ruleset, `pool.${rule.pool}`), range: rule.cost, initial: rule.cost.min };
    const march = await askAmount(label, t("Use.spend"), actors, cost);
    return march && (() => groupAction(actors, MARCH, { points: march.amount, note: march.note }));
  };
  const prepareJourney = async (actors: PlayableActor[]): Promise<Order | null> => {
    const itinerary = await new JourneyPrompt(actors, ruleset, rule).ask();
    return itinerary && (() => journey(actors, itinerary));
  };
  return [
    { key: MARCH, kind: "change", label, icon: rule.icon, prepare },
    { key: "journey", kind: "change", label: t("Journey.title"), icon: "route", prepare: prepareJourney },
  ];
}

function inTown(ruleset: Ruleset): Command[] {
  const money = term(ruleset, "money");
  const prepareStay = async (actors: PlayableActor[]): Promise<Order | null> => {
    const stay = await askStay(actors, ruleset);
    return stay && (() => passDays(actors, stay));
  };
  const prepareMoney = async (actors: PlayableActor[]): Promise<Order | null> => {
    const sum = await askMoney(money, actors);
    return sum && (() => groupAction(actors, "money", sum));
  };
  return [
    { key: "passDays", kind: "change", label: t("Town.title"), icon: "house", prepare: prepareStay },
    { key: "money", kind: "change", label: money, icon: "coins", prepare: prepareMoney },
  ];
}

function awarding(ruleset: Ruleset): Command {
  const label = awardTitle(ruleset);
  const prepare = async (actors: PlayableActor[]): Promise<Order | null> => {
    const award = await askAmount(label, label, actors, {
      label: term(ruleset, "xp"),
      range: AWARD_RANGE,
      note: t("Advance.reason"),
    });
    return award && (() => groupAction(actors, "awardXp", { ...award, ruleset: ruleset.id }));
  };
  return { key: `awardXp ${term(ruleset, "xp")}`, kind: "change", label, icon: "star", prepare };
}

function atOnce(key: string, label: string, icon: string): Command {
  return { key, kind: "change", label, icon, prepare: async (actors) => () => groupAction(actors, key) };
}
