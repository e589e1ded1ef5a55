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
import { addBench } from "./equip.ts";
import { measure } from "./measure.ts";
import { report, reportTrips } from "./report.ts";
import { weighStartUp } from "./start-up.ts";
import { compareTrips, countTrips } from "./trips.ts";

const PAGE = join(ROOT, "docs/performance.md");
const SECTIONS = ["figures", "fights", "trips"];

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
  if (values.write && !["", ...SECTIONS].includes(values.only))
    throw new Error("--write needs a whole run, or --only figures, fights or trips.");
  return { ...values, seed: Number(values.seed) };
}

await runCommand(async () => {
  const { seed, only, foundry, write } = readOptions();
  console.error(`Seed ${seed}`);
  const { channel, launchOptions, viewport } = config.use!;
  const browser = await chromium.launch({ channel, ...launchOptions });
  const preview = await startPreview({ dist: DIST });

  /** Lends a task a GM's page in a new world, and a way to join that world as another user. */
  async function visit(task, world = "empty") {
    const context = await browser.newContext({ viewport });
    const failed = new Promise((_, reject) => {
      context.on("weberror", (event) => reject(event.error()));
      context.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
    });
    const joinAs = async (user) => {
      const page = await context.newPage();
      await page.goto(`${preview.url}?${new URLSearchParams({ world, foundry, user })}`);
      await page.evaluate(() => started);
      return page;
    };
    return Promise.race([joinAs("gm").then((page) => task(page, joinAs)), failed]).finally(() => context.close());
  }

  try {
    const cases = SECTIONS.includes(only) ? [""] : only.toLowerCase().split("|");
    const isWanted = (name) => cases.some((part) => name.toLowerCase().includes(part));
    const isRun = (section) => only === "" || section === (SECTIONS.includes(only) ? only : "figures");
    const publish = async (section, { all, brief = all }) => {
      console.log(await tidied(all));
      const place = new RegExp(`(?<=<!-- ${section} -->).*(?=<!-- /${section} -->)`, "s");
      if (write) writeFileSync(PAGE, await tidied(readFileSync(PAGE, "utf8").replace(place, () => `\n\n${brief}\n\n`)));
    };
    if (isRun("figures")) {
      const startUp = await visit((page) => weighStartUp(page, DIST));
      const results = await measure({ visit, seed, isWanted, folder: join(ROOT, ".cache/profiles") });
      await publish(
        "figures",
        report({ ...results, startUp }, { seed, browser: browser.version(), generation: foundry }),
      );
    }
    const timeFights = (page) => addBench(page).then(() => page.evaluate((given) => bench.timeFights(given), seed));
    if (isRun("fights")) await publish("fights", { all: await visit(timeFights) });
    if (isRun("trips"))
      await publish("trips", reportTrips(await countTrips(visit), await compareTrips(visit), foundry));
  } finally {
    await browser.close();
    preview.close();
  }
});
