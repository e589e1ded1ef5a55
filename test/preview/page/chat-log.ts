import { element } from "../../double/applications/html.ts";
import { Panel } from "./panel.ts";
import { options } from "./widgets.ts";

const MODES = {
  13: [
    "rollMode",
    { publicroll: "Public", gmroll: "Private to GM", blindroll: "Blind to GM", selfroll: "Only to self" },
  ],
  14: [
    "messageMode",
    { public: "Public", gm: "Private to GM", blind: "Blind to GM", self: "Only to self", ic: "In character" },
  ],
};

export class ChatLog extends Panel {
  #log = element("ol", { class: "chat-log preview-list" });
  #queue: Promise<unknown> = Promise.resolve();

  draw() {
    const [setting, modes] = MODES[game.release.generation];
    const onchange = (event) => game.settings.set("core", setting, event.target.value);
    const mode = element(
      "select",
      { "aria-label": "Message mode", onchange },
      options(modes, game.settings.get("core", setting)),
    );
    return [
      element("div", { class: "chat-scroll", tabindex: 0 }, this.#log),
      element("div", { class: "chat-controls" }, mode),
    ];
  }

  async _onFirstRender() {
    Hooks.on("createChatMessage", (message) => this.updateMessage(message).then(() => this.scrollBottom()));
    Hooks.on("updateChatMessage", (message) => this.updateMessage(message));
    Hooks.on("deleteChatMessage", (message) => this.updateMessage(message));
    await Promise.all(game.messages.map((message) => this.updateMessage(message)));
    this.scrollBottom();
  }

  /** Messages take turns, so that a card that is slow to draw keeps its place. */
  updateMessage(message) {
    const drawn = this.#queue.then(() => this.#place(message));
    this.#queue = drawn.catch(() => {});
    return drawn;
  }

  async #place(message) {
    const find = ({ id }) => this.#log.querySelector(`:scope > [data-message-id="${id}"]`);
    if (!game.messages.has(message.id) || !message.visible) return find(message)?.remove();
    const html = await message.renderHTML();
    const { scrollHeight, scrollTop, clientHeight } = this.#log.parentElement;
    const all = game.messages.contents;
    if (find(message)) find(message).replaceWith(html);
    else this.#log.insertBefore(html, all.slice(all.indexOf(message)).map(find).find(Boolean) ?? null);
    if (scrollHeight - scrollTop - clientHeight < 2) this.scrollBottom();
  }

  scrollBottom() {
    this.#log.parentElement.scrollTop = this.#log.parentElement.scrollHeight;
  }
}
