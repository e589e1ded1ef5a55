import * as v from "valibot";
import type { Card } from "../../data/types.ts";
import { counted, t } from "../../i18n.ts";
import { refilling, resting } from "../../rules/creature/recovery.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { postAction } from "../cards/post.ts";
import { withHooks } from "../commands/hooks.ts";
import { ownerIntent } from "../commands/owner-intent.ts";
import { Refusal, requireNumber, requirePlayable } from "../commands/refusal.ts";
import { readOptions } from "./test/plan-test.ts";

const askRest = ownerIntent(
  "rest",
  { kind: v.string(), hours: v.optional(v.number(), 1) },
  ({ name, system: { creature } }, { kind, hours }) => {
    const { rests, hourly } = creature.ruleset;
    const gains = own(rests, kind);
    if (!gains) throw new Refusal("unknownRest", { key: kind, known: Object.keys(rests).join(", ") });
    if (creature.conditions.has("dead")) throw new Refusal("dead", { name });
    requireNumber(hours, LIMITS.hours, t("Rest.hours"));
    return resting(creature, gains, hourly?.includes(kind) ? hours : 1);
  },
);

const askGameSession = ownerIntent("gameSession", {}, ({ system }) => ({
  ...refilling(system.creature, "gameSession"),
  startsGameSession: true,
}));

const RestOptions = v.object({ hours: v.optional(v.number(), 1) });

/** `hours` counts for a rest that the game takes by the hour. */
export async function rest(
  subject: Actor.Implementation,
  kind: string,
  options: { hours?: number } = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const { hours } = readOptions(RestOptions, options);
  const isHourly = actor.system.creature.ruleset.hourly?.includes(kind);
  const note = isHourly ? counted("Rest.lasting", hours) : "";
  return withHooks("rest", actor, { kind, ...(isHourly && { hours }) }, async () =>
    postAction(actor, `rest.${kind}`, await askRest(actor, { kind, hours }), note),
  );
}

/** Refills Luck, and ends spending on the actor's earlier cards. */
export async function beginGameSession(subject: Actor.Implementation): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  return withHooks("beginGameSession", actor, {}, async () =>
    postAction(actor, "gameSession", await askGameSession(actor, {})),
  );
}
