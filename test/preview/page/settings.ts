import { DialogV2 } from "../../double/applications/dialog.ts";
import { element } from "../../double/applications/html.ts";
import { Panel } from "./panel.ts";
import { button, options } from "./widgets.ts";

export class Settings extends Panel {
  draw() {
    const menus = [...game.settings.menus.values()]
      .filter((menu) => game.user.isGM || !menu.restricted)
      .map((menu) => button(game.i18n.localize(menu.label), () => new menu.type().render({ force: true })));
    return element("div", { class: "header-actions" }, button("Configure Settings", configure), menus);
  }
}

async function configure() {
  const settings = [...game.settings.settings.values()].filter(
    ({ config, scope }) => config && (game.user.isGM || scope !== "world"),
  );
  const values = await DialogV2.input({
    window: { title: "Configure Settings" },
    position: { width: 560 },
    content: element("div", {}, settings.map(formGroup)),
    ok: { label: "Save Changes" },
  });
  if (!values) return;
  const changed = settings.filter(
    ({ namespace, key }) => values[`${namespace}.${key}`] !== game.settings.get(namespace, key),
  );
  for (const { namespace, key } of changed) await game.settings.set(namespace, key, values[`${namespace}.${key}`]);
  if (changed.some((setting) => setting.requiresReload)) location.reload();
}

function formGroup(setting) {
  const name = `${setting.namespace}.${setting.key}`;
  const value = game.settings.get(setting.namespace, setting.key);
  const { label, hint } = { label: setting.name || setting.type.label, hint: setting.hint || setting.type.hint };
  return element(
    "div",
    { class: "form-group" },
    element("label", { for: name }, game.i18n.localize(label)),
    element("div", { class: "form-fields" }, control(setting, { id: name, name }, value)),
    hint && element("p", { class: "hint" }, game.i18n.localize(hint)),
  );
}

function control(setting, attributes, value) {
  const isNumber = typeof value === "number";
  const offered = setting.choices ?? setting.type.choices;
  const choices = typeof offered === "function" ? offered() : offered;
  if (choices) return element("select", { ...attributes, "data-dtype": isNumber && "Number" }, options(choices, value));
  if (typeof value === "boolean") return element("input", { ...attributes, type: "checkbox", checked: value });
  return element("input", { ...attributes, ...setting.range, type: isNumber ? "number" : "text", value });
}
