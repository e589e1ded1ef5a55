import { seesNumbers } from "../../play/base/mask.ts";

/** Foundry draws an initiative roll itself, with its formula. Of an NPC's, a player is shown only the total. */
export function maskInitiative(message: ChatMessage.Implementation, frame: HTMLElement): void {
  if (!foundry.utils.getProperty(message, "flags.core.initiativeRoll") || game.user.isGM) return;
  const { speakerActor: actor } = message;
  if (!actor || !seesNumbers(actor.uuid, game.user)) leaveOnlyTotal(frame);
}

export function leaveOnlyTotal(frame: HTMLElement): void {
  for (const part of frame.querySelectorAll(".dice-formula, .dice-tooltip")) part.remove();
}
