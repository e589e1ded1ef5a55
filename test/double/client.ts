import { createApplications } from "./applications/index.ts";
import { createGame, loadWorld } from "./game/game.ts";
import { loadLanguage, localizeModels } from "./game/localization.ts";
import { join } from "./game/messages.ts";
import { defineGlobals } from "./globals.ts";
import { Hooks } from "./hooks.ts";
import type { Connection, Generation, Source } from "./protocol.ts";
import { session } from "./session.ts";

export interface ClientOptions {
  connection: Connection;
  generation: Generation;
  manifest: Source;
  /** Reads a file by its path in Foundry's data folder, such as `systems/realmspire/lang/en.json`. */
  readText: (path: string) => Promise<string> | string;
  loadSystem: () => unknown;
  /** Told of each error that Foundry would catch and log. By default it is thrown at the page. */
  onError?: (error: Error) => void;
}

/** Defines Foundry's globals and starts the game. One client needs one fresh copy of these modules. */
export async function startClient(options: ClientOptions): Promise<void> {
  const { connection, generation, manifest, loadSystem, onError } = options;
  const readText = async (path: string) => options.readText(path);
  Object.assign(session, { connection, generation, manifest }, onError && { onError });
  const { welcome, listen } = await join();

  const game = createGame(welcome);
  const foundry = defineGlobals(game);
  const { applications, ui, renderMessage } = await createApplications({ generation, readText });
  Object.assign(foundry, { applications });
  Object.assign(globalThis, { ui });
  session.renderMessage = renderMessage;

  await loadSystem();
  Hooks.callAll("init");
  await loadLanguage(game.i18n, readText);
  localizeModels(game.i18n, CONFIG);
  Hooks.callAll("i18nInit");
  loadWorld(welcome);
  Hooks.callAll("setup");
  game.ready = true;
  listen();
  Hooks.callAll("ready");
}
