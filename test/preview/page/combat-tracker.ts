import { element } from "../../double/applications/html.ts";
import { Panel } from "./panel.ts";
import { button, hint, iconButton, onChanges, picture } from "./widgets.ts";

export class CombatTracker extends Panel {
  get viewed() {
    return game.combat ?? null;
  }

  async _onFirstRender() {
    onChanges(["Combat", "Combatant"], this.refresh);
    // Core redraws the tracker when a combatant's actor or its effects change.
    onChanges(["Actor", "ActiveEffect", "Token"], () => this.viewed && this.refresh());
  }

  draw() {
    const combat = this.viewed;
    const add = element("div", { class: "header-actions" }, button("Add selected tokens", addSelectedTokens));
    if (!combat) return [add, hint("There is no combat.")];
    const title = element(
      "strong",
      { class: "encounter-title" },
      combat.started ? `Round ${combat.round}` : "Not started",
    );
    const rows = combat.turns
      .filter((combatant) => game.user.isGM || !combatant.hidden)
      .map((each) => row(combat, each));
    return [
      element("header", { class: "combat-tracker-header" }, add, title),
      element("ol", { class: "combat-tracker preview-list" }, rows),
      element("nav", { class: "combat-controls", "aria-label": "Turns" }, controls(combat)),
    ];
  }
}

async function addSelectedTokens() {
  const tokens = canvas.tokens.controlled.map((token) => token.document);
  if (tokens.length === 0) return ui.notifications.warn("Select a token first.");
  if (!game.combat && !game.user.isGM) return ui.notifications.warn("Only a GM can create a combat.");
  const combat = game.combat ?? (await CONFIG.Combat.documentClass.create({ scene: canvas.scene.id, active: true }));
  const joining = tokens.filter(({ id }) => !combat.combatants.some(({ tokenId }) => tokenId === id));
  const data = joining.map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
  await combat.createEmbeddedDocuments("Combatant", data);
}

function row(combat, combatant) {
  const { id, name, img, initiative } = combatant;
  const classes = [
    "combatant preview-row",
    combat.started && combat.combatant === combatant && "active",
    combatant.isDefeated && "defeated",
  ];
  const roll = combatant.isOwner && iconButton("Roll initiative", "fa-dice-d20", () => combat.rollInitiative([id]));
  const remove = game.user.isGM && iconButton("Remove from combat", "fa-xmark", () => combatant.delete());
  return element(
    "li",
    { class: classes.filter(Boolean).join(" "), "data-combatant-id": id },
    picture(img),
    element(
      "div",
      { class: "token-name" },
      element("strong", { class: "name" }, name),
      element("div", { class: "combatant-controls" }, element("div", { class: "token-effects" })),
    ),
    element("div", { class: "token-initiative" }, initiative === null ? roll : element("span", {}, String(initiative))),
    remove,
  );
}

function controls(combat) {
  if (!game.user.isGM)
    return combat.started && combat.combatant?.isOwner && button("End turn", () => combat.nextTurn());
  const turns = combat.started
    ? [
        button("Previous turn", () => combat.previousTurn()),
        button("Next turn", () => combat.nextTurn()),
        button("Next round", () => combat.nextRound()),
      ]
    : [button("Begin combat", () => combat.startCombat())];
  return [button("Roll all", () => combat.rollAll()), ...turns, button("End combat", () => combat.delete())];
}
