import { readFileSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { createCharacter } from "../support/actors.ts";
import { startWorld, takeErrors } from "../support/world.ts";
import { CHANGES } from "./changes.ts";

const MARK = "flags.realmspire.selfCheck";

let world, settle, CHECKS, runChecks;

beforeEach(async () => {
  ({ world, settle } = await startWorld());
  ({ CHECKS, runChecks } = await import("../../src/tools/self-check/run.ts"));
});

afterEach(() => {
  vi.restoreAllMocks();
  document.head.replaceChildren();
});

async function run(checks) {
  const results = [];
  for await (const result of runChecks(checks)) results.push(result);
  // One check saves a bad amount of money on purpose.
  const errors = takeErrors().filter(({ message }) => !message.includes("money"));
  return { results, errors };
}

const only = (key) => ({ [key]: CHECKS[key] });
const verdictOf = async (key) => (await run(only(key))).results[0].verdict;

// These need real events, styles or the sidebar, so test/browser/self-check.spec.ts has them.
const IN_BROWSER = ["macros", "drags", "styles", "itemsTab", "sidebar", "compendiumRows", "tracker"];
const here = () => Object.fromEntries(Object.entries(CHECKS).filter(([key]) => !IN_BROWSER.includes(key)));

test("every check passes, and the world is left as it was", { timeout: 120_000 }, async () => {
  await createCharacter({ owner: "player1" });
  await settle();
  const before = world.snapshot();
  const statuses = JSON.stringify(CONFIG.statusEffects);
  const start = world.writes.length;
  const { results, errors } = await run(here());
  expect(results.filter(({ verdict }) => verdict !== "passed")).toEqual([]);
  expect(errors).toEqual([]);
  await settle();
  expect(world.snapshot()).toEqual(before);
  expect(JSON.stringify(CONFIG.statusEffects)).toBe(statuses);
  expect([...foundry.applications.instances.keys()]).toEqual([]);

  const made = world.writes.slice(start).filter(({ action, parentUuid }) => action === "create" && !parentUuid);
  const isHidden = {
    Actor: ({ ownership }) => ownership.default === 0,
    Scene: ({ ownership, active, navigation }) => ownership.default === 0 && !active && !navigation,
    ChatMessage: ({ whisper, rolls }) => whisper.join() === game.user.id && rolls.length === 0,
  };
  expect(new Set(made.map(({ documentName }) => documentName))).toEqual(new Set(Object.keys(isHidden)));
  expect(made.filter(({ documentName, data }) => !data.every(isHidden[documentName]))).toEqual([]);
});

describe("a check fails when Foundry behaves otherwise", () => {
  test("each has a change to fail on, a label and a line in the manual", () => {
    const names = [...new Set(Object.keys(here()).map((key) => key.split(".")[0]))];
    expect(new Set(CHANGES.map(([key]) => key.split(".")[0]))).toEqual(
      new Set(names.filter((key) => key !== "cleanUp")),
    );
    const manual = readFileSync("docs/foundry.md", "utf8");
    const all = [...names, ...IN_BROWSER];
    expect(all.filter((name) => !game.i18n.has(`REALMSPIRE.SelfCheck.check.${name}`))).toEqual([]);
    expect(all.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });

  test.each(CHANGES)("%s: %s", async (key, _how, change, detail) => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    // A check waits three seconds, in short steps, for what never comes. Here short timers run ten times as fast.
    const { setTimeout } = globalThis;
    vi.spyOn(globalThis, "setTimeout").mockImplementation((task, ms = 0) => setTimeout(task, ms < 1000 ? ms / 10 : ms));
    await change();
    const [result] = (await run(only(key))).results;
    expect(result.verdict).toBe("failed");
    expect(result.details.join()).toMatch(detail);
    expect([game.actors.size, game.scenes.size, game.messages.size]).toEqual([0, 0, 0]);
  });
});

describe("temporary documents", () => {
  test("one that cannot be removed is reported, and goes with the next run", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    world.failNext(({ action }) => action === "delete");
    const { results } = await run({ ...only("records"), ...only("cleanUp") });
    expect(results.map(({ verdict }) => verdict)).toEqual(["passed", "failed"]);
    expect(await verdictOf("cleanUp")).toBe("passed");
  });

  test("those of an interrupted run go when a GM next joins", async () => {
    const kept = await createCharacter();
    world.failNext(({ documentName }) => documentName === "Item", "disconnect");
    void run(only("unlinkedTokens"));
    await vi.waitFor(() => expect(game.scenes.contents[0]?.tokens.size).toBe(1));
    await startWorld({ world, user: "player1" });
    expect([game.actors.size, game.scenes.size]).toEqual([2, 1]);
    await startWorld({ world, user: "gm2" });
    await vi.waitFor(() => expect([game.actors.map(({ id }) => id), game.scenes.size]).toEqual([[kept.id], 0]));
  });

  test("those of another GM who is online are left alone", async () => {
    world.connect("gm2");
    await Actor.create({ name: "Theirs", type: "npc", [MARK]: game.users.getName("gm2").id });
    expect([await verdictOf("cleanUp"), game.actors.size]).toEqual(["passed", 1]);
  });
});

test("a player may not run it", async () => {
  await startWorld({ world, user: "player1" });
  const { runChecks: asPlayer } = await import("../../src/tools/self-check/run.ts");
  await expect(asPlayer().next()).rejects.toMatchObject({ reason: "gmOnly" });
  expect(game.settings.menus.get("realmspire.selfCheck").restricted).toBe(true);
});

test("the report has versions, active modules and results, and not the server's address", async () => {
  const { reportOf } = await import("../../src/tools/self-check/report.ts");
  game.modules.set("on", { id: "dice-so-nice", version: "5.1.0", active: true });
  game.modules.set("off", { id: "sleeping", version: "1.0.0", active: false });
  const observe = () => {
    throw new Error("Failed to fetch https://smiths.example:30000/our-game/systems/realmspire/chunks/a.js");
  };
  const { results } = await run({ ...only("badUpdates"), scripts: { expected: {}, observe } });
  const report = reportOf(results);
  expect(report).toContain(`Realmspire ${game.system.version} on Foundry ${game.version}, playing realmspire`);
  expect(report).toContain("Modules: dice-so-nice 5.1.0\n1 passed, 1 failed, 0 skipped");
  expect(report).toContain("Passed: badUpdates\n    rejects: false");
  expect(report).toContain("Failed: scripts\n    Error: Failed to fetch …/systems/realmspire/chunks/a.js");
});
