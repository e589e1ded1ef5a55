import * as v from "valibot";
import type { CardChange, Ledger } from "../../data/card/card-changes.ts";
import type { PlayableActor } from "../../data/types.ts";
import { counted, t, term } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { readOptions } from "../actions/test/plan-test.ts";
import type { Draft } from "../changes/draft.ts";
import type { Altering } from "../changes/marks.ts";
import { AWARD_RANGE } from "../character/advance.ts";
import { dated } from "../combat/round.ts";
import { ownerActions } from "../commands/owner-intent.ts";
import { Refusal, requireNumber } from "../commands/refusal.ts";
import { award, checkAward } from "./award.ts";
import "../actions/pools.ts";
import "../actions/rest.ts";
import "../actions/use-pool.ts";
// These declare the owners' actions that a group borrows.

/** What is to be done to one member of a group. */
export interface Step {
  /** As on the card of a single actor, such as `rest.long`. */
  readonly action: string;
  readonly title: string;
  readonly note?: string;
  readonly run: (draft: Draft<Ledger>) => Promise<CardChange>;
  readonly afterwards?: (entry: CardChange) => Promise<void> | undefined;
}

/** Reads the options, and then plans for each actor. Either may refuse. */
type Deed = (options: Record<string, unknown>, note: string) => (actor: PlayableActor) => Step;

export const MARCH = "march";

const Rest = v.object({ kind: v.string(), hours: v.optional(v.number(), 1) });
const March = v.object({ points: v.optional(v.number(), 1) });
const Award = v.object({ amount: v.optional(v.unknown()), ruleset: v.optional(v.string()) });
const Condition = v.object({ key: v.string(), active: v.optional(v.boolean(), true) });

const DEEDS: Record<string, Deed> = {
  damage: (options) => borrowed("damage", "damage", withAmount(options, t("Blow.damage"))),
  heal: (options) => borrowed("heal", "heal", withAmount(options, t("Blow.heal"))),
  rest(options) {
    const { kind, hours } = readOptions(Rest, options);
    const plan = borrowed("rest", `rest.${kind}`, options);
    return (actor) => ({
      ...plan(actor),
      ...(actor.system.creature.ruleset.hourly?.includes(kind) && { note: counted("Rest.lasting", hours) }),
    });
  },
  march: (options) => borrowed("use", `use.${MARCH}`, { ...readOptions(March, options), key: MARCH, burn: false }),
  beginGameSession(options) {
    const plan = borrowed("gameSession", "gameSession", options);
    return (actor) => {
      if (!hasGameSessions(actor.system.creature.ruleset)) throw new Refusal("group.notInGame", { name: actor.name });
      return plan(actor);
    };
  },

  condition(options) {
    const { key, active } = readOptions(Condition, options);
    return (actor) => {
      const { ruleset } = actor.system.creature;
      if (!switchable(ruleset).includes(key)) throw new Refusal("group.noCondition", { name: actor.name, key });
      const title = term(ruleset, `condition.${key}`);
      return { action: `condition.${key}`, title, run: altering(actor, active ? { add: [key] } : { remove: [key] }) };
    };
  },

  /** Only those gain whose game awards the same thing as the first's: 300 XP are not 300 Milestones. */
  awardXp(options, note) {
    const { amount, ruleset: id } = readOptions(Award, options);
    const xp = requireNumber(amount, AWARD_RANGE, t("Advance.xp"));
    let title = id && awardTitle({ id });
    return (actor) => {
      const { ruleset } = actor.system.creature;
      if (!awardsXp(ruleset)) throw new Refusal("advance.none", { name: actor.name });
      if (title && title !== awardTitle(ruleset)) throw new Refusal("otherGame", { name: actor.name });
      checkAward(actor, xp);
      title = awardTitle(ruleset);
      return { action: "awardXp", title, run: (draft) => award(draft, actor, xp, note) };
    };
  },
};

export function deedOf(key: string): Deed {
  const deed = own(DEEDS, key);
  if (!deed) throw new Refusal("group.unknownAction", { key, known: Object.keys(DEEDS).join(", ") });
  return deed;
}

export function awardsXp({ advancement }: Ruleset): boolean {
  return advancement !== undefined && advancement.earned === undefined;
}

export function awardTitle(ruleset: Pick<Ruleset, "id">): string {
  return t("Group.award", { xp: term(ruleset, "xp") });
}

/** The conditions of a game that do not only follow from state. */
export function switchable({ conditions }: Ruleset): string[] {
  return Object.keys(conditions).filter(
    (key) => conditions[key]?.healthShare === undefined && CONFIG.statusEffects.some(({ id }) => id === key),
  );
}

export function hasGameSessions({ pools }: Ruleset): boolean {
  return Object.values(pools).some(({ refills }) => refills === "gameSession");
}

/** By the same plan as when an owner does it from the sheet. */
function borrowed(name: string, action: string, options: object): ReturnType<Deed> {
  const owners = ownerActions.get(name);
  if (!owners) throw new Error(`No owner's action is called ${name}`);
  const details = readOptions(owners.schema, options);
  return (actor) => ({
    action,
    run: altering(actor, owners.plan(actor, details)),
    title: term(actor.system.creature.ruleset, action),
    afterwards: (entry) => owners.afterwards?.(actor, entry),
  });
}

function altering(actor: PlayableActor, alteration: Altering): Step["run"] {
  return async (draft) => dated(actor, await draft.alter(actor, alteration));
}

function withAmount(options: Record<string, unknown>, label: string): object {
  return { ...options, amount: requireNumber(options.amount, LIMITS.amount, label) };
}
