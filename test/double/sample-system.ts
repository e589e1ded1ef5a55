// A small system for the double's own tests.
import { startWorld } from "../support/world.ts";
import type { World } from "./server.ts";

export const manifest = {
  id: "sample",
  version: "1.0.0",
  socket: true,
  initiative: "1d20",
  primaryTokenAttribute: "pools.health",
  languages: [{ lang: "en", path: "en.json" }],
  documentTypes: { Actor: { hero: {} }, Item: { gear: {} }, ChatMessage: { card: {} } },
  packs: [{ name: "kit", label: "Kit", type: "Item" }],
};

function registerModels() {
  const { ArrayField, NumberField, SchemaField, SetField, StringField, TypedObjectField } = foundry.data.fields;
  const number = (initial, options = {}) => new NumberField({ required: true, nullable: false, initial, ...options });

  CONFIG.Actor.dataModels.hero = class extends foundry.abstract.TypeDataModel {
    static defineSchema() {
      return {
        level: number(1, { min: 1, max: 20, integer: true }),
        might: number(10),
        size: number(1, { positive: true }),
        age: new NumberField({ initial: 30 }),
        title: new StringField({ required: true }),
        side: new StringField({ choices: ["law", "chaos"], initial: "law" }),
        tags: new SetField(new StringField()),
        debts: new ArrayField(new SchemaField({ to: new StringField({ required: true }), sum: number(0) })),
        pools: new TypedObjectField(new SchemaField({ value: number(0), max: number(10) })),
      };
    }

    static migrateData(source) {
      if ("strength" in source) source.might = source.strength;
      return source;
    }

    prepareDerivedData() {
      this.lift = this.might * 2;
    }
  };

  CONFIG.Item.dataModels.gear = class extends foundry.abstract.TypeDataModel {
    static defineSchema() {
      return { bulk: number(1) };
    }
  };
}

export function startSample({ user, world, init }: { user?: string; world?: World; init?: () => void } = {}) {
  const loadSystem = () => {
    Hooks.once("init", registerModels);
    if (init) Hooks.once("init", init);
  };
  return startWorld({ user, world, manifest, loadSystem, readText: () => '{ "SAMPLE.Hello": "Hello, {name}" }' });
}

export const createHero = (system = {}, data = {}) => Actor.create({ name: "Ana", type: "hero", system, ...data });

/** In Foundry 13's shape, which both generations read. */
export const effect = (key, value, mode = 2, data = {}) => ({
  name: "Charm",
  changes: [{ key, mode, value }],
  ...data,
});

export async function placeTokens(actor, count, data = {}) {
  const scene = game.scenes.active ?? (await Scene.create({ name: "Field" }));
  const source = (await actor.getTokenDocument(data)).toObject();
  return scene.createEmbeddedDocuments(
    "Token",
    Array.from({ length: count }, () => source),
  );
}
