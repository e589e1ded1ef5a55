import { actorOf } from "../../data/bearer.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { onDemand } from "../../on-demand.ts";
import { poolsRefilledBy } from "../../rules/creature/pools.ts";
import { handleClick } from "../base/clicks.ts";

const { shiftPool } = onDemand(() => import("../../play/actions/pools.ts"));

const MOST_PIPS = 8;

/** Adds the pools that refill each round to Foundry's own tracker, so that modules that replace it keep working. */
export function showPoolsInTracker(): void {
  Hooks.on("renderCombatTracker", ({ viewed }, root) => {
    for (const row of root.querySelectorAll<HTMLElement>("[data-combatant-id]")) {
      for (const drawn of row.querySelectorAll(".rs-round-pool")) drawn.remove();
      const actor = viewed?.combatants.get(row.dataset.combatantId ?? "")?.actor;
      if (!actor?.isPlayable() || !actor.testUserPermission(game.user, "OBSERVER")) continue;
      const fill = poolsRefilledBy(actor.system.creature.ruleset, "round");
      row
        .querySelector(".token-name")
        ?.append(
          ...fill.filter((key) => actor.system.pools[key]?.max).map((key) => drawPool(row.ownerDocument, actor, key)),
        );
    }
  });

  Hooks.on("updateActor", redrawFor);
  for (const action of ["create", "update", "delete"] as const) {
    Hooks.on(`${action}Item`, ({ actor }: Item.Implementation) => redrawFor(actor));
    Hooks.on(`${action}ActiveEffect`, ({ parent }: ActiveEffect.Implementation) => redrawFor(actorOf(parent)));
  }
}

let isRedrawDue = false;

/** Foundry does not know that the tracker shows Action Points and who has fallen. */
function redrawFor(actor: Actor.Implementation | null): void {
  if (isRedrawDue || !actor || !ui.combat?.viewed?.combatants.some(({ actorId }) => actorId === actor.id)) return;
  isRedrawDue = true;
  setTimeout(() => {
    isRedrawDue = false;
    void ui.combat.render();
  }, 50);
}

function drawPool(page: Document, actor: PlayableActor, key: string): HTMLElement {
  const { ruleset, pools } = actor.system.creature;
  const { value = 0, max = 0 } = pools[key] ?? {};
  const name = term(ruleset, `pool.${key}`);
  const pool = Object.assign(page.createElement("div"), { className: "realmspire rs-round-pool", role: "group" });
  pool.ariaLabel = pool.dataset.tooltipText = t("Tracker.pool", { name, value, max });

  for (let index = 0; index < Math.min(max, MOST_PIPS); index++) {
    const isLeft = index < value;
    const pip = Object.assign(page.createElement("button"), { type: "button", disabled: !actor.isOwner });
    pip.ariaLabel = t(isLeft ? "Tracker.spend" : "Tracker.regain", { name });
    pip.classList.toggle("rs-left", isLeft);
    pip.dataset.key = `${key}.${index}`;
    const shift = (): Promise<unknown> => shiftPool(actor, key, isLeft ? -1 : 1);
    pip.addEventListener("click", (event) => void handleClick(shift, null, pip, event));
    pool.append(pip);
  }
  pool.append(`${value}/${max}`);
  // On the row, a click pans to the token and a double click opens its sheet.
  for (const type of ["click", "dblclick"]) pool.addEventListener(type, (event) => event.stopPropagation());
  return pool;
}
