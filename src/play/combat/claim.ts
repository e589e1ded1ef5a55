import { SYSTEM_ID } from "../../settings.ts";

/**
 * Whether this client is the one to do a step of a combat. Every client that is about to do it signs the combat, the
 * server puts those writes in one order, and the first signature wins. It stays, so a rewind repeats nothing.
 */
export async function claim(combat: Combat.Implementation, step: string): Promise<boolean> {
  const path = `flags.${SYSTEM_ID}.done.${step.replaceAll(".", "-")}`;
  const signature = (): unknown => foundry.utils.getProperty(combat, path);
  if (signature() || !game.combats.has(combat.id ?? "")) return false;

  const mine = foundry.utils.randomID();
  let first: unknown;
  const hook = Hooks.on("updateCombat", () => void (first ??= signature()));
  try {
    await combat.update({ [path]: mine }, { render: false });
  } finally {
    Hooks.off("updateCombat", hook);
  }
  return first === mine;
}
