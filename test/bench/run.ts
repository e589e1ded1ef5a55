import { randomInt } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { format, resolveConfig } from "prettier";
import config from "../../playwright.config.ts";
import { runCommand } from "../../scripts/command.ts";
import { DIST, ROOT } from "../../scripts/files.ts";
import { startPreview } from "../preview/server/start.ts";
import { measure } from "./measure.ts";
import { report } from "./report.ts";
import { weighStartUp } from "./start-up.ts";

const PAGE = join(ROOT, "docs/performance.md");
const FIGURES = /(?<=<!-- figures -->).*(?=<!-- \/figures -->)/s;

const tidied = async (text) => format(text, { ...(await resolveConfig(PAGE)), filepath: PAGE });

function readOptions() {
  const { values } = parseArgs({
    options: {
      seed: { type: "string", default: String(randomInt(1e9)) },
      only: { type: "string", default: "" },
      foundry: { type: "string", default: "14" },
      write: { type: "boolean" },
    },
  });
  if (!/^\d{1,9}$/.test(values.seed)) throw new Error("--seed takes a whole number of up to nine digits.");
  if (!["13", "14"].includes(values.foundry)) throw new Error("--foundry takes 13 or 14.");
  if (values.write && values.only) throw new Error("--write needs a whole run, without --only.");
  return { ...values, seed: Number(values.seed) };
}

await runCommand(async () => {
  const { seed, only, foundry, write } = readOptions();
  console.error(`Seed ${seed}`);
  const { channel, launchOptions, viewport } = config.use!;
  const browser = await chromium.launch({ channel, ...launchOptions });
  const preview = await startPreview({ dist: DIST });

  async function visit(task) {
    const page = await browser.newPage({ viewport });
    const failed = new Promise((_, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
    });
    const work = async () => {
      await page.goto(`${preview.url}?world=empty&foundry=${foundry}`);
      await page.evaluate(() => started);
      return task(page);
    };
    return Promise.race([work(), failed]).finally(() => page.close());
  }

  try {
    const startUp = await visit((page) => weighStartUp(page, DIST));
    const isWanted = (name) => only.split("|").some((part) => name.toLowerCase().includes(part.toLowerCase()));
    const results = await measure({ visit, seed, isWanted, folder: join(ROOT, ".cache/profiles") });
    const figures = report({ ...results, startUp }, { seed, browser: browser.version(), generation: foundry });
    console.log(await tidied(figures));
    if (write)
      writeFileSync(PAGE, await tidied(readFileSync(PAGE, "utf8").replace(FIGURES, () => `\n\n${figures}\n\n`)));
  } finally {
    await browser.close();
    preview.close();
  }
});
