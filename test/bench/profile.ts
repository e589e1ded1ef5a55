import type { Page } from "@playwright/test";

const SAMPLE_MICROSECONDS = 250;

export interface Timing {
  total: number;
  ours: number;
  double: number;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** A sample belongs to the innermost script on its stack, so a call of ours to the browser is ours. */
function ownersOf(nodes): Map<number, string | undefined> {
  const owners = new Map();
  for (const { id, callFrame, children = [] } of nodes) {
    const { url } = callFrame;
    if (url.includes("/systems/")) owners.set(id, "ours");
    else if (url) owners.set(id, url.startsWith("http") ? "double" : undefined);
    for (const child of children) owners.set(child, owners.get(id));
  }
  return owners;
}

/** Runs a task that gives the start and end of each of its runs, and takes the medians of those from the profiler. */
export async function profiled(page: Page, task: () => Promise<[number, number][]>) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const { metrics } = await session.send("Performance.getMetrics");
  const origin = metrics.find(({ name }) => name === "NavigationStart")!.value * 1000;
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
  await session.send("Profiler.start");
  const spans = await task();
  const { profile } = await session.send("Profiler.stop");
  await session.detach();

  const owners = ownersOf(profile.nodes);
  const runs = spans.map(([start, end]) => ({ start, end, total: end - start, ours: 0, double: 0 }));
  let now = profile.startTime / 1000 - origin;
  for (const [index, id] of profile.samples!.entries()) {
    const lapse = profile.timeDeltas![index]! / 1000;
    now += lapse;
    const owner = owners.get(id);
    const run = runs.find(({ start, end }) => start < now && now <= end);
    if (run && owner) run[owner] += Math.min(lapse, now - run.start);
  }
  const of = (key) => median(runs.map((run) => run[key]));
  return { profile, timing: { total: of("total"), ours: of("ours"), double: of("double") } satisfies Timing };
}
