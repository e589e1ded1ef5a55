import { join } from "node:path";
import { build, type Rolldown } from "vite";
import { writeFile } from "../files.ts";

/** Writes the script, its lazy chunks, the style sheet and its fonts. */
export async function writeBundle(root: string, destination: string): Promise<void> {
  // Written here rather than by Vite, so that source maps do not depend on where the build goes.
  const { output } = (await build({ root, logLevel: "warn", build: { write: false } })) as Rolldown.RolldownOutput;
  for (const file of output) writeFile(join(destination, file.fileName), "code" in file ? file.code : file.source);
}
