import * as v from "valibot";
import type { Waypoint } from "../../data/scene-map.ts";
import { loadTrapItems, SPRUNG_BY, trapsOn } from "../../data/trap-data.ts";
import { zonesOn } from "../../data/zones.ts";
import { arrive } from "../../rules/cards/play-out.ts";
import { requireGm } from "../base/checks.ts";
import { openHooks } from "../base/hooks.ts";
import { ACTION_OPTION, documentAt } from "../changes/writes.ts";
import { command } from "../commands/command.ts";
import { isLeadingTab } from "../commands/gm-tabs.ts";

const Finite = v.pipe(v.number(), v.finite());

const Path = v.array(
  v.object({
    x: Finite,
    y: Finite,
    elevation: v.optional(Finite),
    level: v.optional(v.string()),
    action: v.optional(v.string()),
  }),
);

const sendPath = command("enterZones", v.object({ token: v.string(), path: Path }), async (moved, transaction) => {
  const { world, sender } = transaction;
  requireGm(sender);
  const token: unknown = documentAt(moved.token);
  if (!(token instanceof TokenDocument) || !token.parent) return;
  await loadTrapItems([token.parent]);
  const zones = world.zones.enteredOn(token, moved.path);
  const subject = zones.length > 0 && world.participantOn(null, token.actor?.uuid);
  if (subject) await world.play(arrive(world, { subject, zones, moment: "enter", seenBy: null }));
});

/** Every client hears of a token's move, and the GM's lets the zones and traps on its path act. */
export async function enterZones(
  { uuid, parent: scene }: TokenDocument.Implementation,
  path: Waypoint[],
): Promise<void> {
  if (!scene || !game.user.isActiveGM || !isLeadingTab()) return;
  if (trapsOn(scene).length + zonesOn(scene).length > 0) await sendPath({ token: uuid, path });
}

/** A trap that a GM switches by hand stays as they left it, whichever card is undone later. */
export function keepTrapsAsSwitched(): void {
  openHooks().on("preUpdateRegionBehavior", (behavior: RegionBehavior, changes: object, options: object) => {
    const isSwitched = "disabled" in changes && changes.disabled !== behavior.disabled;
    if (isSwitched && !(ACTION_OPTION in options) && foundry.utils.getProperty(behavior, SPRUNG_BY))
      foundry.utils.setProperty(changes, SPRUNG_BY, "");
  });
}

/** Keeps the compendium items of traps at hand, for a push or a turn that springs one. */
export function keepTrapItemsLoaded(): void {
  if (!game.user.isGM) return;
  const load = (): void => void loadTrapItems(game.scenes.contents).catch(console.warn);
  for (const hook of ["createScene", "createRegion", "createRegionBehavior", "updateRegionBehavior"])
    openHooks().on(hook, load);
  load();
}
