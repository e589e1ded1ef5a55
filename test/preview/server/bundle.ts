import { join } from "node:path";
import { build } from "vite";

/** The preview's own page, in memory, by path. */
export async function bundlePage(): Promise<Map<string, string | Uint8Array>> {
  const { output }: any = await build({
    configFile: false,
    root: join(import.meta.dirname, ".."),
    base: "./",
    logLevel: "error",
    build: {
      write: false,
      minify: false,
      modulePreload: false,
      reportCompressedSize: false,
      target: "es2023",
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
      // Hooks are named after classes.
      rolldownOptions: { output: { keepNames: true } },
    },
  });
  return new Map(output.map((file) => [file.fileName, file.code ?? file.source]));
}
