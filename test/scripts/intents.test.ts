import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { listFiles, ROOT } from "../../scripts/files.ts";

const SRC = join(ROOT, "src");
const read = (file) => readFileSync(file, "utf8");

test("every module that declares an intent loads with play/actions.ts, so an idle GM can serve it", () => {
  const reached = new Set([join(SRC, "play/actions.ts")]);
  for (const file of reached) {
    const imports = read(file).matchAll(/^(?:import|export) (?!type )[^;]*? from "(\.[^"]+)";/gm);
    for (const [, path] of imports) reached.add(join(dirname(file), path));
  }
  const declaring = listFiles(SRC)
    .map((file) => join(SRC, file))
    .filter((file) => /= (?:ownerI|i)ntent\(/.test(read(file)));
  expect(declaring).toContain(join(SRC, "play/pools.ts"));
  expect(declaring.filter((file) => !reached.has(file))).toEqual([]);
});
