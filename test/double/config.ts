import { Roll } from "./dice/roll.ts";
import { ActiveEffectTypeDataModel } from "./documents/active-effect.ts";
import * as documents from "./documents/index.ts";
import { TokenRuler } from "./game/canvas.ts";
import { randomUniform } from "./loaded-dice.ts";
import { subtypes, type Source } from "./protocol.ts";
import { session } from "./session.ts";
import { deprecated, strict } from "./strict.ts";

const MODES = [
  ["public", "publicroll", "Public", "fa-solid fa-globe"],
  ["gm", "gmroll", "Private to Gamemasters", "fa-solid fa-user-secret"],
  ["blind", "blindroll", "Blind to Gamemasters", "fa-solid fa-eye-slash"],
  ["self", "selfroll", "Self Only", "fa-solid fa-user"],
];

const modesBy = (column: number) =>
  Object.fromEntries(MODES.map((mode) => [mode[column], { label: mode[2], icon: mode[3] }]));

/**
 * On Foundry 14 the list has an index by id (issue 13122), which is what `Object.values` and the token HUD read. It
 * follows `push`, and setting or deleting an id. It does not follow `splice` (SR5-FoundryVTT, pull request 1960).
 */
function statusList(entries: Source[]): Source[] {
  if (session.generation < 14) return entries;
  const index = new Map<unknown, Source>(entries.map((entry) => [entry.id, entry]));
  const isId = (key: string | symbol) => typeof key === "string" && !(key in Array.prototype) && !/^\d+$/.test(key);
  const remove = (list: Source[], id: unknown) => {
    if (list.includes(index.get(id)!)) list.splice(list.indexOf(index.get(id)!), 1);
    index.delete(id);
    return true;
  };
  return new Proxy([...entries], {
    get: (list, key) => (isId(key) ? index.get(key) : Reflect.get(list, key)),
    set(list, key, entry) {
      if (isId(key)) remove(list, key);
      if (isId(key) || key === String(list.length)) index.set(entry.id, entry);
      return Reflect.set(list, isId(key) ? list.length : key, entry);
    },
    deleteProperty: (list, key) => (isId(key) ? remove(list, key) : Reflect.deleteProperty(list, key)),
    ownKeys: () => ["length", ...(index.keys() as Iterable<string>)],
    getOwnPropertyDescriptor: (list, key) =>
      index.has(key)
        ? { value: index.get(key), enumerable: true, configurable: true, writable: true }
        : Reflect.getOwnPropertyDescriptor(list, key),
  });
}

function documentConfig(documentClass: any): Source {
  const name = documentClass.documentName;
  const types = subtypes(session.manifest, name);
  const sheetClasses = Object.fromEntries((types ?? ["base"]).map((type) => [type, {}]));
  if (!types) return { documentClass, sheetClasses, typeLabels: {} };
  const typeLabels = Object.fromEntries(types.map((type) => [type, `TYPES.${name}.${type}`]));
  return { documentClass, sheetClasses, dataModels: {}, typeLabels };
}

export function createConfig(): Source {
  const { generation } = session;
  const parts: Source = Object.fromEntries(
    Object.values(documents).map((model) => [model.documentName, documentConfig(model)]),
  );
  parts.Actor.trackableAttributes = {};
  parts.Combat.initiative = { formula: null, decimals: 2 };
  parts.Token.rulerClass = TokenRuler;
  // Types: client/config.d.mts, which lists six more actions that do not teleport.
  parts.Token.movement = {
    actions: { walk: { teleport: false }, blink: { teleport: true }, displace: { teleport: true } },
  };
  parts.RegionBehavior.typeIcons = {};
  // The types do not give it any.
  delete parts.RegionBehavior.sheetClasses;
  parts.TextEditor = { enrichers: [] };
  parts.time = { roundTime: 0 };
  parts.sounds = { dice: "sounds/dice.wav" };
  parts.Dice = {
    rolls: [Roll],
    randomUniform,
    get rollModes() {
      deprecated(generation, "CONFIG.Dice.rollModes");
      return modesBy(1);
    },
  };
  if (generation >= 14) {
    parts.ActiveEffect.dataModels.base = ActiveEffectTypeDataModel;
    parts.ChatMessage.modes = { ...modesBy(0), ic: { label: "In Character", icon: "fa-solid fa-hat-wizard" } };
  }

  const icons = { dead: "skull", unconscious: "unconscious", prone: "falling", blind: "blind", invisible: "invisible" };
  const statusEffects = statusList(
    Object.entries(icons).map(([id, icon]) => ({ id, name: id, img: `icons/svg/${icon}.svg` })),
  );
  return strict("CONFIG", {
    ...Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, strict(`CONFIG.${name}`, part)])),
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    statusEffects,
  });
}
