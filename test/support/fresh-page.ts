// Test files share a process. This runs before each, gives it a new page, and afterwards removes what it left behind.
import { afterAll, vi } from "vitest";
import { builtinEnvironments } from "vitest/runtime";

vi.resetModules();
const page = await builtinEnvironments["happy-dom"].setup(globalThis, {});
const globals = new Set(Object.keys(globalThis));

// happy-dom has no top layer, and draws a popover where it is.
HTMLElement.prototype.showPopover = () => {};

const { setTimeout } = globalThis;
// A timer that has fired is forgotten, or it would keep its whole client in memory.
const timers = new Set<NodeJS.Timeout>();
globalThis.setTimeout = (callback, delay, ...args) => {
  const timer = setTimeout(() => {
    timers.delete(timer);
    callback(...args);
  }, delay);
  timers.add(timer);
  return timer;
};

afterAll(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  globalThis.setTimeout = setTimeout;
  timers.forEach(clearTimeout);
  timers.clear();
  for (const name of Object.keys(globalThis)) if (!globals.has(name)) delete globalThis[name];
  await page.teardown(globalThis);
});
