import { join } from "node:path";
import { build, type Rolldown } from "vite";
import { writeFile } from "../files.ts";

const MAX_STARTUP_FILES = 3;

/** Writes the script, its lazy chunks, the style sheet and its fonts. */
export async function writeBundle(root: string, destination: string): Promise<void> {
  // Written here rather than by Vite, so that source maps do not depend on where the build goes.
  const { output } = (await build({ root, logLevel: "warn", build: { write: false } })) as Rolldown.RolldownOutput;

  const startup = new Set(["realmspire.js"]);
  for (const name of startup) {
    const file = output.find(({ fileName }) => fileName === name);
    if (file?.type === "chunk") for (const imported of file.imports) startup.add(imported);
  }
  if (startup.size > MAX_STARTUP_FILES) {
    throw new Error(`Start-up may load ${MAX_STARTUP_FILES} scripts, but it loads ${[...startup].join(", ")}.`);
  }

  for (const file of output) writeFile(join(destination, file.fileName), "code" in file ? file.code : file.source);
}
