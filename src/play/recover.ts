import * as v from "valibot";
import type { Card } from "../documents/chat-message.ts";
import { counted, t } from "../i18n.ts";
import { LIMITS } from "../rules/limits.ts";
import { own } from "../rules/records.ts";
import { refilling, resting } from "../rules/recovery.ts";
import { ownerIntent } from "./owner-intent.ts";
import { announced } from "./announce.ts";
import { postAction } from "./post.ts";
import { numberWithin, playable, Refusal } from "./refusal.ts";
import { readOptions } from "./test-request.ts";

const askRest = ownerIntent(
  "rest",
  { kind: v.string(), hours: v.optional(v.number(), 1) },
  ({ name, system: { creature } }, { kind, hours }) => {
    const { rests, hourly } = creature.ruleset;
    const gains = own(rests, kind);
    if (!gains) throw new Refusal("unknownRest", { key: kind, known: Object.keys(rests).join(", ") });
    if (creature.conditions.has("dead")) throw new Refusal("dead", { name });
    numberWithin(hours, LIMITS.hours, t("Rest.hours"));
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
  const actor = playable(subject);
  const { hours } = readOptions(RestOptions, options);
  const isHourly = actor.system.creature.ruleset.hourly?.includes(kind);
  const note = isHourly ? counted("Rest.lasting", hours) : "";
  return announced("rest", actor, { kind, ...(isHourly && { hours }) }, async () =>
    postAction(actor, `rest.${kind}`, await askRest(actor, { kind, hours }), note),
  );
}

/** Refills Luck, and ends spending on the actor's earlier cards. */
export async function beginGameSession(subject: Actor.Implementation): Promise<Card<"action">> {
  const actor = playable(subject);
  return announced("beginGameSession", actor, {}, async () =>
    postAction(actor, "gameSession", await askGameSession(actor, {})),
  );
}
