import { element, icon, parse } from "./html.ts";
import { TextEditor } from "./text-editor.ts";

export async function renderMessage(message): Promise<HTMLElement> {
  const shown = message.isContentVisible;
  const recipients = message.whisper.map((id) => game.users.get(id)?.name).join(", ");
  const flavor = shown
    ? message.flavor
    : element("p", {}, `${message.author.name} privately rolled some dice`).innerHTML;
  const remove = { class: "message-delete", "aria-label": "Delete", role: "button", onclick: () => message.delete() };
  const classes = ["chat-message message flexcol", recipients && "whisper", message.blind && "blind"];
  const html = element(
    "li",
    { class: classes.filter(Boolean).join(" "), "data-message-id": message.id },
    element(
      "header",
      { class: "message-header flexrow" },
      element("h4", { class: "message-sender" }, shown ? message.alias : message.author.name),
      element(
        "span",
        { class: "message-metadata" },
        element(
          "time",
          { class: "message-timestamp" },
          new Date(message.timestamp).toLocaleTimeString([], { timeStyle: "short" }),
        ),
        game.user.isGM && element("a", remove, icon("fa-solid fa-trash")),
      ),
      shown && recipients && element("span", { class: "whisper-to" }, `To: ${recipients}`),
      flavor && element("span", { class: "flavor-text" }, parse(flavor)),
    ),
    element("div", { class: "message-content" }, await content(message)),
  );
  Hooks.callAll("renderChatMessageHTML", message, html, { message: message.toObject(false), user: game.user });
  return html;
}

/** Core draws the rolls itself when they are private, or when the content has no markup of its own. */
async function content(message): Promise<DocumentFragment> {
  const isPrivate = !message.isContentVisible;
  const own = parse(isPrivate ? "" : await TextEditor.enrichHTML(message.content, { secrets: game.user.isGM }));
  if (message.rolls.length === 0 || own.childElementCount > 0) return own;
  const rolls = await Promise.all(message.rolls.map((roll) => roll.render({ isPrivate, message })));
  return parse(rolls.join(""));
}
