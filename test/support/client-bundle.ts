import { join, resolve } from "node:path";
import { build, normalizePath, type Plugin } from "vite";
import { listFiles, ROOT } from "../../scripts/files.ts";

/** These files of the double are its server and its own tests, which no client loads. */
const OUTSIDE_CLIENT = /\.(test|d)\.ts$|^(names|sample-system|server)\b/;

const MODULES = ["src", "test/double"].flatMap((folder) =>
  listFiles(join(ROOT, folder))
    .filter((file) => file.endsWith(".ts") && !OUTSIDE_CLIENT.test(file))
    .map((file) => normalizePath(join(ROOT, folder, file))),
);

const LOADERS = `export const loaders = [${MODULES.map((path) => `() => import(${JSON.stringify(path)})`).join()}];`;

/** `vi.resetModules` makes this module run again, and so gives each client its own copy of everything in the bundle. */
const CLIENT = `
  import { createRequire } from "node:module";
  import { kept } from "/test/double/kept.ts";
  const { runBundle } = await kept("bundle", () => import("virtual:bundle"));
  export const { loaders } = runBundle({}, createRequire(${JSON.stringify(import.meta.filename)}));`;

let bundled: ReturnType<typeof bundle> | undefined;

/**
 * Vitest would spend half of each client's start on linking the 600 modules of the system and the double. This plugin
 * serves them as one function instead. A test's `import("../../src/…")` still gives the running client's copy of a module.
 */
export function clientBundle(): Plugin {
  return {
    ...virtualModules({ "virtual:client": () => CLIENT, "virtual:bundle": () => (bundled ??= bundle()) }),
    transform(source, id) {
      if (id.startsWith("\0")) return undefined;
      const code = source.replaceAll(/\bimport\("(\.[^"]+)"\)/g, (call, path) => {
        const index = MODULES.indexOf(normalizePath(resolve(id, "..", path)));
        return index < 0 ? call : `import("virtual:client").then(({ loaders }) => loaders[${index}]())`;
      });
      // Every line stays where it was, so no source map is needed.
      return { code, map: null };
    },
  };
}

function virtualModules(modules): Plugin {
  return {
    name: "client-bundle",
    enforce: "pre",
    resolveId: (id) => (id in modules ? `\0${id}` : undefined),
    load: (id) => (id.startsWith("\0") ? modules[id.slice(1)]?.() : undefined),
  };
}

async function bundle() {
  const output = {
    format: "cjs" as const,
    codeSplitting: false,
    // Hooks are named after classes.
    keepNames: true,
    postBanner: "export function runBundle(exports, require) {",
    postFooter: "return exports; }",
    sourcemapExcludeSources: true,
    sourcemapPathTransform: (path, mapPath) => resolve(mapPath, "..", path),
  };
  const built: any = await build({
    configFile: false,
    root: ROOT,
    logLevel: "error",
    plugins: [virtualModules({ "virtual:loaders": () => LOADERS })],
    build: { ssr: true, write: false, sourcemap: "hidden", rolldownOptions: { input: "virtual:loaders", output } },
  });
  const [{ code, map }] = built.output;
  return { code, map };
}
