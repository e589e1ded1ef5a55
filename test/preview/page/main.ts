import { element } from "../../double/applications/html.ts";
import { notices } from "../../double/applications/notifications.ts";
import { startClient } from "../../double/client.ts";
import { loadDice, seedDice, unloadDice } from "../../double/loaded-dice.ts";
import { drawInterface } from "./interface.ts";
import { openLink } from "./link.ts";
import { applyTheme, readSwitch } from "./switches.ts";

const reads: Promise<string>[] = [];

function readText(path: string): Promise<string> {
  const read = fetch(path).then((response) => {
    if (!response.ok) throw new Error(`${path} was not found.`);
    return response.text();
  });
  reads.push(read);
  return read;
}

function loadStyles({ id, styles }): Promise<unknown> {
  const imports = styles.map((style) => `@import "systems/${id}/${style.src ?? style}" layer(system);`);
  return new Promise((onload, onerror) => document.head.append(element("style", { onload, onerror }, imports)));
}

async function loadScripts({ id, esmodules }): Promise<void> {
  for (const path of esmodules) await import(/* @vite-ignore */ new URL(`systems/${id}/${path}`, location.href).href);
}

/** Only a GM may make the sample, so a hidden GM client does, once; the server keeps it for later worlds. */
async function prepareSample(generation: number): Promise<void> {
  const frame = element("iframe", { hidden: true, src: `?foundry=${generation}&world=scratch` });
  await new Promise((onload) => {
    frame.addEventListener("load", onload);
    document.body.append(frame);
  });
  await frame.contentWindow.started;
  frame.remove();
}

async function start(): Promise<void> {
  applyTheme();
  const generation = Number(readSwitch("foundry")) as 13 | 14;
  const query = new URLSearchParams(location.search);
  const kind = query.get("world") ?? "sample";
  const { ask, connection, traffic } = await openLink(generation);
  const manifest = await ask("manifest");
  document.body.classList.add(`system-${manifest.id}`);
  if (kind === "sample" && (await ask("needsSample"))) await prepareSample(generation);

  await Promise.all([ask("join", { user: readSwitch("user"), kind, ping: query.get("ping") }), loadStyles(manifest)]);
  let drawn;
  const loadSystem = () => {
    if (kind !== "scratch") Hooks.once("ready", () => void (drawn = drawInterface()));
    return loadScripts(manifest);
  };
  await startClient({ connection, generation, manifest, readText, loadSystem });
  await drawn;

  const roundTrip = async () => {
    await Promise.allSettled(reads);
    await ask("idle");
    return traffic() + reads.length;
  };
  Object.assign(globalThis, { preview: { ask, roundTrip, loadDice, seedDice, unloadDice, notices } });
  if (kind !== "scratch") return;

  const { createSampleWorld } = await import("../sample-world.ts");
  await createSampleWorld();
  for (let seen = -1; seen !== traffic(); await roundTrip()) seen = traffic();
  await ask("keepSample");
}

const started = start().catch((error) => {
  document.body.append(
    element("pre", { class: "preview-failure", role: "alert" }, `The preview did not start.\n${error}`),
  );
  throw error;
});
Object.assign(globalThis, { started });
