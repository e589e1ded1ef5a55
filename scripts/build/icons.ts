import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { listFiles, writeFile } from "../files.ts";
import type { Pack } from "../packs/expand.ts";

interface IconSet {
  icons: Record<string, { body: string }>;
}

const ICON_PATH = /systems\/realmspire\/icons\/([^\s"'`<>]+?)\.svg/g;

/** Draws every icon whose path the project spells out. */
export function writeIcons(root: string, packs: Pack[], destination: string): void {
  const { icons } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json") as IconSet;
  const files = ["src", "templates"].flatMap((folder) => listFiles(join(root, folder)).map((f) => `${folder}/${f}`));
  const texts = [...files, "test/preview/sample-world.ts"]
    .filter((file) => existsSync(join(root, file)))
    .map((file) => ({ place: file, text: readFileSync(join(root, file), "utf8") }))
    .concat(packs.map((pack) => ({ place: `packs/${pack.name}`, text: JSON.stringify(pack) })));

  const unknown = new Set<string>();
  for (const { place, text } of texts) {
    for (const [, name = ""] of text.matchAll(ICON_PATH)) {
      const body = icons[name]?.body;
      if (body) writeFile(join(destination, "icons", `${name}.svg`), drawIcon(body));
      else unknown.add(`${place}: "${name}" is not an icon of game-icons.net. Spell out each icon's whole path.`);
    }
  }
  if (unknown.size > 0) throw new Error([...unknown].join("\n"));
}

/** The dark tile reads on both themes and on a map. PIXI needs the explicit size. */
function drawIcon(body: string): string {
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 512 512">` +
    `<rect width="512" height="512" rx="64" fill="#2a2733"/>` +
    `<g color="#f1e9d8" transform="translate(51.2 51.2) scale(.8)">${body}</g></svg>\n`
  );
}
