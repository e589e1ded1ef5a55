import { readFile } from "node:fs/promises";
import { join } from "node:path";

export const CONTENT_TYPES = {
  ".css": "text/css",
  ".hbs": "text/plain; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** The icons that both generations are known to ship. */
const CORE_ICONS = `acid anchor angel aura barrel biohazard blind blood book castle cave chest city coins combat cowled
  d20-black d20-grey daze deaf degen dice-target down downgrade explosion eye falling fire fire-shield frozen hazard
  holy-shield house ice-shield invisible item-bag light lightning mage-shield mystery-man net padlock paralysis pawprint
  poison regen ruins silenced skull sleep statue sun sword tankard target temple terror tower trap unconscious up upgrade
  village wing wingfoot`
  .split(/\s+/)
  .map((name) => `icons/svg/${name}.svg`);

const PLACEHOLDER = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" width="512" height="512">
  <path d="M32 10 54 32 32 54 10 32Z" fill="none" stroke="#8b9099" stroke-width="5" stroke-linejoin="round"/></svg>`;

export async function readServed({ dist, manifest, page }, path: string): Promise<string | Uint8Array | undefined> {
  if (CORE_ICONS.includes(path)) return PLACEHOLDER;
  const system = `systems/${manifest.id}/`;
  if (!path.startsWith(system)) return page.get(path);
  // The path is never decoded, and the URL parser has resolved its dots, so it stays inside the build.
  return readFile(join(dist, path.slice(system.length))).catch(() => undefined);
}
