import { loadDice, unloadDice } from "../double/loaded-dice.ts";
import { startWorld } from "./world.ts";

/** Runs an action that must throw exactly these dice. */
export async function withDice(faces, action) {
  loadDice(...faces);
  const result = await action();
  const left = unloadDice();
  if (left.length > 0) throw new Error(`Never thrown: ${left.join(", ")}`);
  return result;
}

/** A card as this client's user sees it. */
export async function drawn({ id }) {
  const html = await game.messages.get(id).renderHTML();
  const card = html.querySelector(".rs-card");
  const buttons = [...html.querySelectorAll(".rs-card [data-action]")].map(
    ({ dataset }) => dataset.choice || dataset.action,
  );
  return { text: card?.textContent.replaceAll(/\s+/g, " ").trim() ?? "", buttons };
}

/** Becomes another user, alone in the world, and returns the given documents as that client has them. */
export async function become(user, world, ...documents) {
  const uuids = documents.map(({ uuid }) => uuid);
  await startWorld({ world, user });
  return uuids.map((uuid) => foundry.utils.fromUuidSync(uuid));
}

export const pool = ({ system }, key) => system.pools[key].value;
export const conditions = ({ statuses }) =>
  ["wounded", "unconscious", "concentrating"].filter((key) => statuses.has(key));
