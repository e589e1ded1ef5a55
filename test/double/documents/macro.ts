import * as fields from "../data/fields.ts";
import type { Source } from "../protocol.ts";
import { globals } from "../session.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, documentClass, filed, findFolder, image, reference, text } from "./schema.ts";

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

export class Macro extends ClientDocument {
  static override get metadata() {
    return metadata("Macro");
  }

  static override defineSchema() {
    const type = new fields.StringField({ required: true, choices: ["chat", "script"], initial: "chat" });
    const author = reference({ initial: () => globals.game.userId });
    const img = image("icons/svg/dice-target.svg");
    return { ...common("Macro"), ...filed(), type, author, img, scope: text("global"), command: text() };
  }

  async execute(given: Source = {}): Promise<unknown> {
    const { canvas, game, ui } = globals;
    if (!this.testUserPermission(game.user, "LIMITED"))
      return void ui.notifications.warn("You may not execute this macro.");
    const Message = documentClass("ChatMessage");
    const speaker = Message.getSpeaker(given);
    if (this.type === "chat") return Message.create({ content: this.command, speaker });
    const token = canvas.tokens.get(speaker.token) ?? null;
    const scope = { speaker, actor: Message.getSpeakerActor(speaker), token, character: game.user.character, ...given };
    return new AsyncFunction("scope", ...Object.keys(scope), `{${this.command}\n}`).call(
      this,
      given,
      ...Object.values(scope),
    );
  }
}

defineReference(Macro, "folder", findFolder);
defineReference(Macro, "author", (userId) => globals.game.users.get(userId));
