import * as fields from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import { guarded } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { deprecated } from "../strict.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { applyChosenMode } from "./message-mode.ts";
import { common, defineReference, flag, group, id, number, reference, stats, typed } from "./schema.ts";

const ROLL_MODES: Source = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };

class JSONField extends fields.StringField {
  override _cast(value: any) {
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  override _validateType(value: string) {
    if (!JSON.parse(value).evaluated) throw new Error("Roll objects added to ChatMessage documents must be evaluated");
  }
}

function address(data: Source, mode: string): Source {
  const { users, userId } = globals.game;
  if (mode === "public" || mode === "ic") data.whisper = [];
  else if (mode === "self") data.whisper = [userId];
  else if (mode && !data.whisper?.length) data.whisper = users.filter((user: any) => user.isGM).map((gm: any) => gm.id);
  data.blind = mode === "blind";
  return data;
}

export class ChatMessage extends ClientDocument {
  static override get metadata() {
    return metadata("ChatMessage");
  }

  static override defineSchema() {
    return {
      ...common("ChatMessage"),
      ...typed("ChatMessage", "base"),
      ...stats(),
      style: number(0, { choices: [0, 1, 2, 3] }),
      author: reference({ initial: () => globals.game.userId }),
      timestamp: number(0, { initial: Date.now }),
      flavor: new fields.HTMLField(),
      content: new fields.HTMLField(),
      speaker: group({ scene: id(), actor: id(), token: id(), alias: new fields.StringField() }),
      whisper: new fields.ArrayField(id()),
      blind: flag(),
      rolls: new fields.ArrayField(new JSONField()),
      sound: new fields.FilePathField({ categories: ["AUDIO"] }),
    };
  }

  static applyRollMode(data: Source, mode: string): Source {
    deprecated(session.generation, "ChatMessage.applyRollMode");
    return address(data, ROLL_MODES[mode === "roll" ? globals.game.settings.get("core", "rollMode") : mode]);
  }

  /** Foundry 14 only. An unknown mode falls back to the user's own. */
  static applyMode(data: Source, mode = ""): Source {
    return address(
      data,
      mode in globals.CONFIG.ChatMessage.modes ? mode : globals.game.settings.get("core", "messageMode"),
    );
  }

  static getSpeaker({ scene, actor, token, alias }: Source = {}): Source {
    const { canvas, game } = globals;
    const shown = actor ? (actor.token ?? actor.getActiveTokens(true, true)[0]) : canvas.tokens.controlled[0]?.document;
    const speaking = token && "document" in token ? token.document : (token ?? shown);
    const character = speaking?.actor ?? actor ?? game.user.character;
    return {
      scene: (speaking?.parent ?? scene ?? canvas.scene)?.id ?? null,
      token: speaking?.id ?? null,
      actor: character?.id ?? null,
      alias: alias ?? (speaking ?? character ?? game.user).name,
    };
  }

  static getSpeakerActor(speaker?: Source): any {
    const { scenes, actors } = globals.game;
    return scenes.get(speaker?.scene)?.tokens.get(speaker?.token)?.actor ?? actors.get(speaker?.actor) ?? null;
  }

  get speakerActor(): any {
    return ChatMessage.getSpeakerActor(this.speaker);
  }

  get alias(): string {
    return this.speaker.alias ?? this.speakerActor?.name ?? this.author?.name ?? "";
  }

  get isAuthor(): boolean {
    return this._source.author === globals.game.userId;
  }

  get isRoll(): boolean {
    return this.rolls.length > 0;
  }

  /** Everyone sees that a private roll was made. A GM has no special right to a whisper. */
  override get visible(): boolean {
    return this.whisper.length === 0 || this.isRoll || this.isAuthor || this.whisper.includes(globals.game.userId);
  }

  get isContentVisible(): boolean {
    if (this.whisper.length === 0 || this.whisper.includes(globals.game.userId)) return true;
    return this.isAuthor && !this.blind;
  }

  /** Until this has run, as in the type's own `prepareDerivedData`, the rolls are strings. */
  override prepareDerivedData(): void {
    const rebuild = (json: string) => guarded("ChatMessage#rolls", () => Roll.fromJSON(json));
    this.rolls = this._source.rolls.map(rebuild).filter(Boolean);
  }

  async renderHTML(options?: Source): Promise<HTMLElement> {
    return session.renderMessage(this, options);
  }

  /** The user's chosen mode is ignored unless it is passed, and on 13 it affects only rolls. */
  override async _preCreate(data: Source, options: Source, user: any): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (session.generation < 14 ? options.rollMode && this.isRoll : options.messageMode || options.rollMode) {
      this.updateSource(applyChosenMode({ whisper: this.whisper }, options));
    }
  }
}

defineReference(ChatMessage, "author", (userId) => globals.game.users.get(userId));
