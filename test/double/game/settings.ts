import { deepClone, same } from "../changes.ts";
import { DataField, DataModelValidationError } from "../data/data-field.ts";
import { DataModel } from "../data/data-model.ts";
import { guarded } from "../hooks.ts";
import { settingSlot, throughJson, type Source } from "../protocol.ts";
import { globals, write } from "../session.ts";

/** World, user and client settings alike. A client's own are lost with the page. */
export const storedSettings = new Map<string, unknown>();

const ownerOf = (config: Source) => (config.scope === "user" ? globals.game.userId : null);

export function receiveSetting(setting: Source, userId: string): void {
  const { settings, userId: self } = globals.game;
  storedSettings.set(settingSlot(setting), setting.value);
  const config = settings.settings.get(setting.key);
  if (!config || (setting.user && setting.user !== self)) return;
  guarded(`The setting ${setting.key}`, () =>
    config.onChange?.(settings.get(config.namespace, config.key), {}, userId),
  );
}

export class ClientSettings {
  readonly settings = new Map<string, Source>();
  readonly menus = new Map<string, Source>();

  register(namespace: string, key: string, data: Source): void {
    const scope = ["world", "user"].includes(data.scope) ? data.scope : "client";
    const initial = data.default ?? (data.type instanceof DataField ? data.type.getInitialValue() : null);
    this.settings.set(`${namespace}.${key}`, {
      ...data,
      id: `${namespace}.${key}`,
      namespace,
      key,
      scope,
      default: initial,
    });
  }

  registerMenu(namespace: string, key: string, data: Source): void {
    if (!(data.type?.prototype instanceof globals.foundry.applications.api.ApplicationV2)) {
      throw new Error("You must provide a menu type that is an ApplicationV2 subclass");
    }
    this.menus.set(`${namespace}.${key}`, { ...data, key: `${namespace}.${key}`, namespace });
  }

  get(namespace: string, key: string): any {
    const config = registered(this, namespace, key);
    const slot = settingSlot({ key: config.id, user: ownerOf(config) });
    const value = deepClone(storedSettings.has(slot) ? storedSettings.get(slot) : config.default);
    const { type } = config;
    if (type instanceof DataField) return type.initialize(value);
    if (type?.prototype instanceof DataModel) return type.fromSource(value ?? {});
    return value !== null && [String, Number, Boolean].includes(type) ? type(value) : value;
  }

  async set(namespace: string, key: string, given: unknown): Promise<any> {
    const config = registered(this, namespace, key);
    if (config.scope !== "client" && !globals.game.ready)
      throw new Error("You may not set this Setting before the Game is ready.");
    const setting = { key: config.id, user: ownerOf(config), value: throughJson(cleaned(config, given) ?? null) };
    if (same(storedSettings.get(settingSlot(setting)), setting.value)) return given;
    if (config.scope === "client") receiveSetting(setting, globals.game.userId);
    else await write({ action: "update", documentName: "Setting", parentUuid: null, data: [setting], options: {} });
    return given;
  }
}

function registered({ settings }: ClientSettings, namespace: string, key: string): Source {
  const config = settings.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

function cleaned({ type, id }: Source, given: unknown): unknown {
  if (type?.prototype instanceof DataModel) return new type(given).toObject();
  if (!(type instanceof DataField)) return given;
  const value = type.clean(given);
  const failure = type.validate(value);
  if (failure) throw new DataModelValidationError(`${id}: ${failure.message}`);
  return value;
}
