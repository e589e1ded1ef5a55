// A plain picture of the viewed scene's documents. It stands in for Foundry's canvas, and has no sight or fog.
import { element } from "../../double/applications/html.ts";
import { drawnShapes } from "./map-shapes.ts";
import { dropZone, hint, onChanges } from "./widgets.ts";

const PIXELS_PER_SPACE = 30;
const HELP = "Drag a token or a shape. Right-click targets. The wheel turns a shape.";
const GM_HELP =
  "Drag on the ground for a wall, with Shift for a door. With Alt it makes a trap: drop an item on that, or click to disable it. Right-click removes any of them.";

function svg(tag: string, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries<any>(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const view = svg("g", {}) as SVGGElement;
const pointAt = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(view.getScreenCTM()!.inverse());

function snap(value: number, part = 1): number {
  const { size, isGridless } = canvas.scene.grid;
  return Math.round(isGridless ? value : Math.round(value / (size * part)) * size * part);
}

/** Follows the pointer until it is let go. A press that goes nowhere is a click. */
function drag(press, { onMove, onDrop, onClick = () => {} }): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const start = pointAt(press);
  const moved = (event) => ({ x: pointAt(event).x - start.x, y: pointAt(event).y - start.y });
  const following = new AbortController();
  const finish = (event) => {
    following.abort();
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < 4) onClick();
    else void onDrop(moved(event));
    redraw();
  };
  addEventListener("pointermove", (event) => onMove(moved(event)), { signal: following.signal });
  addEventListener("pointerup", finish, { signal: following.signal });
}

const slide = (node) => (by) => node.setAttribute("transform", `translate(${by.x} ${by.y})`);

function drawToken(token) {
  const { x, y, w, h, document: placed } = token;
  const select = ({ shiftKey }) =>
    shiftKey && token.controlled ? token.release() : token.control({ releaseOthers: !shiftKey });
  const node = svg(
    "g",
    {
      class: `map-token ${token.controlled ? "controlled" : ""} ${placed.hidden ? "unseen" : ""}`,
      "data-map-token": token.id,
      "data-disposition": placed.disposition,
      "data-tooltip-text": token.name,
      oncontextmenu: ({ shiftKey }) => token.setTarget(!token.isTargeted, { releaseOthers: !shiftKey }),
      onpointerdown: (press) =>
        drag(press, {
          onMove: (by) => token.isOwner && slide(node)(by),
          onDrop: (by) => token.isOwner && placed.update({ x: snap(x + by.x), y: snap(y + by.y) }),
          onClick: () => select(press),
        }),
    },
    svg("rect", { x: x + 4, y: y + 4, width: w - 8, height: h - 8, rx: 16 }),
    svg("image", { x: x + 12, y: y + 12, width: w - 24, height: h - 24, href: placed.texture.src }),
    token.isTargeted && svg("circle", { cx: x + w / 2, cy: y + h / 2, r: Math.min(w, h) * 0.62 }),
  );
  return node;
}

function drawWall(wall) {
  const [x1, y1, x2, y2] = wall.c;
  const useDoor = () => wall.door && wall.isOwner && wall.update({ ds: wall.ds === 1 ? 0 : 1 });
  return svg("line", {
    x1,
    y1,
    x2,
    y2,
    class: `map-wall ${wall.door ? "door" : ""} ${wall.door && wall.ds === 1 ? "open" : ""}`,
    onpointerdown: (press) => drag(press, { onMove() {}, onDrop() {}, onClick: useDoor }),
    oncontextmenu: () => wall.isOwner && wall.delete(),
  });
}

/** Only how far it reaches is shown. */
function drawLight({ x, y, config, parent: { grid } }) {
  const [r, fill] = [(config.dim * grid.size) / grid.distance, config.negative ? "#000" : "#ffe9a0"];
  return svg("circle", { class: "map-light", cx: x, cy: y, r, fill, opacity: 0.2, "pointer-events": "none" });
}

function drawShape({ placed, x, y, rotation, path, place }) {
  const trap = placed.documentName === "Region" ? placed.behaviors.contents[0] : undefined;
  const turn = (event) => {
    event.preventDefault();
    if (placed.isOwner) void place({ x, y, rotation: (rotation + 360 + 15 * Math.sign(event.deltaY)) % 360 });
  };
  const node = svg(
    "g",
    {
      class: `map-shape ${trap?.disabled ? "disabled" : ""}`,
      ...(trap && dropZone(({ uuid: item }) => trap.update({ system: { item } }))),
      onwheel: turn,
      oncontextmenu: () => placed.isOwner && placed.delete(),
      onpointerdown: (press) =>
        drag(press, {
          onMove: (by) => placed.isOwner && slide(node)(by),
          onDrop: (by) => placed.isOwner && place({ x: snap(x + by.x, 0.5), y: snap(y + by.y, 0.5), rotation }),
          onClick: () => trap?.update({ disabled: !trap.disabled }),
        }),
    },
    svg("path", { d: path, transform: `translate(${x} ${y}) rotate(${rotation})` }),
  );
  return node;
}

function buildWall(press): void {
  if (!canvas.scene || !game.user.isGM) return;
  const { x, y } = pointAt(press);
  const ends = (by) => [snap(x), snap(y), snap(x + by.x), snap(y + by.y)];
  const line = svg("line", { class: "map-wall", x1: snap(x), y1: snap(y), x2: snap(x), y2: snap(y) });
  drag(press, {
    onMove(by) {
      view.append(line);
      line.setAttribute("x2", String(ends(by)[2]));
      line.setAttribute("y2", String(ends(by)[3]));
    },
    onDrop: (by) =>
      press.altKey
        ? buildTrap(ends(by))
        : canvas.scene.createEmbeddedDocuments("Wall", [{ c: ends(by), door: press.shiftKey ? 1 : 0 }]),
  });
}

/** It starts as a Hunting Trap. Foundry has a form for the rest of its settings, and the preview has none. */
async function buildTrap([x1, y1, x2, y2]: any[]): Promise<void> {
  const gear = await game.packs.get("realmspire.equipment").getDocuments();
  const behaviors = [{ type: "trap", system: { item: gear.find(({ name }) => name === "Hunting Trap").uuid } }];
  const [width, height] = [x2 - x1, y2 - y1].map((length) => Math.max(Math.abs(length), canvas.scene.grid.size));
  const shapes = [{ type: "rectangle", x: Math.min(x1, x2), y: Math.min(y1, y2), width, height }];
  await canvas.scene.createEmbeddedDocuments("Region", [{ name: "Trap", shapes, behaviors }]);
}

function redraw(): void {
  const { scene } = canvas;
  if (!scene) return view.replaceChildren();
  view.setAttribute("transform", `scale(${PIXELS_PER_SPACE / scene.grid.size})`);
  view.ownerSVGElement!.classList.toggle("gridless", scene.grid.isGridless);
  view.replaceChildren(
    ...drawnShapes(scene).map(drawShape),
    ...canvas.tokens.placeables.filter(({ isVisible }) => isVisible).map(drawToken),
    ...scene.walls.map(drawWall),
    ...scene.lights.filter(({ hidden }) => game.user.isGM || !hidden).map(drawLight),
  );
}

/** The list of tokens does all that the map does with them, so assistive tools are spared the picture. */
export function createMap(): HTMLElement {
  const oncontextmenu = (event) => event.preventDefault();
  const board = svg("svg", { "aria-hidden": "true", oncontextmenu, onpointerdown: buildWall }, view);
  onChanges(["Scene", "Token", "Wall", "AmbientLight", "Region", "RegionBehavior", "MeasuredTemplate"], redraw);
  for (const hook of ["controlToken", "targetToken"]) Hooks.on(hook, redraw);
  redraw();
  return element("div", { id: "map" }, hint(game.user.isGM ? `${HELP} ${GM_HELP}` : HELP), board);
}
