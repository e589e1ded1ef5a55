import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { expect, test } from "vitest";
import { listFiles, ROOT } from "../../scripts/files.ts";

// Those that both Foundry 13 and 14 are known to register.
const CORE_HELPERS = `checked disabled concat editor ifThen localize numberFormat numberInput object radioBoxes
  selectOptions formInput formGroup eq ne gt gte not and or`.split(/\s+/);

function compile(text) {
  const knownHelpers = Object.fromEntries(CORE_HELPERS.map((name) => [name, true]));
  return Handlebars.precompile(text, { knownHelpers, knownHelpersOnly: true });
}

test.each(listFiles(join(ROOT, "templates")))("%s needs only core's helpers", (file) => {
  expect(() => compile(readFileSync(join(ROOT, "templates", file), "utf8"))).not.toThrow();
});

test("a helper that Foundry 14 removed is caught", () => {
  expect(() => compile("{{#select value}}{{/select}}")).toThrow(/unknown helper select/);
});
