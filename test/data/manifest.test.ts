import { expect, it } from "vitest";
import { readManifest } from "../../scripts/manifest.ts";
import { startWorld } from "../support/world.ts";

const richTextsIn = (schema) =>
  Object.entries(schema.fields ?? {}).flatMap(([key, field]) =>
    field instanceof foundry.data.fields.HTMLField ? [key] : richTextsIn(field).map((path) => `${key}.${path}`),
  );

it("gives each type in the manifest a model and a label, and has each rich text sanitised", async () => {
  await startWorld();
  for (const [name, types] of Object.entries(readManifest().documentTypes)) {
    expect(Object.keys(CONFIG[name].dataModels).toSorted()).toEqual(Object.keys(types).toSorted());
    for (const [type, { htmlFields = [] }] of Object.entries(types)) {
      expect(game.i18n.has(`TYPES.${name}.${type}`), type).toBe(true);
      expect(richTextsIn(CONFIG[name].dataModels[type].schema).toSorted(), type).toEqual(htmlFields.toSorted());
    }
  }
});

it("files every pack in a folder, and has no key that Foundry 13 would warn of", () => {
  const manifest = readManifest();
  const filed = manifest.packFolders.flatMap(({ packs }) => packs);
  expect(filed.toSorted()).toEqual(manifest.packs.map(({ name }) => name).toSorted());
  expect(manifest).not.toHaveProperty("type");
});
