import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files.ts";
import { scratch } from "./scratch.ts";

const IMPORTS = "no-restricted-imports";
const GLOBALS = "no-restricted-globals";
const PROPERTIES = "no-restricted-properties";
const LAYERS = ["integrations", "documents", "tools", "apps", "play", "dice", "data", "rules"];

const uses = (path) => `import { a } from "${path}"; export const b = a;`;
const reads = (expression) => `export const a = ${expression};`;

/** Folder, code, and the rule that it breaks, if any. */
const CASES = [
  ...LAYERS.flatMap((layer, rank) => [
    ...LAYERS.map((other, otherRank) => [
      `src/${layer}/deep`,
      uses(`../../${other}/a.ts`),
      otherRank < rank ? IMPORTS : null,
    ]),
    ...["compat/a.ts", "settings.ts", "i18n.ts"].map((leaf) => [
      `src/${layer}`,
      uses(`../${leaf}`),
      layer === "rules" ? IMPORTS : null,
    ]),
    [`src/${layer}`, uses("../api.ts"), IMPORTS],
    [`src/${layer}`, uses("../../test/double/a.ts"), IMPORTS],
    [`src/${layer}`, 'import type { A } from "../documents/a.ts"; export type B = A;', null],
  ]),
  ["src", uses("../test/double/a.ts"), IMPORTS],
  ["src/apps/chat", uses("../test/dialog.ts"), null],
  ["src/play", reads('import("../apps/a.ts")'), IMPORTS],
  ["src/compat", uses("../data/a.ts"), IMPORTS],
  ["src/compat", uses("../integrations/a.ts"), IMPORTS],
  ["src/rules", reads("game.user"), "no-undef"],
  ["src/rules", reads("document.body"), "no-undef"],
  ["src/rules", reads("globalThis.game"), GLOBALS],
  ["src/rules", reads("Math.random()"), PROPERTIES],
  ["src/rules", "export const a: Partial<Record<string, Intl.NumberFormat>> = structuredClone({});", null],
  ["src/apps", reads("document.body"), GLOBALS],
  ["src/apps", reads("globalThis.document"), GLOBALS],
  ["src/apps", reads("renderTemplate()"), GLOBALS],
  ["src/apps", reads("foundry.applications.handlebars.renderTemplate()"), null],
  ["src/play", reads("game.release.generation"), PROPERTIES],
  ["src/play", reads("ChatMessage.applyRollMode({})"), PROPERTIES],
  ["src/compat", reads("[game.release.generation, ChatMessage.applyRollMode({})]"), null],
  ["src/compat", reads("CONST.CHAT_MESSAGE_TYPES"), PROPERTIES],
  ["src/data", "export type A = any;", "no-explicit-any"],
  ["src/data", "export function a() { return 1; }", "explicit-function-return-type"],
  ["test", "export function a(b: any) { return document[b]; }", null],
];

test("the linter keeps the layers apart and refuses what Foundry is removing", { timeout: 60_000 }, () => {
  const files = CASES.map(([folder, code], index) => [`${folder}/case-${index}.ts`, code]);
  const cwd = scratch({ ".oxlintrc.json": readFileSync(join(ROOT, ".oxlintrc.json")), ...Object.fromEntries(files) });
  const oxlint = join(ROOT, "node_modules/oxlint/bin/oxlint");
  const { diagnostics } = JSON.parse(
    spawnSync(process.execPath, [oxlint, "-f", "json"], { cwd, encoding: "utf8" }).stdout,
  );

  const found = CASES.map(([folder, code], index) => {
    const own = diagnostics.filter(({ filename }) => filename.endsWith(`case-${index}.ts`));
    return [folder, code, own.map((diagnostic) => /\((.+)\)/.exec(diagnostic.code)[1]).join() || null];
  });
  expect(found).toEqual(CASES);
});
