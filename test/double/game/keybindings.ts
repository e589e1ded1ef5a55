// Types: client/helpers/interaction/client-keybindings.d.mts. Nobody changes the default keys here.
import { guarded } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { globals } from "../session.ts";

export class ClientKeybindings {
  readonly actions = new Map<string, Source>();

  register(namespace: string, action: string, data: Source): void {
    if (globals.game.ready) throw new Error("It is too late to register a keybinding.");
    this.actions.set(`${namespace}.${action}`, { ...data, namespace });
  }
}

/** For a key that no field has taken. */
export function pressKey(event: KeyboardEvent): void {
  const { keybindings, user } = globals.game;
  const held = { Alt: event.altKey, Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey };
  const matches = ({ key, modifiers = [] }: Source) =>
    key === event.code && Object.entries(held).every(([name, isHeld]) => modifiers.includes(name) === Boolean(isHeld));
  for (const [id, { editable = [], restricted, onDown }] of keybindings.actions) {
    if (event.repeat || (restricted && !user?.isGM) || !editable.some(matches)) continue;
    if (guarded(id, () => onDown({ event, action: id }))) return event.preventDefault();
  }
}
