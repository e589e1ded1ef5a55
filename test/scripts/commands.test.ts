import { readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { listFiles, ROOT } from "../../scripts/files.ts";

const SOURCE = join(ROOT, "src");
const STATIC_IMPORT = /^(?:import|export) (?!type )(?:[^;]*? from )?"(\.[^"]+)";/gm;
const DECLARES_COMMAND = /= (command|ownerCommand)\(/;

const read = (file) => readFileSync(file, "utf8");

test("a GM's client that has opened no window knows every command", () => {
  const loaded = new Set([join(SOURCE, "main.ts"), join(SOURCE, "actions.ts")]);
  for (const file of loaded) {
    for (const [, path] of read(file).matchAll(STATIC_IMPORT)) loaded.add(resolve(file, "..", path));
  }
  const declaring = listFiles(SOURCE)
    .map((file) => join(SOURCE, file))
    .filter((file) => DECLARES_COMMAND.test(read(file)));
  expect(declaring.length).toBeGreaterThan(30);
  const unknown = declaring.filter((file) => !loaded.has(file)).map((file) => relative(ROOT, file));
  expect(unknown, "list these in src/actions.ts").toEqual([]);
});
