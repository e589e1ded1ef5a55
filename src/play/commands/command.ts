import * as v from "valibot";
import { onDemand } from "../../on-demand.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireWritable } from "../base/checks.ts";
import { chosenTokens } from "../base/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { define, type Definition } from "./definitions.ts";

const { sendCommand } = onDemand(() => import("./carry-out.ts"));

export interface CommandContext {
  /** Sixteen letters and digits. The ids of all that the command creates follow from it. */
  readonly id: string;
  /** As the server names them, not as they claim to be. */
  readonly sender: User.Implementation;
  /** The UUIDs of the tokens that the sender had selected or targeted. */
  readonly tokens: readonly string[];
  /** Whether it is too late to begin: the sender is about to be told that there was no answer. */
  readonly isExpired: () => boolean;
  /** Whether the sender has been told so. Even a first write must then be taken back. */
  readonly isWithdrawn: () => boolean;
  /** The tab that carries it out, for a GM who has several. */
  readonly tab?: string | undefined;
}

/**
 * Declares something that a user may ask for, and returns the function that asks. The plan is made in the active GM's
 * queue, so that two actions never race, or in the user's own when no GM is online. It checks that the sender has the
 * right, changes things only through its transaction, and returns JSON.
 *
 * With `senderRolls`, the dice are thrown on the sender's client, and a plan that only posts a card needs no GM at all.
 */
export function command<Schema extends v.GenericSchema, Result>(
  name: string,
  schema: Schema,
  plan: (payload: v.InferOutput<Schema>, transaction: Transaction) => Result | Promise<Result>,
  { senderRolls = false } = {},
): (payload: v.InferInput<Schema>) => Promise<Result> {
  const definition: Definition = {
    senderRolls,
    plan(payload, transaction) {
      requireWritable();
      const parsed = v.safeParse(schema, payload);
      if (!parsed.success) throw new Refusal("badRequest", { problem: parsed.issues[0].message });
      return plan(parsed.output, transaction);
    },
  };
  define(name, definition);
  return (payload) => sendCommand(name, payload, ownContext()) as Promise<Result>;
}

/** The context of a command that this client carries out for its own user. */
export function ownContext(): CommandContext {
  return {
    id: foundry.utils.randomID(),
    sender: game.user,
    tokens: chosenTokens(),
    isExpired: () => false,
    isWithdrawn: () => false,
  };
}
