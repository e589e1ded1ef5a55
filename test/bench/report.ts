import { cpus, loadavg, totalmem, type } from "node:os";
import { CROWDS, isInTime } from "../support/trip-limits.ts";
import type { Timing } from "./profile.ts";

const ms = (value: number) => value.toFixed(value < 10 ? 1 : 0);
const kB = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;
const split = (timing?: Timing) => (timing ? [timing.total, timing.ours, timing.double].map(ms).join(" / ") : "–");

function table(heads: string[], rows: unknown[][]): string[] {
  const lines = [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return rows.length > 0 ? [lines.join("\n")] : [];
}

/** A row for each target whose cases were run. */
function targets({ startUp, drawings, group, leaks }): unknown[][] {
  const rows: [string, string, boolean][] = [];
  const under = (name, key, limit) => {
    const value = drawings[name]?.[key];
    const figure = value === undefined ? "" : `${ms(value)} ms${key === "ours" ? " of ours" : ""}`;
    if (figure) rows.push([`${name}: under ${limit} ms`, figure, value < limit]);
  };
  const ratio = (label, [more, less], key, isMet) => {
    const value = drawings[more]?.[key] / drawings[less]?.[key];
    if (!Number.isNaN(value)) rows.push([label, `${value.toFixed(1)}×`, isMet(value)]);
  };

  const { bytes, files } = startUp;
  rows.push([
    "Start-up script: under 200 kB in 3 files",
    `${kB(bytes)}, files: ${files}`,
    bytes < 200_000 && files <= 3,
  ]);
  under("Quantity change, Inventory tab", "total", 16);
  for (const tab of ["Inventory tab", "first tab"]) {
    const [pool, small] = [`Pool change, ${tab}`, `Open with 100 items, ${tab}`];
    under(pool, "total", 16);
    ratio(`${pool}: 2× faster than a full redraw`, [`Full redraw, ${tab}`, pool], "total", (value) => value >= 2);
    under(small, "total", 45);
    const large = `Open with 1,000 items, ${tab}`;
    ratio(`${large}: under 12× that`, [large, small], "total", (value) => value < 12);
  }
  const [thousand, more] = ["1,000", "10,000"].map((count) => `Prepare ${count} actors of 30 items`);
  under(thousand, "ours", 100);
  ratio(`${more}: linear, under 12× that`, [more, thousand], "ours", (value) => value < 12);
  under("Finder: a keystroke among five thousand entries", "total", 16);
  under("Odds after a click, with 100 abilities", "total", 16);
  const [gifted, plain] = ["100", "no"].map((count) => `Prepare 1,000 actors with ${count} abilities`);
  ratio(`${gifted}: at most 1.5× as long as with none`, [gifted, plain], "ours", (value) => value <= 1.5);
  under("Odds among 50 tokens, 10 with abilities", "total", 16);
  for (const name of ["Strike", "Strike in a fight"]) {
    const [watched, alone] = ["10", "none"].map((count) => `${name} among 50 tokens, ${count} with abilities`);
    ratio(`${watched}: at most 2× as long as with none`, [watched, alone], "total", (value) => value <= 2);
  }
  if (group) {
    const { redraws, messages, writes, together } = group;
    rows.push([
      "Damage for 100 tokens: one redraw, one message, one write each, sent together",
      `${redraws} redraw, ${messages} message, ${writes} writes, ${together} sent before the first answer`,
      redraws === 1 && messages === 1 && writes <= 100 && together === writes,
    ]);
  }
  if (leaks) {
    const { before, after, rounds } = leaks;
    const label = `Open and close ${after.windows} windows ${rounds} times`;
    for (const key of ["listeners", "hooks", "nodes"])
      rows.push([`${label}: no more ${key}`, `${before[key]} → ${after[key]}`, after[key] <= before[key]]);
    const figure = `${before.objects} → ${after.objects} objects, ${kB(before.bytes)} → ${kB(after.bytes)}`;
    rows.push([`${label}: no more heap`, figure, after.objects - before.objects < rounds]);
  }
  return rows.map(([label, figure, isMet]) => [label, figure, isMet ? "Yes" : "**No**"]);
}

/** A wait of this many milliseconds is one that a user notices. */
const NOTICED = 100;

/** `all` is printed, and `brief` is what the manual keeps. */
export function report(results, { seed, browser, generation }): { all: string; brief: string } {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()}`;
  const features = Object.entries<any>(results.features).map(([name, { macro = [], click = [] }]) => ({
    name,
    timings: [macro[0], macro[1], click[0], click[1]],
  }));
  const slow = features.filter(({ timings }) => timings.some((timing) => timing?.total >= NOTICED));
  const featureTable = (listed) =>
    table(
      ["Feature", "Macro", "Macro, 10×", "Click", "Click, 10×"],
      listed.map(({ name, timings }) => [name, ...timings.map(split)]),
    );
  const drawings = Object.entries<Timing>(results.drawings).map(([name, timing]) => [name, split(timing)]);
  const brief = [
    `${machine}, load average ${loadavg()[1]!.toFixed(1)}. Chromium ${browser} without a GPU, on the double of Foundry ${generation}. Seed ${seed}.`,
    ...table(["Target", "Measured", "Met"], targets(results)),
  ];
  const units = "Times are medians in milliseconds, as total / ours / the double's.";
  const quick = `Of ${features.length} features, ${features.length - slow.length} take under ${NOTICED} ms at both sizes, by macro and by click. These are the others.`;
  return {
    all: [...brief, units, ...table(["Drawing and preparing", "Time"], drawings), ...featureTable(features)].join(
      "\n\n",
    ),
    brief: [...brief, `${quick} ${units}`, ...featureTable(slow)].join("\n\n"),
  };
}

const ROLES = ["gm", "player"] as const;

export function reportTrips(counts, { compared, slower }, generation): { all: string; brief: string } {
  const actions = Object.entries<any>(counts).map(([name, byRole]) => ({
    row: [
      name[0].toUpperCase() + name.slice(1),
      ...ROLES.flatMap((role) =>
        CROWDS.map((_, index) => byRole[role][index]).map((trips) =>
          trips ? `${trips.shown} / ${trips.written}` : "–",
        ),
      ),
    ],
    isMet: ROLES.every((role) => byRole[role].every((trips) => isInTime(trips, role))),
  }));
  const missed = actions.filter(({ isMet }) => !isMet);
  const heads = ["Action", ...["GM", "Player"].flatMap((role) => CROWDS.map((count) => `${role}, ${count}`))];
  const listing = (listed) => [
    `On the double of Foundry ${generation}, ${actions.length - missed.length} of the ${actions.length} actions in \`test/play/actions-table.ts\` meet the target.`,
    ...table(
      heads,
      listed.map(({ row }) => row),
    ),
    `Among 50 tokens, ${slower.length} of ${compared} cases take more trips when 10 bystanders have an aura or a reaction. The figures are the trips until it shows / until all is written.`,
    ...table(["Action", "By", "With none", "With them"], slower),
  ];
  return { all: listing(actions).join("\n\n"), brief: listing(missed).join("\n\n") };
}
