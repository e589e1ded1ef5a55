import { element } from "../../double/applications/html.ts";
import { createMap } from "./map.ts";
import { Panel } from "./panel.ts";
import { bars, tokenHud } from "./token-hud.ts";
import { button, dropZone, hint, iconButton, onChanges, picture } from "./widgets.ts";

/** The scene has no canvas: its tokens are a list, beside a plain map. */
export class SceneTokens extends Panel {
  #hudTokenId: string | null = null;

  async _onFirstRender() {
    onChanges(["Scene", "Token", "Actor", "Item", "ActiveEffect", "Combat"], this.refresh);
    for (const hook of ["controlToken", "targetToken", "updateWorldTime"]) Hooks.on(hook, this.refresh);
    this.element.ariaLabel = "Scene";
    const zone = dropZone((data, event) => drop(data, freePlace(), event));
    for (const [name, listener] of Object.entries(zone)) this.element.addEventListener(name.slice(2), listener);
  }

  draw() {
    const tokens = canvas.scene
      ? canvas.tokens.placeables.filter((token) => game.user.isGM || !token.document.hidden)
      : [];
    return [
      hint(
        `${canvas.scene?.name ?? "No scene"}: drop an actor here to place a token. Hold Shift to select or target several.`,
      ),
      clock(),
      element(
        "ul",
        { class: "preview-list" },
        tokens.map((token) => this.#row(token)),
      ),
    ];
  }

  /** Most changes leave the list as it was, and redrawing it then would interrupt a click or typing. */
  _replaceHTML(nodes, content) {
    const list = element("div", { class: "scene-list" }, nodes);
    content.classList.toggle(
      "in-combat",
      game.combats.some(({ started }) => started),
    );
    if (!content.firstChild) content.append(list, createMap());
    else if (!list.isEqualNode(content.firstChild)) content.firstChild.replaceWith(list);
  }

  #row(token) {
    const { id, name, texture, actor, isOwner } = token.document;
    const targeted = game.user.targets.has(token);
    const select = ({ shiftKey }) =>
      shiftKey && token.controlled ? token.release() : token.control({ releaseOthers: !shiftKey });
    const target = ({ shiftKey }) => token.setTarget(!targeted, { releaseOthers: !shiftKey });
    const toggleHud = () => {
      this.#hudTokenId = this.#hudTokenId === id ? null : id;
      this.refresh();
    };
    const attributes = {
      class: token.controlled ? "token controlled" : "token",
      "aria-label": name,
      "data-token-id": id,
      "data-actor-uuid": actor?.uuid,
      ...dropZone((data, event) => drop(data, data.type === "Actor" ? freePlace() : centre(token.document), event)),
    };
    const hasHud = isOwner && actor && this.#hudTokenId === id;
    return element(
      "li",
      attributes,
      element(
        "div",
        { class: "preview-row" },
        picture(texture.src),
        button(name, select, { class: "entry-name", "aria-pressed": String(token.controlled) }),
        iconButton("Target", "fa-bullseye", target, { "aria-pressed": String(targeted) }),
        actor?.visible && iconButton("Open sheet", "fa-address-card", () => token.actor.sheet.render({ force: true })),
        isOwner && actor && iconButton("Token HUD", "fa-sliders", toggleHud, { "aria-expanded": String(hasHud) }),
      ),
      actor &&
        element(
          "div",
          { class: "token-state" },
          isOwner && meters(token.document),
          statusIcons(actor),
          light(token.document),
        ),
      position(token.document),
      hasHud && tokenHud(token.document),
    );
  }
}

/** In the scene's units, from its top left corner. */
function position(token) {
  const { size, distance, units } = token.parent.grid;
  const inputs = ["x", "y"].map((axis) => {
    const onchange = ({ target }) => token.update({ [axis]: Math.round((Number(target.value) / distance) * size) });
    const value = (token[axis] / size) * distance;
    return element(
      "label",
      {},
      axis,
      element("input", { type: "number", value, step: distance, disabled: !token.isOwner, onchange }),
    );
  });
  return element("div", { class: "token-position" }, inputs, units);
}

/** Stands in for a calendar module. */
function clock() {
  const now = game.time.worldTime;
  const text = `Day ${Math.floor(now / 86_400) + 1}, ${new Date(now * 1000).toISOString().slice(11, 19)}`;
  const steps = Object.entries({ "−1 hour": -3600, "+10 minutes": 600, "+1 hour": 3600 });
  return element(
    "div",
    { class: "preview-row preview-clock" },
    element("span", { role: "timer", "aria-label": "World time" }, text),
    game.user.isGM && steps.map(([label, seconds]) => button(label, () => game.time.advance(seconds))),
  );
}

function light({ light: { bright, dim }, parent }) {
  const reach = [bright, dim].map((radius) => Number(radius.toFixed(1))).join(" / ");
  return (bright > 0 || dim > 0) && element("small", { class: "token-light" }, `Light ${reach} ${parent.grid.units}`);
}

function meters(token) {
  return bars(token)
    .filter(({ type }) => type === "bar")
    .map(({ attribute, value, max }) => element("meter", { value, max, "aria-label": attribute }));
}

function statusIcons(actor) {
  return [...actor.allApplicableEffects()]
    .filter(({ active, statuses }) => active && statuses.size > 0)
    .map(({ img, name }) => img && element("img", { src: img, alt: name, "data-tooltip-text": name }));
}

function centre({ x, y, width, height, parent }) {
  return { x: x + (width * parent.grid.size) / 2, y: y + (height * parent.grid.size) / 2 };
}

function freePlace() {
  const edges = canvas.scene?.tokens.map(({ x, width, parent }) => x + width * parent.grid.size) ?? [];
  return { x: Math.max(0, ...edges) + 100, y: 0 };
}

async function drop(dragged, place, event) {
  if (!dragged.type) return;
  const data = { ...dragged, ...place };
  if (Hooks.call("dropCanvasData", canvas, data, event) === false || data.type !== "Actor") return;
  if (!game.user.isGM) return ui.notifications.warn("You do not have permission to create tokens.");
  const { documentClass } = CONFIG.Actor;
  const dropped = await documentClass.fromDropData(data);
  const actor = dropped.pack ? await documentClass.create(game.actors.fromCompendium(dropped)) : dropped;
  const scene = canvas.scene ?? (await CONFIG.Scene.documentClass.create({ name: "Scene", active: true }));
  const token = await actor.getTokenDocument(place, { parent: scene });
  await scene.createEmbeddedDocuments("Token", [token.toObject()]);
}
