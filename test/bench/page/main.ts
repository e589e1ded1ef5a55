import * as actions from "./actions.ts";
import { BOOK } from "./book.ts";
import { AMONG_BYSTANDERS, prepareScene } from "./bystanders.ts";
import { DRAWING } from "./drawing.ts";
import { timeFights } from "./fights.ts";
import { GM_TOOLS, order } from "./gm-tools.ts";
import { GOODS } from "./goods.ts";
import { closeWindows, layOut, notices, quiet } from "./hands.ts";
import { EACH_GAME, PLAY } from "./play.ts";
import { setTable } from "./table.ts";
import { openAndCloseAll, WINDOWS } from "./windows.ts";

const NOTHING = { "Nothing (the cost of timing)": { macro: () => () => {} } };
const FEATURES = { ...NOTHING, ...PLAY, ...GOODS, ...GM_TOOLS, ...BOOK, ...EACH_GAME, ...WINDOWS };

let table;

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** When each run began and ended. A warning on the page means that something else was timed, so it fails. */
async function time(prepare, runs, finish) {
  const spans: [number, number][] = [];
  for (let run = 0; run < runs; run++) {
    const act = await prepare(table);
    await quiet();
    await nextFrame();
    const start = performance.now();
    await act();
    await finish?.();
    layOut();
    spans.push([start, performance.now()]);
    const shown = notices();
    if (shown) throw new Error(shown);
  }
  return spans;
}

/** Leaves the world as the next case expects it. */
async function tidy() {
  await closeWindows();
  const kept = [table.hero, table.friend, table.npc, table.chest];
  await Actor.deleteDocuments(game.actors.filter((actor) => !kept.includes(actor)).map(({ id }) => id));
  await Item.deleteDocuments(game.items.map(({ id }) => id));
  await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id));
  await game.realmspire.setPool(table.hero, "luck", 90);
  await game.realmspire.houseRules.reset(["pools/health/formula"]);
}

async function countGroupAction() {
  const { screen, confirm } = await order("damage");
  await quiet();
  const before = (await preview.ask("writes")).length;
  let redraws = 0;
  screen.addEventListener("render", () => redraws++);
  // Sent together means that every write has left before the first answer comes.
  const send = WebSocket.prototype.send;
  let sent = 0;
  let together;
  WebSocket.prototype.send = function (text) {
    if (String(text).includes(`"parentUuid":"Scene.`)) sent++;
    send.call(this, text);
  };
  Hooks.once("updateActor", () => void (together = sent));
  await confirm();
  // Past the screen's own delay, so that a late redraw is counted.
  await new Promise((resolve) => setTimeout(resolve, 500));
  await quiet();
  WebSocket.prototype.send = send;
  const writes = (await preview.ask("writes")).slice(before);
  // The card is written a second time, to clear its journal.
  const toCards = writes.filter(({ documentName }) => documentName === "ChatMessage");
  const messages = toCards.filter(({ action }) => action === "create").length;
  return { redraws, messages, writes: writes.length - toCards.length, together };
}

const bench = {
  ...actions,
  features: Object.entries(FEATURES).map(([name, ways]) => ({ name, ways: Object.keys(ways) })),
  drawings: Object.keys(DRAWING),
  amongBystanders: Object.keys(AMONG_BYSTANDERS),
  seed: (seed) => preview.seedDice(seed),
  setTable: async (size) => void (table = await setTable(size)),
  timeFeature: (name, way, runs) => time(FEATURES[name][way], runs, quiet),
  timeDrawing: (name, runs) => time(DRAWING[name], runs, null),
  setScene: (name) => prepareScene(AMONG_BYSTANDERS[name].haveAbilities),
  timeAmongBystanders: (name, runs) => time(AMONG_BYSTANDERS[name].prepare, runs, AMONG_BYSTANDERS[name].finish),
  timeFights,
  tidy,
  countGroupAction,
  openAndCloseAll: (rounds) => openAndCloseAll(table, rounds),
  countHooks: () => Object.values(Hooks.events).flat().length,
};
Object.assign(globalThis, { bench });
