import { element } from "../../double/applications/html.ts";
import { button, picture } from "./widgets.ts";

export const bars = (token) => ["bar1", "bar2"].map((name) => token.getBarAttribute(name)).filter(Boolean);

export function tokenHud(token) {
  return element(
    "div",
    { class: "token-hud" },
    bars(token).map((bar) => barInput(token, bar)),
    element("div", { class: "status-effects" }, statusToggles(token)),
    game.user.isGM && button("Remove token", () => token.delete()),
  );
}

/** A sign makes the number a change; "=" sets a negative value. */
function barInput(token, { attribute, type, value, editable }) {
  const onchange = ({ target }) => {
    const typed = target.value.trim();
    target.value = value;
    const number = Number(typed.replace(/^=/, ""));
    if (Number.isFinite(number))
      return token.actor.modifyTokenAttribute(attribute, number, /^[+-]/.test(typed), type === "bar");
  };
  return element("label", {}, attribute, element("input", { type: "text", value, disabled: !editable, onchange }));
}

function statusToggles(token) {
  const { type, statuses } = token.actor;
  return CONFIG.statusEffects
    .filter(({ hud }) => hud !== false && (hud?.actorTypes?.includes(type) ?? true))
    .map(({ id, name, img }) => {
      const label = game.i18n.localize(name);
      const attributes = {
        type: "button",
        class: "icon",
        "aria-label": label,
        "aria-pressed": String(statuses.has(id)),
        "data-status-id": id,
        "data-tooltip-text": label,
        onclick: () => token.actor.toggleStatusEffect(id, { active: !token.actor.statuses.has(id) }),
      };
      return element("button", attributes, picture(img));
    });
}
