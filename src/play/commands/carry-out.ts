// Takes a command to the client that should carry it out, and there makes its plan and commits it.

import { requireWritable } from "../base/checks.ts";
import { enqueue } from "../base/queue.ts";
import { commit } from "../changes/commit.ts";
import { finishJournals } from "../changes/journal.ts";
import { serveFrom, TakenOver } from "../changes/serving-tab.ts";
import { Transaction } from "../changes/transaction.ts";
import type { CommandContext } from "./command.ts";
import { definitionOf, type Definition } from "./definitions.ts";
import { Dice, WaitingForDice } from "./dice.ts";
import type { Ask } from "./envelope.ts";
import { hasOtherTab, isLeadingTab } from "./gm-tabs.ts";
import { thisTab } from "./own-writes.ts";
import { askGm } from "./relay.ts";

/** Carries out a command that another client has sent. */
export async function serveCommand({ command: name, payload, dice }: Ask, context: CommandContext): Promise<unknown> {
  const definition = definitionOf(name);
  const thrown = definition.senderRolls ? dice.map((json) => Roll.fromJSON(json) as Roll) : [];
  return run(definition, payload, context, thrown);
}

export async function sendCommand(name: string, payload: unknown, context: CommandContext): Promise<unknown> {
  requireWritable();
  const definition = definitionOf(name);
  const thrown: Roll[] = [];
  if (definition.senderRolls) {
    const [transaction, result] = await untilThrown(() => makePlan(definition, payload, context, thrown));
    if (!transaction.changesWorld && !transaction.world.hasPassedOver) return commit(transaction).then(() => result);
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
      await commit(transaction);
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
