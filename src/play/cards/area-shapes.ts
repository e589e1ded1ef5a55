// A card's shape follows from the card, as a derived status does from its actor. So no action writes it, and none undoes it.
import { createShape, shapesOn, type ShapeDocument } from "../../compat/shapes.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { applicationsOf, isOpen, sidesOf } from "../../rules/cards/sides.ts";
import { fateOf, hasPassed } from "../../rules/cards/verdicts.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { enqueue } from "../base/queue.ts";
import { isLeadingTab } from "../commands/gm-tabs.ts";

/** A shape of ours is either a card's, whose id it has, or one that a user is still aiming. */
export type ShapeMark = { readonly card: string } | { readonly aimedBy: string };

let work: Promise<unknown> = Promise.resolve();

export function shapeFlags(mark: ShapeMark): object {
  return { [SYSTEM_ID]: { area: mark } };
}

/** Draws the area of each new card, and removes a shape when its card is finished or gone. */
export function keepShapesWithCards(): void {
  const later = (task: () => Promise<unknown>): void => void (work = work.then(task).catch(console.warn));
  Hooks.on("createChatMessage", (message) => {
    // A zone has a shape of its own.
    if (message.isType("use") && message.system.area && !message.system.activation.zone) later(() => draw(message));
  });
  for (const hook of ["updateChatMessage", "deleteChatMessage"] as const) {
    Hooks.on(hook, (message: ChatMessage.Implementation) => {
      if (message.isType("use") && message.system.area) later(() => removeShapes(isFinished));
    });
  }
  for (const hook of ["userConnected", "deleteToken", "deleteActor"] as const)
    Hooks.on(hook, () => later(() => removeShapes(isFinished)));
  // This user's own dialogs did not outlast the reload.
  later(() => removeShapes((mark) => isFinished(mark) || ("aimedBy" in mark && mark.aimedBy === game.user.id)));
}

/** Whether a target has yet to answer, or to have the card applied. */
function isWaiting({ system }: Card<"use">): boolean {
  if (!isOpen(system) || hasPassed(system.sides[0]) === false) return false;
  return system.rows.some((row, index) => {
    const [, target] = sidesOf(system, row);
    // A shape that stayed for a hidden target would give it away.
    if (!target || target.hidden || !actorAt(target.actor) || applicationsOf(system, index).length > 0) return false;
    const fate = fateOf(system, row);
    return fate === null || fate === "affected" || fate === "halved";
  });
}

function isFinished(mark: ShapeMark): boolean {
  if ("aimedBy" in mark) return !game.users.get(mark.aimedBy)?.active;
  const card = game.messages.get(mark.card);
  return !card?.isType("use") || !isWaiting(card);
}

async function draw(card: Card<"use">): Promise<void> {
  // The action is still being written, and takes its card back if that fails.
  await enqueue(() => Promise.resolve());
  const { id, system } = card;
  const { area, sides } = system;
  const scene = area && game.scenes.get(area.scene);
  const keeper = game.users.activeGM ?? card.author;
  if (!id || !scene || !keeper?.isSelf || !isLeadingTab() || isFinished({ card: id })) return;
  // When a shape comes and goes would tell of a roll that is not public.
  const isSecret = sides[0]?.hidden === true || sides.some(({ seenBy, hidden }) => seenBy && !hidden);
  await createShape(scene, area, { id, name: t("Area.name"), flags: shapeFlags({ card: id }), isSecret });
}

async function removeShapes(isUnwanted: (mark: ShapeMark) => boolean): Promise<void> {
  const gm = game.users.activeGM;
  for (const shape of game.scenes.contents.flatMap(shapesOn)) {
    const mark = markOf(shape);
    const isOwnDraft = mark && "aimedBy" in mark && mark.aimedBy === game.user.id;
    const isKeeper = isOwnDraft || (gm ? gm.isSelf && isLeadingTab() : shape.isOwner);
    if (mark && isKeeper && isUnwanted(mark)) await shape.delete();
  }
}

/** A copy that a user has pasted has a card's mark but not its id, and is theirs to keep. */
function markOf({ id, _source }: ShapeDocument): ShapeMark | null {
  const mark: unknown = foundry.utils.getProperty(_source.flags, `${SYSTEM_ID}.area`);
  if (typeof mark !== "object" || mark === null) return null;
  if ("aimedBy" in mark) return { aimedBy: String(mark.aimedBy) };
  return "card" in mark && mark.card === id ? { card: id } : null;
}
