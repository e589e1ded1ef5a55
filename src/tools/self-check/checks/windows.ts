import { labelOf } from "../../../apps/base/fields.ts";
import { OPEN_EDITOR } from "../../../apps/base/rich-text.ts";
import { dragged } from "../../../apps/sheets/inventory/dragged.ts";
import { t } from "../../../i18n.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import { gameOf } from "../../../play/inventory/library.ts";
import { DEFAULT_GAME } from "../../../rules/games/index.ts";
import { SYSTEM_ID } from "../../../settings.ts";
import { soon, type Checks } from "../check.ts";

function find<Found extends HTMLElement = HTMLInputElement>(root: HTMLElement, selector: string): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`${selector}: ∅`);
  return found;
}

export const WINDOW_CHECKS: Checks = {
  redraws: {
    expected: { drawn: true, sameInput: true, typed: "half" },
    async observe(scratch) {
      const actor = await scratch.creature();
      const { element } = await scratch.sheet(actor);
      const input = find(element, "[name=name]");
      input.focus();
      input.value = "half";
      await actor.update({ system: { pools: { health: { value: 0 } } } });
      const drawn = await soon(() => find(element, '[name="system.pools.health.value"]').value === "0");
      const found = { drawn, sameInput: input.isConnected, typed: input.value };
      input.value = input.defaultValue;
      return found;
    },
  },

  fields: {
    expected: { stored: true },
    async observe(scratch) {
      const actor = await scratch.creature();
      const input = find((await scratch.sheet(actor)).element, "[name=name]");
      input.value = `${scratch.name} 2`;
      input.dispatchEvent(new Event("change", { bubbles: true }));
      return { stored: await soon(() => actor.name !== scratch.name) };
    },
  },

  itemFields: {
    expected: { label: true, dice: "dice", choice: "one" },
    async observe(scratch) {
      const actor = await scratch.creature({ items: [{ name: scratch.name, type: "weapon" }] });
      const { element } = await scratch.sheet(requireSaved(actor.items.contents[0]));
      const damage = find(element, '[name="system.damage"]');
      const choice = find(element, '[name="system.hands"]').value;
      return { label: labelOf(damage) === t("Item.FIELDS.damage.label"), dice: damage.dataset.kind, choice };
    },
  },

  tabs: {
    expected: { opened: true },
    async observe(scratch) {
      const { element } = await scratch.sheet(await scratch.creature());
      find(element, "[data-action=tab][data-tab=effects]").click();
      return { opened: await soon(() => element.querySelector(".tab.active .rs-conditions")) };
    },
  },

  tooltips: {
    expected: { text: true, styled: true },
    async observe(scratch) {
      const { element } = await scratch.sheet(await scratch.creature());
      const explained = find(element, ".rs-pool-max");
      game.tooltip.activate(explained);
      const tip = find(element.ownerDocument.body, "#tooltip");
      const found = { text: tip.textContent === explained.dataset.tooltipText, styled: tip.matches(".rs-tooltip") };
      game.tooltip.deactivate();
      return found;
    },
  },

  lockedSheets: {
    expected: { input: true, tab: false, close: false },
    async observe(scratch) {
      const lock = (sheet: object): unknown => Object.defineProperty(sheet, "isEditable", { value: false });
      const { element } = await scratch.sheet(await scratch.creature(), lock);
      const isDisabled = (selector: string): boolean => find(element, selector).disabled;
      return {
        input: isDisabled("[name=name]"),
        tab: isDisabled("[data-action=tab]"),
        close: isDisabled("[data-action=close]"),
      };
    },
  },

  editors: {
    expected: { source: "<p>old</p>", opens: true, seenOpen: true, savedOnClose: true },
    async observe(scratch) {
      const gear = { name: scratch.name, type: "gear", system: { description: "<p>old</p>" } };
      const item = requireSaved((await scratch.creature({ items: [gear] })).items.contents[0]);
      const editor = find((await scratch.sheet(item)).element, "prose-mirror");
      const source = editor.value;
      find(editor, "button").click();
      const opens = await soon(() => editor.querySelector("[contenteditable] p"));
      const seenOpen = editor.matches(OPEN_EDITOR);
      find(editor, "[contenteditable] p").textContent = "new";
      await soon(() => editor.value.includes("new"));
      await scratch.closeSheets();
      return { source, opens, seenOpen, savedOnClose: JSON.stringify(item._source.system).includes("<p>new</p>") };
    },
  },

  drags: {
    expected: { knownAtOnce: true },
    async observe(scratch) {
      const actor = await scratch.creature({ items: [{ name: scratch.name, type: "weapon" }] });
      const row = find((await scratch.sheet(actor)).element, ".draggable[data-item-id]");
      const start = new Event("dragstart", { bubbles: true });
      row.dispatchEvent(Object.assign(start, { dataTransfer: new DataTransfer() }));
      const knownAtOnce = dragged()?.uuid === actor.items.contents[0]?.uuid;
      row.dispatchEvent(new Event("dragend", { bubbles: true }));
      return { knownAtOnce };
    },
  },

  styles: {
    expected: { layout: "grid", minimised: "none" },
    async observe(scratch) {
      const { element } = await scratch.sheet(await scratch.creature());
      const display = (): string => getComputedStyle(find(element, ".window-content")).display;
      const layout = display();
      element.classList.add("minimized");
      return { layout, minimised: display() };
    },
  },

  filePicker: {
    expected: { browse: "function" },
    observe: () => ({ browse: typeof foundry.applications.apps.FilePicker.implementation.prototype.browse }),
  },

  itemsTab: {
    expected: { pasteItems: true },
    async observe() {
      if (!ui.items?.rendered) return null;
      await ui.items.render();
      return { pasteItems: ui.items.element.querySelector(".rs-npc-tools") !== null };
    },
  },

  sidebar: {
    expected: { npcTools: true, gmScreen: true, pileButton: true, rows: true },
    async observe(scratch) {
      if (!ui.actors?.rendered) return null;
      const { id } = await scratch.creature();
      await ui.actors.render();
      const has = (selector: string): boolean => ui.actors.element.querySelector(selector) !== null;
      const rows = await soon(() => has(`[data-entry-id="${id}"]`));
      return { npcTools: has(".rs-npc-tools"), gmScreen: has(".rs-open-screen"), pileButton: has(".rs-pile"), rows };
    },
  },

  compendiumRows: {
    expected: { row: true, game: DEFAULT_GAME.id },
    observe() {
      if (!ui.compendium?.rendered) return null;
      const pack = `${SYSTEM_ID}.equipment`;
      const row = ui.compendium.element.querySelector(`[data-pack="${pack}"]`) !== null;
      return { row, game: gameOf(game.packs.get(pack)?.metadata ?? {}) };
    },
  },

  tracker: {
    expected: { rows: true },
    async observe() {
      if (!ui.combat?.viewed?.combatants.size) return null;
      await ui.combat.render();
      return { rows: ui.combat.element.querySelector("[data-combatant-id] .token-name") !== null };
    },
  },
};
