import * as fields from "../data/fields.ts";
import { ForcedDeletion } from "../data/operators.ts";
import { ROLES } from "../permissions.ts";
import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, image, name, number, reference, text } from "./schema.ts";

export class User extends ClientDocument {
  static override get metadata() {
    return metadata("User");
  }

  static override defineSchema() {
    const looks = { avatar: image("icons/svg/mystery-man.svg"), color: text("#808080") };
    const play = { role: number(ROLES.PLAYER), character: reference(), hotbar: new fields.ObjectField() };
    return { ...common("User"), name: name(), ...looks, ...play };
  }

  override _configure(options: Source): void {
    super._configure(options);
    Object.assign(this, { active: false, targets: new Set() });
  }

  get isGM(): boolean {
    return this.role >= ROLES.ASSISTANT;
  }

  get isActiveGM(): boolean {
    return this === globals.game.users.activeGM;
  }

  get isSelf(): boolean {
    return this.id === globals.game.userId;
  }

  async assignHotbarMacro(macro: any, slot: number | string, { fromSlot }: Source = {}): Promise<any> {
    if (!(Number(slot) >= 1 && Number(slot) <= 50)) throw new Error("Invalid Hotbar slot requested");
    const empty = (key: unknown) =>
      session.generation < 14 ? { [`-=${key}`]: null } : { [`${key}`]: new ForcedDeletion() };
    return this.update({
      hotbar: { ...(fromSlot && empty(fromSlot)), ...(macro ? { [slot]: macro.id } : empty(slot)) },
    });
  }
}

defineReference(User, "character", (actorId) => globals.game.actors.get(actorId));
