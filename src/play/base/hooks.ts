import { Refusal } from "../../rules/refusal.ts";
import { SYSTEM_ID } from "../../settings.ts";

interface OpenHooks {
  on(hook: string, listener: (...args: never[]) => unknown): number;
  off(hook: string, listener: (...args: never[]) => unknown): void;
  call(hook: string, ...args: unknown[]): boolean;
  callAll(hook: string, ...args: unknown[]): unknown;
}

/** For hooks whose names are ours or are put together. The types know only Foundry's own, spelt out. */
export function openHooks(): OpenHooks {
  return Hooks as unknown as OpenHooks;
}

/** Runs an action between its hooks: `realmspire.preRest`, which may return false to stop it, and `realmspire.rest`. */
export async function withHooks<Result>(
  action: string,
  actor: Actor.Implementation | null,
  details: object,
  run: () => Promise<Result>,
): Promise<Result> {
  const hooks = openHooks();
  const before = `${SYSTEM_ID}.pre${action.charAt(0).toUpperCase()}${action.slice(1)}`;
  if (!hooks.call(before, actor, details)) throw new Refusal("stoppedByHook", { hook: before });
  const result = await run();
  hooks.callAll(`${SYSTEM_ID}.${action}`, actor, details, result);
  return result;
}

/** The hooks that Foundry calls once a document of one of these kinds has been created, updated or deleted. */
export function writeHooksOf(...kinds: string[]): string[] {
  return kinds.flatMap((kind) => [`create${kind}`, `update${kind}`, `delete${kind}`]);
}
