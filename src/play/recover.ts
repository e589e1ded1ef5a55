import * as v from "valibot";
import type { Card } from "../documents/chat-message.ts";
import { own } from "../rules/records.ts";
import { refilling, resting } from "../rules/recovery.ts";
import { ownerIntent } from "./alter.ts";
import { announced } from "./announce.ts";
import { postAction } from "./post.ts";
import { playable, Refusal } from "./refusal.ts";

const askRest = ownerIntent("rest", { kind: v.string() }, ({ system: { creature } }, { kind }) => {
  const { rests } = creature.ruleset;
  const gains = own(rests, kind);
  if (!gains) throw new Refusal("unknownRest", { key: kind, known: Object.keys(rests).join(", ") });
  return resting(creature, gains);
});

const askGameSession = ownerIntent("gameSession", {}, ({ system }) => ({
  ...refilling(system.creature, "gameSession"),
  startsGameSession: true,
}));

export async function rest(subject: Actor.Implementation, kind: string): Promise<Card<"action">> {
  const actor = playable(subject);
  return announced("rest", actor, { kind }, async () =>
    postAction(actor, `rest.${kind}`, await askRest(actor, { kind })),
  );
}

/** Refills Luck, and ends spending on the actor's earlier cards. */
export async function beginGameSession(subject: Actor.Implementation): Promise<Card<"action">> {
  const actor = playable(subject);
  return announced("beginGameSession", actor, {}, async () =>
    postAction(actor, "gameSession", await askGameSession(actor, {})),
  );
}
