import { actorOf } from "../../data/bearer.ts";
import { syncDerivedStatuses } from "../../play/changes/derived-statuses.ts";
import { afterOwnWrite } from "../../play/commands/own-writes.ts";
import { attempt } from "../notices.ts";

const ANY_WRITE = ["Create", "Update", "Delete"] as const;
const ACTOR_KEYS = ["actorId", "actorLink", "delta"];

/** A status's own write counts as a change too, which puts right one that crossed another client's change. */
export function keepIconsCurrent(): void {
  afterOwnWrite<Actor.Implementation>("Actor", ["Create", "Update"], sync);
  afterOwnWrite<Item.Implementation>("Item", ANY_WRITE, ({ actor }) => sync(actor));
  afterOwnWrite<ActiveEffect.Implementation>("ActiveEffect", ANY_WRITE, ({ parent }) => sync(actorOf(parent)));
  afterOwnWrite<TokenDocument.Implementation>("Token", ["Create"], ({ actor }) => sync(actor));
  afterOwnWrite<TokenDocument.Implementation>("Token", ["Update"], (token, changes) => {
    if (ACTOR_KEYS.some((key) => key in changes)) sync(token.actor);
  });
}

function sync(actor: Actor.Implementation | null): void {
  if (actor) void attempt(() => syncDerivedStatuses(actor));
}
