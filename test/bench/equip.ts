import { join } from "node:path";
import type { Page } from "@playwright/test";
import { build } from "vite";

export const USUAL = { items: 30, crowd: 5 };
export const TENFOLD = { items: 300, crowd: 50 };

let code: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const { output }: any = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      minify: false,
      modulePreload: false,
      target: "es2023",
      rolldownOptions: { input: join(import.meta.dirname, "page/main.ts") },
    },
  });
  return output[0].code;
}

/** Gives a page the global `bench`. */
export async function addBench(page: Page): Promise<void> {
  await page.evaluate(`(async () => {${await (code ??= bundle())}})()\n//# sourceURL=bench.js`);
}

/** Also gives a GM's page in an empty world a generated world of this size. */
export async function equip(page: Page, size: typeof USUAL, seed: number): Promise<void> {
  await addBench(page);
  await page.evaluate(([given, start]) => (bench.seed(start), bench.setTable(given)), [size, seed]);
}
