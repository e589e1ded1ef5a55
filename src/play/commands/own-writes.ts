import { ACTION_OPTION } from "../changes/writes.ts";
import { openHooks } from "../base/hooks.ts";

type Options = { realmspireTab?: string; [ACTION_OPTION]?: string };

let tab: string | undefined;

/** An id for this browser tab. */
export function thisTab(): string {
  return (tab ??= foundry.utils.randomID());
}

/** The action that made a write, from the arguments of a document hook, which end with the options and the user's id. */
export function actionIdIn(args: readonly unknown[]): string | undefined {
  return (args.at(-2) as Options)[ACTION_OPTION];
}

/**
 * Calls back after each write of this kind that this client made outside a transaction. A user id cannot tell two tabs
 * of one user apart, so each tab signs the options of its writes, which Foundry hands to every client.
 */
export function afterOwnWrite<Subject>(
  documentName: string,
  actions: readonly ("Create" | "Update" | "Delete")[],
  callback: (subject: Subject, changes: object) => void,
): void {
  for (const action of actions) {
    openHooks().on(`pre${action}${documentName}`, (...args: unknown[]) => {
      (args.at(-2) as Options).realmspireTab = thisTab();
    });
    openHooks().on(`${action.toLowerCase()}${documentName}`, (subject: Subject, ...args: unknown[]) => {
      const { realmspireTab = thisTab() } = args.at(-2) as Options;
      if (args.at(-1) !== game.user.id || realmspireTab !== thisTab() || actionIdIn(args) !== undefined) return;
      callback(subject, action === "Update" ? (args[0] as object) : {});
    });
  }
}
