type Options = { realmspireTab?: string };

let tab: string | undefined;

export function thisTab(): string {
  return (tab ??= foundry.utils.randomID());
}

// The types know each hook by its name, and these names are put together.
interface OpenHooks {
  on(hook: string, listener: (...args: unknown[]) => void): number;
}

/**
 * Calls back after each write of this kind that this client made. A user id cannot tell two tabs of one user apart, so
 * each tab signs the options of its writes, which Foundry hands to every client.
 */
export function afterOwnWrite<Subject>(
  documentName: string,
  actions: readonly ("Create" | "Update" | "Delete")[],
  callback: (subject: Subject, changes: object) => void,
): void {
  const hooks = Hooks as unknown as OpenHooks;
  for (const action of actions) {
    hooks.on(`pre${action}${documentName}`, (...args) => {
      (args.at(-2) as Options).realmspireTab = thisTab();
    });
    hooks.on(`${action.toLowerCase()}${documentName}`, (subject, ...args) => {
      const { realmspireTab = thisTab() } = args.at(-2) as Options;
      if (args.at(-1) !== game.user.id || realmspireTab !== thisTab()) return;
      callback(subject as Subject, action === "Update" ? (args[0] as object) : {});
    });
  }
}
