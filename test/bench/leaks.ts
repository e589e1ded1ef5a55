import type { CDPSession, Page } from "@playwright/test";

/** Taking a snapshot collects the garbage. Compiled code is left out, as it grows while the browser optimises. */
async function weighHeap(session: CDPSession) {
  let text = "";
  const gather = ({ chunk }) => (text += chunk);
  session.on("HeapProfiler.addHeapSnapshotChunk", gather);
  await session.send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", gather);

  const { snapshot, nodes } = JSON.parse(text);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [typeAt, sizeAt] = [fields.indexOf("type"), fields.indexOf("self_size")];
  const heap = { objects: 0, bytes: 0 };
  for (let node = 0; node < nodes.length; node += fields.length) {
    if (!/object|closure|array|string/.test(types[typeAt][nodes[node + typeAt]])) continue;
    heap.objects++;
    heap.bytes += nodes[node + sizeAt];
  }
  return heap;
}

/** What is left after opening and closing every window `rounds` times, and what there was after warming up. */
export async function countLeaks(page: Page, { warmUp, rounds }) {
  const session = await page.context().newCDPSession(page);
  const after = async (count) => {
    const windows = await page.evaluate((given) => bench.openAndCloseAll(given), count);
    // The browser holds on to what was last drawn until the next frame.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await session.send("HeapProfiler.collectGarbage");
    const heap = await weighHeap(session);
    const { nodes, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
    return { windows, listeners, hooks: await page.evaluate(() => bench.countHooks()), nodes, ...heap };
  };
  return { before: await after(warmUp), after: await after(rounds) };
}
