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

/** On Foundry 14 the list can also be read by id. */
function statusList(entries: Source[]): Source[] {
  if (session.generation < 14) return entries;
  return new Proxy([...entries], {
    get: (list, key) => Reflect.get(list, key) ?? list.find(({ id }) => id === key),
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
  parts.TextEditor = { enrichers: [] };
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
  let statuses = statusList(
    Object.entries(icons).map(([id, icon]) => ({ id, name: id, img: `icons/svg/${icon}.svg` })),
  );
  return strict("CONFIG", {
    ...Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, strict(`CONFIG.${name}`, part)])),
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    get statusEffects() {
      return statuses;
    },
    set statusEffects(entries) {
      statuses = statusList(entries);
    },
  });
}
