import { SYSTEM_ID } from "../../settings.ts";
import { Refusal } from "./refusal.ts";

// The types know only Foundry's own hook names.
interface OpenHooks {
  call(hook: string, ...args: unknown[]): boolean;
  callAll(hook: string, ...args: unknown[]): unknown;
}

/** Runs an action between its hooks: `realmspire.preRest`, which may return false to stop it, and `realmspire.rest`. */
export async function withHooks<Result>(
  action: string,
  actor: Actor.Implementation | null,
  details: object,
  run: () => Promise<Result>,
): Promise<Result> {
  const hooks = Hooks as unknown as OpenHooks;
  const before = `${SYSTEM_ID}.pre${action.charAt(0).toUpperCase()}${action.slice(1)}`;
  if (!hooks.call(before, actor, details)) throw new Refusal("stoppedByHook", { hook: before });
  const result = await run();
  hooks.callAll(`${SYSTEM_ID}.${action}`, actor, details, result);
  return result;
}
