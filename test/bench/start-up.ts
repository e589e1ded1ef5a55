import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";

/** The system's scripts that a page needs to become ready. It asks for the chunk for play only then. */
export async function weighStartUp(page: Page, dist: string) {
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const paths = fetched.flatMap((url) => /\/systems\/realmspire\/((?!chunks\/play-).+\.js)$/.exec(url)?.[1] ?? []);
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(dist, path))).length, 0);
  return { files: paths.length, bytes };
}
