// Test files share a process. This runs before each, gives it a new page, and afterwards removes what it left behind.
import { afterAll, vi } from "vitest";
import { builtinEnvironments } from "vitest/runtime";

vi.resetModules();
const page = await builtinEnvironments["happy-dom"].setup(globalThis, {});
const globals = new Set(Object.keys(globalThis));

// happy-dom has no top layer, and draws a popover where it is.
HTMLElement.prototype.showPopover = () => {};

const { setTimeout } = globalThis;
const timers: NodeJS.Timeout[] = [];
globalThis.setTimeout = (...args) => {
  timers.push(setTimeout(...args));
  return timers.at(-1);
};

afterAll(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  globalThis.setTimeout = setTimeout;
  timers.splice(0).forEach(clearTimeout);
  for (const name of Object.keys(globalThis)) if (!globals.has(name)) delete globalThis[name];
  await page.teardown(globalThis);
});
