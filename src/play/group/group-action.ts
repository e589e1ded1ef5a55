import * as v from "valibot";
import type { Visibility } from "../../compat/visibility.ts";
import type { ActionState } from "../../data/card/action-card-data.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { poolsRefilledBy } from "../../rules/creature/change.ts";
import { GAMES } from "../../rules/games/index.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { own } from "../../rules/records.ts";
import { DAMAGE, HEAL, SHIFT } from "../actions/pools.ts";
import { GAME_SESSION, REST } from "../actions/rest.ts";
import { simpleAction, type Done, type SimpleAction } from "../actions/simple-action.ts";
import { testConcentration } from "../actions/test/concentration.ts";
import { gameUses, USE } from "../actions/use-pool.ts";
import { createCard, requireCard } from "../cards/draft.ts";
import { publicName } from "../cards/names.ts";
import { gmIds, viewersFor } from "../cards/sides.ts";
import { takeTime } from "../changes/time.ts";
import type { Transaction } from "../changes/transaction.ts";
import { AWARD_RANGE, awardsXp, planAward } from "../character/awards.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions, readValue } from "../commands/options.ts";
import { Refusal, requireNumber } from "../commands/refusal.ts";
import { chosen, gather, GROUP_ENTRIES, isUnseen, Uuids, type Actors, type Group } from "./members.ts";

export const MARCH = "march";

/** What a GM can do to a group, by the name that a macro gives. Most are what an owner does to one actor. */
const GROUP_ACTIONS: Record<string, SimpleAction> = {
  damage: DAMAGE,
  heal: HEAL,
  pool: SHIFT,
  rest: simpleAction(REST.options.entries, (transaction, actor, options) => {
    const isKnown = Object.values(GAMES).some(({ rests }) => own(rests, options.kind));
    requireInGame(actor, ({ rests }) => !isKnown || own(rests, options.kind) !== undefined);
    return REST.plan(transaction, actor, options);
  }),
  march: simpleAction({ points: v.optional(v.number(), 1) }, (transaction, actor, { points }) => {
    requireInGame(actor, (ruleset) => gameUses(ruleset).some(({ key }) => key === MARCH));
    const done = USE.plan(transaction, actor, { key: MARCH, points, burn: false, note: "" });
    return { ...done, hours: actor.system.creature.ruleset.time.march?.hours };
  }),
  beginGameSession: simpleAction({}, (transaction, actor) => {
    requireInGame(actor, hasGameSessions);
    return GAME_SESSION.plan(transaction, actor, {});
  }),
  condition: simpleAction({ key: v.string(), active: v.optional(v.boolean(), true) }, (transaction, actor, options) => {
    const { key, active } = options;
    if (!switchable(actor.system.creature.ruleset).includes(key))
      throw new Refusal("group.noCondition", { name: actor.name, key });
    const change = transaction.of(actor).change({ kind: "shift", [active ? "add" : "remove"]: [key] });
    return { action: `condition.${key}`, change };
  }),
  awardXp: simpleAction(
    { amount: v.optional(v.unknown()), ruleset: v.optional(v.string()), note: v.string() },
    (transaction, actor, { amount, ruleset: id, note }) => {
      const { ruleset } = actor.system.creature;
      const xp = requireNumber(amount, AWARD_RANGE, t("Advance.xp"));
      // 300 XP are not 300 Milestones.
      if (awardsXp(ruleset) && id && awardTitle({ id }) !== awardTitle(ruleset))
        throw new Refusal("otherGame", { name: actor.name });
      return { action: "awardXp", change: { ...planAward(transaction, actor, xp, note), xp } };
    },
  ),
};

/** The other options belong to the action, which refuses those that it does not know. */
const Options = v.looseObject(GROUP_ENTRIES);

const sendAction = command(
  "groupAction",
  v.object({ actors: Uuids, action: v.string(), options: Options }),
  async ({ actors, action: key, options: { note, visibility, ...given } }, transaction) => {
    const { sender } = transaction;
    const action = own(GROUP_ACTIONS, key);
    if (!action) throw new Refusal("group.unknownAction", { key, known: Object.keys(GROUP_ACTIONS).join(", ") });
    const options = readOptions(action.options, "note" in action.options.entries ? { ...given, note } : given);
    const { members, skipped } = gather(actors, sender, (actor) => {
      const done = action.plan(transaction, actor, options);
      // Unless a game was named, it is that of the first who can take part.
      options.ruleset ??= actor.system.ruleset;
      return done;
    });

    const [{ actor: first, plan: done }] = members;
    const { ruleset } = first.system.creature;
    const title = key === "awardXp" ? awardTitle(ruleset) : term(ruleset, done.action);
    const id = await postGroupCard(transaction, { members, skipped }, { title, note, visibility });
    for (const { actor, plan } of members) await testConcentration(transaction, actor, plan.change);
    return id;
  },
);

/** Reports what a group has done. They do it side by side, so the clock moves once, by the longest that any takes. */
export function postGroupCard(
  transaction: Transaction,
  { members, skipped }: Group<Done>,
  { title, note, visibility }: { title: string; note: string; visibility: Visibility },
): Promise<string> {
  const { sender } = transaction;
  const [{ actor: first, plan: done }] = members;
  const hours = Math.max(...members.map(({ plan }) => plan.hours ?? 0));
  const state: ActionState = {
    ruleset: first.system.creature.ruleset.id,
    action: done.action,
    title,
    note: [done.note, note].filter(Boolean).join(" "),
    skipped,
    ...(hours > 0 && { time: takeTime(transaction, hours) }),
    changes: members.map(({ actor, plan: { change } }) => {
      return { ...change, kind: "action", member: { name: publicName(actor), ruleset: actor.system.ruleset } };
    }),
  };
  const isSecret = visibility === "public" && members.some(({ actor }) => isUnseen(actor));
  const audience = { whisper: (isSecret ? gmIds() : viewersFor(visibility, sender)) ?? [], blind: false };
  return createCard(transaction, { type: "action", state, speaker: sender, fallback: title, audience });
}

/** Does one thing to many actors: their writes go out together, and one card reports and undoes them all. */
export async function groupAction(
  actors: Actors,
  action: string,
  given: Record<string, unknown> = {},
): Promise<Card<"action">> {
  const details = { actors: chosen(actors), action, options: readValue(Options, given) };
  return withHooks("groupAction", null, details, async () => requireCard(await sendAction(details), "action"));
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

export function hasGameSessions(ruleset: Ruleset): boolean {
  return poolsRefilledBy(ruleset, "gameSession").length > 0;
}

function requireInGame({ name, system }: PlayableActor, has: (ruleset: Ruleset) => boolean): void {
  if (!has(system.creature.ruleset)) throw new Refusal("group.notInGame", { name });
}
