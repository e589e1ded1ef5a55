import * as v from "valibot";
import { Refusal } from "../../rules/refusal.ts";
import { chosenTokens } from "../base/names.ts";
import { finishJournals } from "../changes/journal.ts";
import { serveFrom, TakenOver } from "../changes/serving-tab.ts";
import { Transaction } from "../changes/transaction.ts";
import { Dice, WaitingForDice } from "./dice.ts";
import type { Ask } from "./envelope.ts";
import { hasOtherTab, isLeadingTab } from "./gm-tabs.ts";
import { thisTab } from "./own-writes.ts";
import { enqueue } from "../base/queue.ts";
import { requireWritable } from "../base/checks.ts";
import { askGm } from "./relay.ts";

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

interface Definition {
  readonly plan: (payload: unknown, transaction: Transaction) => unknown;
  readonly senderRolls: boolean;
}

const definitions = new Map<string, Definition>();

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
  definitions.set(name, definition);
  return (payload) => send(name, definition, payload) as Promise<Result>;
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

/** Carries out a command that another client has sent. */
export async function serveCommand({ command: name, payload, dice }: Ask, context: CommandContext): Promise<unknown> {
  const definition = definitions.get(name);
  if (!definition) throw new Refusal("badRequest", { problem: name });
  const thrown = definition.senderRolls ? dice.map((json) => Roll.fromJSON(json) as Roll) : [];
  return run(definition, payload, context, thrown);
}

async function send(name: string, definition: Definition, payload: unknown): Promise<unknown> {
  requireWritable();
  const context = ownContext();
  const thrown: Roll[] = [];
  if (definition.senderRolls) {
    const [transaction, result] = await untilThrown(() => makePlan(definition, payload, context, thrown));
    if (!transaction.changesWorld && !transaction.world.hasPassedOver) return transaction.commit().then(() => result);
  }
  const gm = game.users.activeGM;
  if (!gm || (gm.isSelf && isLeadingTab())) return run(definition, payload, context, thrown);
  return askGm(gm, {
    id: context.id,
    command: name,
    payload,
    tokens: [...context.tokens],
    dice: thrown.map((roll) => JSON.stringify(roll)),
  });
}

function run(definition: Definition, payload: unknown, context: CommandContext, thrown: Roll[]): Promise<unknown> {
  const attempt = async (): Promise<unknown> => {
    const tab = hasOtherTab() ? thisTab() : undefined;
    if (tab) await serveFrom(tab);
    await finishJournals();
    const [transaction, result] = await makePlan(definition, payload, { ...context, tab }, thrown);
    try {
      await transaction.commit();
      return result;
    } catch (error) {
      if (error instanceof TakenOver) return attempt();
      throw error;
    }
  };
  return untilThrown(() => enqueue(attempt));
}

async function makePlan(
  { plan }: Definition,
  payload: unknown,
  context: CommandContext,
  thrown: Roll[],
): Promise<[Transaction, unknown]> {
  const transaction = new Transaction(context, new Dice(thrown));
  return [transaction, await plan(payload, transaction)];
}

/** Waits for physical dice outside the queue, and then tries again with the world as it is by then. */
async function untilThrown<Result>(attempt: () => Promise<Result>): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof WaitingForDice)) throw error;
    await error.thrown;
    return untilThrown(attempt);
  }
}
