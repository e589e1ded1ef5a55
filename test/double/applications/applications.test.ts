import { beforeEach, expect, test, vi } from "vitest";
import { startWorld } from "../../support/world.ts";

const TEMPLATES = { one: "<p>{{count}}</p>", other: "<div>{{count}}</div>", twin: "<p></p><p></p>" };

beforeEach(async () => {
  const manifest = { id: "probe", version: "1.0.0", documentTypes: {}, languages: [] };
  await startWorld({ manifest, loadSystem: () => {}, readText: (path) => TEMPLATES[path] });
});

function windowOf(...templates: string[]) {
  const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
  return class Probe extends HandlebarsApplicationMixin(ApplicationV2) {
    static DEFAULT_OPTIONS = { classes: ["probe"], window: { title: "Probe" } };
    static PARTS = Object.fromEntries(templates.map((template) => [template, { template }]));
    count = 0;

    async _prepareContext() {
      return { count: ++this.count };
    }
  };
}

test("options merge along the inheritance chain", () => {
  class Child extends windowOf() {
    static DEFAULT_OPTIONS = { classes: ["child"], window: { resizable: true } };
  }
  expect(new Child({ classes: ["own"] }).options).toMatchObject({
    classes: ["application", "probe", "child", "own"],
    window: { title: "Probe", resizable: true, frame: true },
  });
});

test("a window opens only when forced, redraws only the parts asked for, and closes on Escape", async () => {
  const app = new (windowOf("one", "other"))();
  expect((await app.render()).rendered).toBe(false);
  await app.render({ force: true });
  await app.render({ parts: ["other"] });
  expect(app.window.content.textContent).toBe("12");
  const closed = new Promise((resolve) => Hooks.on("closeProbe", resolve));
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  expect(await closed).toBe(app);
  expect(foundry.applications.instances.size).toBe(0);
});

test("a part with two roots is refused", async () => {
  await expect(new (windowOf("twin"))().render({ force: true })).rejects.toThrow("exactly one root");
});

test("form data is typed, has readonly fields, and lacks disabled ones", () => {
  const form = document.createElement("form");
  form.innerHTML = `<input name="a" type="number" value="3"><input name="b" type="number"><input name="c" type="checkbox">
    <input name="d" value="x" readonly><input name="e" disabled><input name="f" value="1"><input name="f" value="2">`;
  const { object } = new foundry.applications.ux.FormDataExtended(form);
  expect(object).toEqual({ a: 3, b: null, c: false, d: "x", f: ["1", "2"] });
});

test("a dialog button whose callback gives nothing resolves to its action", async () => {
  const render = (_event, dialog) => dialog.element.querySelector("[data-action=ok]").click();
  expect(await foundry.applications.api.DialogV2.prompt({ ok: { callback: () => {} }, render })).toBe("ok");
});

test("an enricher replaces each match, and is told when its element is shown", async () => {
  const onRender = vi.fn();
  const enricher = ([, word]) => Object.assign(document.createElement("b"), { textContent: word });
  CONFIG.TextEditor.enrichers.push({ id: "bold", pattern: /\[(\w+)\]/g, enricher, onRender });
  document.body.innerHTML = await foundry.applications.ux.TextEditor.implementation.enrichHTML("a [b] c [d] e");
  expect(document.body.textContent).toBe("a b c d e");
  expect(onRender).toHaveBeenCalledTimes(2);
});
