import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../scripts/files.ts";

/** A card's notes of who may know what. A token document's own `hidden` is not one of them. */
const NOTES =
  /\bseenBy\b|\b(?:system|state)\.unseen\b|\bunseen\.includes\b|\b(?:side|first|recipient|from|to)\??\.hidden\b/;

it("leaves a card's secrets to the mask in all code that draws", () => {
  const files = readdirSync(join(ROOT, "src"), { recursive: true })
    .map((file) => `src/${String(file).replaceAll("\\", "/")}`)
    .filter((file) => /^src\/(?:apps|documents|tools|integrations)\/.*\.ts$/.test(file));
  const reads = (file) => NOTES.test(readFileSync(join(ROOT, file), "utf8"));
  expect(reads("src/play/base/mask.ts")).toBe(true);
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter(reads)).toEqual([]);
});
