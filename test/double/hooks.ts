import { globals, session } from "./session.ts";

interface Listener {
  hook: string;
  id: number;
  fn: (...args: any[]) => unknown;
  once: boolean;
}

const events: Record<string, Listener[]> = {};
let lastId = 0;

function run(listener: Listener, args: unknown[]): unknown {
  if (listener.once) Hooks.off(listener.hook, listener.id);
  return guarded(`The ${listener.hook} hook`, () => listener.fn(...args));
}

/** Foundry logs such an error and carries on. Nothing waits for a promise, so only its failure is of interest. */
export function guarded(location: string, task: () => unknown): unknown {
  try {
    const result = task();
    if (result instanceof Promise) result.catch((error) => Hooks.onError(location, error));
    return result;
  } catch (error) {
    return Hooks.onError(location, error as Error);
  }
}

export const Hooks = {
  get events() {
    return events;
  },

  on(hook: string, fn: Listener["fn"], { once = false } = {}): number {
    (events[hook] ??= []).push({ hook, id: ++lastId, fn, once });
    return lastId;
  },

  once(hook: string, fn: Listener["fn"]): number {
    return Hooks.on(hook, fn, { once: true });
  },

  off(hook: string, which: number | Listener["fn"]): void {
    const index = events[hook]?.findIndex(({ id, fn }) => id === which || fn === which) ?? -1;
    if (index >= 0) events[hook]!.splice(index, 1);
  },

  call(hook: string, ...args: unknown[]): boolean {
    return (events[hook] ?? []).slice().every((listener) => run(listener, args) !== false);
  },

  callAll(hook: string, ...args: unknown[]): true {
    for (const listener of events[hook]?.slice() ?? []) run(listener, args);
    return true;
  },

  onError(location: string, error: Error, { notify }: { notify?: string } = {}): void {
    if (notify) globals.ui.notifications[notify](error.message);
    session.onError(Object.assign(new Error(`${location}: ${error.message}`, { cause: error }), { name: error.name }));
  },
};
