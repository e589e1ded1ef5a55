import { expect, test, vi } from "vitest";
import { startWorld } from "../support/world.ts";

test("each mapped path is a text of every entry in our packs", async () => {
  await startWorld();
  const registerMapping = vi.fn();
  Hooks.callAll("babele.init", { registerMapping });
  const [[mapping]] = registerMapping.mock.calls;
  expect([mapping.Item.description, mapping.Actor.description]).toEqual(["system.description", "system.biography"]);
  for (const pack of game.packs.filter(({ documentName }) => documentName in mapping)) {
    for (const entry of await pack.getDocuments()) {
      for (const path of Object.values(mapping[pack.documentName])) {
        expect(foundry.utils.getProperty(entry.toObject(), path), `${entry.name}: ${path}`).toBeTypeOf("string");
      }
    }
  }
});

test("a release without registerMapping causes no error", async () => {
  const { settle } = await startWorld();
  Hooks.callAll("babele.init", {});
  await expect(settle()).resolves.toBeUndefined();
});
