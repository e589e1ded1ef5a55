import { tooltipManager } from "../applications/tooltips.ts";
import { DataModelValidationError } from "../data/data-field.ts";
import { Hooks } from "../hooks.ts";
import { WORLD_COLLECTIONS, type Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { strict } from "../strict.ts";
import { Collection } from "../utils/collection.ts";
import { CombatEncounters, CompendiumCollection, Scenes, Users, WorldCollection } from "./collections.ts";
import { ClientKeybindings } from "./keybindings.ts";
import { Localization } from "./localization.ts";
import { socket } from "./messages.ts";
import { ClientSettings, storedSettings } from "./settings.ts";
import { createTime } from "./time.ts";

const COLLECTIONS: Source = { User: Users, Scene: Scenes, Combat: CombatEncounters };

/** During `init` the world's collections and `game.user` do not exist yet. */
export function createGame({ userId, version, startedAt, settings: stored }: Source): any {
  const { generation, manifest } = session;
  for (const [slot, value] of Object.entries(stored)) storedSettings.set(slot, value);
  const settings = new ClientSettings();
  if (generation < 14) settings.register("core", "rollMode", { type: String, default: "publicroll" });
  else settings.register("core", "messageMode", { type: String, default: "public" });
  settings.register("core", "combatTrackerConfig", { scope: "world", default: { resource: "", skipDefeated: false } });
  settings.register("core", "compendiumConfiguration", { scope: "world", default: {} });

  return strict("game", {
    ...Object.fromEntries(Object.values(WORLD_COLLECTIONS).map((name) => [name, undefined])),
    ready: false,
    version,
    userId,
    release: strict("game.release", { generation, build: Number(version.split(".")[1]), version }),
    system: strict("game.system", { ...manifest }),
    time: strict("game.time", createTime(startedAt, settings)),
    clipboard: strict("game.clipboard", { copyPlainText: (text) => navigator.clipboard.writeText(text) }),
    tooltip: strict("game.tooltip", tooltipManager),
    modules: new Collection(),
    collections: new Collection(),
    packs: new Collection(),
    settings: strict("game.settings", settings),
    keybindings: strict("game.keybindings", new ClientKeybindings()),
    i18n: strict("game.i18n", new Localization()),
    socket: strict("game.socket", socket),
    get user() {
      return globals.game.users?.get(userId) ?? null;
    },
    get combat() {
      return globals.game.combats?.viewed ?? null;
    },
  });
}

/** Every document exists before any is prepared. */
export function loadWorld({ documents, active, packs, packFolders, compendia = [] }: Source): void {
  const { game } = globals;
  for (const [documentName, name] of Object.entries(WORLD_COLLECTIONS)) {
    const collection = new (COLLECTIONS[documentName] ?? WorldCollection)(documentName);
    game.collections.set(documentName, (game[name] = collection));
    for (const source of documents[documentName]) {
      try {
        collection.set(source._id, collection.documentClass.fromSource(source));
      } catch (error) {
        if (!(error instanceof DataModelValidationError)) throw error;
        collection.invalidDocumentIds.add(source._id);
        Hooks.onError(`Failed to initialize ${documentName} [${source._id}]`, error);
      }
    }
  }
  for (const user of game.users) user.active = active.includes(user.id);
  for (const entry of session.manifest.packs ?? []) {
    const pack = new CompendiumCollection(entry, packs[entry.name], packFolders[entry.name]);
    game.packs.set(pack.collection, pack);
  }
  for (const { documents: sources, folders, ...entry } of compendia) {
    const pack = new CompendiumCollection({ ...entry, packageType: "world" }, sources, folders);
    game.packs.set(pack.collection, pack);
  }
  session.documentsReady = true;
  for (const collection of game.collections) for (const document of collection) document._safePrepareData();
  session.isWorldLoaded = true;
}
