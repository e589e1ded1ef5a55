import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { buildSystem } from "../../scripts/build/system.ts";
import { withScratchFolder, writeFile } from "../../scripts/files.ts";
import { readManifest, releaseManifest } from "../../scripts/manifest.ts";
import { readBuiltFolders, readBuiltPacks, readPackSources } from "../../scripts/packs.ts";
import { stampRelease, writeZip } from "../../scripts/release.ts";

// Those that both Foundry 13 and 14 are known to ship.
const CORE_ICONS = `acid anchor angel aura barrel biohazard blind blood book castle cave chest city coins combat cowled
  d20-black d20-grey daze deaf degen dice-target down downgrade explosion eye falling fire fire-shield frozen hazard
  holy-shield house ice-shield invisible item-bag light lightning mage-shield mystery-man net padlock paralysis pawprint
  poison regen ruins silenced skull sleep statue sun sword tankard target temple terror tower trap unconscious up upgrade
  village wing wingfoot`.split(/\s+/);

let files, manifest, packs, folders;

beforeAll(
  () =>
    withScratchFolder(async (folder) => {
      const [dist, zip, unpacked] = ["dist", "realmspire.zip", "unpacked"].map((name) => join(folder, name));
      await buildSystem(dist);
      stampRelease(dist, "v1.2.3", "owner/name");
      writeZip(dist, zip);
      files = unzipSync(readFileSync(zip));
      for (const [path, bytes] of Object.entries(files)) writeFile(join(unpacked, path), bytes);
      manifest = readManifest(unpacked);
      packs = await readBuiltPacks(unpacked);
      folders = await readBuiltFolders(unpacked);
    }),
  120_000,
);

const text = (path) => new TextDecoder().decode(files[path]);
const named = (pattern) => Object.keys(files).filter((path) => pattern.test(path));
const captures = (source, pattern) => [...source.matchAll(pattern)].map((match) => match[1]);
const missing = (paths) => paths.filter((path) => !(path in files));
const shippedText = () => [...named(/\.(js|hbs|css|json)$/).map(text), JSON.stringify(packs)].join("\n");

/** The files that each matching file refers to. An absolute address stays as it is, and so is missing. */
function references(filePattern, pattern) {
  return named(filePattern).flatMap((file) =>
    captures(text(file), pattern).map((url) => (/^(\/|\w+:)/.test(url) ? url : posix.join(posix.dirname(file), url))),
  );
}

function withChildren(source) {
  return [source, ...["items", "effects", "pages"].flatMap((key) => source[key] ?? []).flatMap(withChildren)];
}

test("the manifest has the release's addresses, and claims no verified version", () => {
  expect(manifest).toMatchObject({
    id: "realmspire",
    version: "1.2.3",
    manifest: "https://github.com/owner/name/releases/latest/download/system.json",
    download: "https://github.com/owner/name/releases/download/v1.2.3/realmspire.zip",
  });
  expect(manifest.compatibility).toEqual({ minimum: "13.351" });
});

test.each([
  ["main", "owner/name", /not a version/],
  ["v1.2.3", "https://github.com/owner/name", /not owner\/name/],
])("a release of %s in %s is refused", (tag, repository, message) => {
  expect(() => releaseManifest(manifest, tag, repository)).toThrow(message);
});

test("every path in the manifest exists", () => {
  const { esmodules, styles, languages, license } = manifest;
  const databases = manifest.packs.map(({ path }) => `${path}/CURRENT`);
  expect(missing([...esmodules, ...styles, ...languages.map(({ path }) => path), license, ...databases])).toEqual([]);
});

test("every system path in the scripts, templates and packs exists", () => {
  const paths = captures(shippedText(), /systems\/realmspire\/([\w./-]+\.\w+)/g);
  expect(paths).toContain("icons/broadsword.svg");
  expect(missing(paths)).toEqual([]);
});

test("every chunk, source map and font exists, at a relative address", () => {
  const fonts = references(/\.css$/, /url\(["']?(?!["']?(?:data:|#|%23))([^"')]+)/g);
  const chunks = references(/\.js$/, /\b(?:from|import)\(?["'`]([^"'`]+\.js)["'`]/g);
  const maps = references(/\.js$/, /sourceMappingURL=(\S+)/g);
  expect(fonts).not.toHaveLength(0);
  expect(maps).not.toHaveLength(0);
  expect(missing([...fonts, ...chunks, ...maps])).toEqual([]);
  expect(text("realmspire.css")).not.toContain("data:font");
});

test("no path starts at the server's root, which a route prefix would break", () => {
  expect(captures(shippedText(), /(["'`(]\/(?:systems|icons|chunks|fonts)\/[\w./-]*)/g)).toEqual([]);
  expect(named(/\.hbs$/).flatMap((file) => captures(text(file), /\b(?:src|href)=["'](\/[^"']*)/g))).toEqual([]);
});

test("core icons are among those known to exist", () => {
  const used = captures(shippedText(), /["'`(](icons\/[\w./-]+\.\w+)/g);
  expect(used.filter((path) => !CORE_ICONS.some((name) => path === `icons/svg/${name}.svg`))).toEqual([]);
});

test("the zip holds the system and its licences, and nothing of the tests", () => {
  const allowed =
    /^(chunks|fonts|icons|lang|licenses|packs|templates)\/|^(realmspire\.(js|js\.map|css)|system\.json|LICENSE|CREDITS\.md)$/;
  expect(Object.keys(files).filter((path) => !allowed.test(path))).toEqual([]);
  const sources = named(/\.map$/).flatMap((file) => JSON.parse(text(file)).sources);
  expect(sources).toContain("../../src/main.ts");
  expect(sources.filter((source) => !/^(\.\.\/)+src\/|node_modules\//.test(source))).toEqual([]);
  expect(missing(["CREDITS.md", "licenses/libraries.md", "licenses/alegreya.txt", "licenses/inter.txt"])).toEqual([]);
});

test("the packs hold exactly their sources", () => {
  expect(packs).toEqual(readPackSources());
});

test("scenario 19: nothing in a pack is stamped by a core newer than the minimum", () => {
  const documents = [packs, folders].flatMap(Object.values).flat().flatMap(withChildren);
  expect(documents.some(({ duration }) => duration)).toBe(true);
  expect(new Set(documents.map(({ _stats }) => _stats.coreVersion))).toEqual(new Set([manifest.compatibility.minimum]));
  expect(documents.filter(({ _id }) => !/^[a-zA-Z0-9]{16}$/.test(_id))).toEqual([]);
});
