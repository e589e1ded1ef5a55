import { t } from "../../../i18n.ts";
import { onDemand } from "../../../on-demand.ts";
import { mayBeLooted } from "../../../play/inventory/pile.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { handleClick } from "../../base/clicks.ts";
import { openSheet } from "../../base/open-sheet.ts";

const { pileLoot } = onDemand(() => import("../../../play/inventory/actions.ts"));

export function addPileButton(directory: HTMLElement): void {
  const header = directory.querySelector(".header-actions");
  if (!game.user.isGM || !header || header.querySelector(".rs-pile")) return;
  const button = directory.ownerDocument.createElement("button");
  Object.assign(button, {
    type: "button",
    className: "rs-pile",
    textContent: t("Loot.pile"),
    title: t("Loot.pileHint"),
  });
  button.addEventListener("click", (event) => void handleClick(pileDefeated, null, button, event));
  header.append(button);
}

/** The defeated among the selected NPCs or, if none is selected, on the whole scene. */
export async function pileDefeated(): Promise<void> {
  const { controlled = [], placeables = [] } = canvas.tokens ?? {};
  const selected = controlled.filter(({ actor }) => actor?.type === "npc");
  const tokens = (selected.length > 0 ? selected : placeables).map((token) => token.document).filter(isDefeatedNpc);
  if (tokens.length === 0) throw new Refusal("noneDefeated");
  await openSheet(await pileLoot(tokens));
}

function isDefeatedNpc({ actor, combatant }: TokenDocument.Implementation): boolean {
  if (actor?.type !== "npc" || !actor.isPlayable() || !mayBeLooted(actor)) return false;
  const isDead = actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
  // Where damage overflows into another pool, a creature at 0 fights on.
  const isDown = actor.system.pools.health?.value === 0 && !actor.system.creature.ruleset.harm.overflow;
  return isDead || isDown || combatant?.isDefeated === true;
}
