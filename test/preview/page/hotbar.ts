import { element } from "../../double/applications/html.ts";
import { Panel } from "./panel.ts";
import { dropZone, onChanges, picture } from "./widgets.ts";

const SLOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export class Hotbar extends Panel {
  locked = false;

  async _onFirstRender() {
    onChanges(["Macro", "User"], this.refresh);
  }

  draw() {
    return SLOTS.map((slot) => {
      const macro = game.macros.get(game.user.hotbar[slot]);
      const attributes = {
        type: "button",
        "data-slot": slot,
        "aria-label": macro?.name ?? `Slot ${slot}`,
        "data-tooltip-text": macro?.name,
        onclick: () => macro?.execute(),
        ...dropZone((data) => this.#drop(data, slot)),
      };
      return element("button", attributes, macro ? picture(macro.img) : String(slot % 10));
    });
  }

  async #drop(data, slot: number) {
    // The hook comes before the lock (issue 14713).
    if (Hooks.call("hotbarDrop", this, data, slot) === false || this.locked || !data.uuid) return;
    const { name } = await foundry.utils.fromUuid(data.uuid);
    const command = `(await foundry.utils.fromUuid(${JSON.stringify(data.uuid)})).sheet.render({ force: true });`;
    const macro = await CONFIG.Macro.documentClass.create({
      name: `Display ${name}`,
      type: "script",
      img: "icons/svg/book.svg",
      command,
    });
    await game.user.assignHotbarMacro(macro, slot);
  }
}
