import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, inject, vi } from "vitest";
import { ROOT } from "../../scripts/files.ts";
import { readManifest } from "../../scripts/manifest.ts";
import { readPackFolders, readPackSources } from "../../scripts/packs.ts";
import { kept } from "../double/kept.ts";
import { seedDice, unloadDice } from "../double/loaded-dice.ts";
import { World, type Connection, type Generation, type WorldOptions } from "../double/server.ts";
import { GREETED } from "./greeted.ts";

declare module "vitest" {
  interface ProvidedContext {
    generation: Generation;
  }
}

export const generation = inject("generation");

interface Start {
  user?: string;
  /** A world to join. The client that was running leaves it. */
  world?: World;
  /** These stand in for the system, in the double's own tests. */
  manifest?: WorldOptions["manifest"];
  loadSystem?: () => unknown;
  readText?: (path: string) => string;
}

const errors: Error[] = [];
let running: { world: World; connection: Connection; session: { isPageGone: boolean } } | undefined;

function readSystemFile(path: string): string {
  const file = path.replace(/^systems\/realmspire\//, "");
  return kept(`file ${file}`, () => readFileSync(join(ROOT, file), "utf8"));
}

/** Returns the errors that Foundry would have logged. Any that a test does not take make it fail. */
export function takeErrors(): Error[] {
  return errors.splice(0);
}

function throwErrors(): void {
  const [first] = takeErrors();
  if (first) throw first;
}

/** Code that loads on first use may write once it has loaded, and a write may need more code. */
async function quiet(world: World | undefined): Promise<void> {
  let count;
  do {
    await world?.idle();
    count = world?.writes.length;
    await vi.dynamicImportSettled();
    await world?.idle();
  } while (count !== world?.writes.length);
}

/** A world with the system's manifest and packs, to which no one is connected yet. */
export function createWorld(options: Partial<WorldOptions> = {}): World {
  const packs = kept("packs", () => ({ packs: readPackSources(), packFolders: readPackFolders() }));
  return new World({ manifest: readManifest(), generation, snapshot: GREETED, ...packs, ...options });
}

let dropListeners: (() => void)[] | undefined;

/** The listeners that a client leaves on the page would keep all of it in memory. */
function dropPageListeners(): void {
  if (dropListeners) return dropListeners.splice(0).forEach((drop) => drop());
  const drops = (dropListeners = []);
  for (const target of [document, document.body]) {
    const listen = target.addEventListener.bind(target);
    target.addEventListener = (...args) => {
      listen(...args);
      drops.push(() => target.removeEventListener(...args));
    };
  }
}

export async function startWorld(start: Start = {}) {
  const { user = "gm", manifest = readManifest(), readText = readSystemFile } = start;
  const { loadSystem = () => import("../../src/main.ts") } = start;
  const world = start.world ?? (start.manifest ? new World({ manifest, generation }) : createWorld());
  await quiet(running?.world);
  running?.connection.close();
  await running?.world.idle();
  if (running) running.session.isPageGone = true;
  document.body.replaceChildren();
  dropPageListeners();
  vi.resetModules();

  const { startClient } = await import("../double/client.ts");
  const { session } = await import("../double/session.ts");
  const connection = world.connect(user);
  running = { world, connection, session };
  await startClient({ connection, generation, manifest, readText, loadSystem, onError: (error) => errors.push(error) });

  /** Waits until no write is in flight. */
  const settle = async () => {
    await quiet(world);
    throwErrors();
  };
  await settle();
  return { world, settle };
}

afterAll(() => {
  if (running) running.session.isPageGone = true;
});

afterEach(async () => {
  await quiet(running?.world);
  unloadDice();
  seedDice(null);
  throwErrors();
});
