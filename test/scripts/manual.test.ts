import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, it } from "vitest";
import { listFiles, ROOT } from "../../scripts/files.ts";

const read = (path) => readFileSync(path, "utf8");
const docs = listFiles(join(ROOT, "docs")).map((path) => join(ROOT, "docs", path));
const pages = [join(ROOT, "README.md"), join(ROOT, "CHANGELOG.md"), ...docs.filter((path) => path.endsWith(".md"))];

const links = pages.flatMap((page) =>
  [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].map(([text, path, anchor]) => ({
    where: `${relative(ROOT, page)}: ${text}`,
    target: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );

it("every link and picture in the manual leads somewhere", () => {
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ where }) => where)).toEqual([]);
});

it("something leads to every page and picture", () => {
  expect(docs.filter((path) => !links.some(({ target }) => target === path))).toEqual([]);
});

it("the architecture names only files and folders that exist", () => {
  const known = ["src", "test", "scripts", "templates", "lang"].flatMap((folder) =>
    listFiles(join(ROOT, folder)).map((path) => `/${folder}/${path}`),
  );
  const named = read(join(ROOT, "docs/architecture.md")).match(/(?<=`)[\w-]+\/(?:[\w./-]*(?:\/|\.\w+))?(?=`)/g) ?? [];
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((path) => !known.some((file) => file.includes(`/${path}`)))).toEqual([]);
});
