import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { buildSystem } from "../../scripts/build/system.ts";
import { listFiles, ROOT, writeFile } from "../../scripts/files.ts";
import { scratch } from "./scratch.ts";

vi.setConfig({ testTimeout: 60_000 });

function project(files = {}) {
  const root = scratch({
    "package.json": '{"type": "module"}',
    "system.json": '{"id": "realmspire", "packs": []}',
    "vite.config.ts": readFileSync(join(ROOT, "vite.config.ts")),
    LICENSE: "",
    "lang/en.json": "{}",
    "docs/credits.md": "",
    "templates/a.hbs": '<img src="systems/realmspire/icons/torch.svg">',
    "styles/index.css": "a { color: light-dark(red, blue) }",
    "src/main.ts": `import { TestRoll } from "./roll.ts";
      void import("./lazy.ts").then(({ roll }) => console.log(roll.constructor.name, roll instanceof TestRoll));`,
    "src/roll.ts": "export class TestRoll { static make() { return new TestRoll(); } }",
    "src/lazy.ts": 'import { TestRoll } from "./roll.ts"; export const roll = TestRoll.make();',
    ...files,
  });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");
  return { root, dist: join(root, "out") };
}

test("a build keeps class names and light-dark(), and its lazy chunks load from any folder", async () => {
  const { root, dist } = project();
  await buildSystem(dist, root);
  const script = `await import(${JSON.stringify(pathToFileURL(join(dist, "realmspire.js")))})`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })).toMatch(
    /^TestRoll .*true/,
  );
  expect(listFiles(join(dist, "chunks"))).not.toHaveLength(0);
  expect(readFileSync(join(dist, "realmspire.css"), "utf8")).toContain("light-dark(");
  expect(readFileSync(join(dist, "icons/torch.svg"), "utf8")).toMatch(/^<svg [^>]*width="512" height="512".*<path/);
});

test("the system runs once when a host adds a query string to its script's address", async () => {
  const { root, dist } = project({
    "src/roll.ts": 'console.log("ran"); export class TestRoll { static make() { return new TestRoll(); } }',
  });
  await buildSystem(dist, root);
  const script = `await import(${JSON.stringify(`${pathToFileURL(join(dist, "realmspire.js")).href}?v=1`)})`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(output.match(/ran|TestRoll/g)).toEqual(["ran", "TestRoll"]);
});

test.each(["no-such-icon", "${name}", "{{icon}}", "constructor"])(
  "the icon %s fails the build and keeps the last one",
  async (name) => {
    const { root, dist } = project({ "out/realmspire.js": "last", "out/system.json": "{}" });
    writeFile(join(root, "templates/b.hbs"), `"systems/realmspire/icons/${name}.svg"`);
    await expect(buildSystem(dist, root)).rejects.toThrow(`templates/b.hbs: "${name}" is not an icon`);
    expect(readFileSync(join(dist, "realmspire.js"), "utf8")).toBe("last");
  },
);

test("a folder that holds something else is not replaced", async () => {
  const { root, dist } = project({ "out/notes.txt": "mine" });
  await expect(buildSystem(dist, root)).rejects.toThrow(/something other than a build/);
  expect(existsSync(join(dist, "notes.txt"))).toBe(true);
});
