import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readlinkSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ROOT, writeFile } from "../../scripts/files.ts";
import { findSystemPath, linkSystem } from "../../scripts/install.ts";
import { scratch } from "./scratch.ts";

vi.setConfig({ testTimeout: 120_000 });

function setUp() {
  const home = scratch({
    "dist/system.json": "{}",
    "dist/realmspire.js": "",
    "My Foundry/Data/systems/README.txt": "",
  });
  return { home, dist: join(home, "dist"), path: join(home, "My Foundry/Data/systems/realmspire") };
}

function runLink(home, dist, ...args) {
  const env = { ...process.env, INIT_CWD: home, HOME: home, USERPROFILE: home, REALMSPIRE_DIST: dist };
  return spawnSync(process.execPath, ["--import", "tsx", "scripts/link.ts", ...args], {
    cwd: ROOT,
    env,
    encoding: "utf8",
  });
}

test.each(["My Foundry", "My Foundry/Data", "My Foundry/Data/systems"])(
  "finds the system's place from %s",
  (folder) => {
    const { home, path } = setUp();
    expect(findSystemPath(join(home, folder))).toBe(path);
  },
);

test.each([
  ["missing", /is not a folder/],
  ["dist/system.json", /is not a folder/],
  ["dist", /is not Foundry's user data folder/],
])("refuses %s as the data folder", (folder, message) => {
  expect(() => findSystemPath(join(setUp().home, folder))).toThrow(message);
});

test("links once, and makes a missing systems folder", () => {
  const { home, dist } = setUp();
  mkdirSync(join(home, "new/Data"), { recursive: true });
  const path = findSystemPath(join(home, "new"));
  expect([linkSystem(dist, path), linkSystem(dist, path)]).toEqual(["linked", "unchanged"]);
  expect(realpathSync(path)).toBe(dist);
});

test("leaves an installed copy alone", () => {
  const { dist, path } = setUp();
  writeFile(join(path, "system.json"), "installed");
  expect(() => linkSystem(dist, path)).toThrow(/already exists/);
  expect(readFileSync(join(path, "system.json"), "utf8")).toBe("installed");
});

test.each(["My Foundry", "gone"])("leaves a link to %s alone", (target) => {
  const { home, dist, path } = setUp();
  symlinkSync(join(home, target), path, "junction");
  expect(() => linkSystem(dist, path)).toThrow(/already a link/);
  expect(readlinkSync(path)).toContain(target);
});

test("the command builds when there is no build, and reads a path from where it was typed", () => {
  const { home, path } = setUp();
  expect(runLink(home, join(home, "fresh"), "My Foundry/")).toMatchObject({ status: 0 });
  expect(existsSync(join(path, "packs/equipment/CURRENT"))).toBe(true);
});

test("the command understands a quoted ~", () => {
  const { home, dist, path } = setUp();
  expect(runLink(home, dist, "~/My Foundry")).toMatchObject({ status: 0 });
  expect(realpathSync(path)).toBe(dist);
});

test("the command explains an unquoted path with spaces", () => {
  const { home, dist } = setUp();
  expect(runLink(home, dist, "My", "Foundry")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("in quotes"),
  });
});
