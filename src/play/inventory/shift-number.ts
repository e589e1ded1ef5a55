import * as v from "valibot";
import { burdenOf } from "../../data/actor/burdens.ts";
import { isLockedFor } from "../../data/item/disguise.ts";
import { spentAtQuantity } from "../../rules/inventory/stack-uses.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireNumber, requireSaved, requireWritable, requireGm } from "../base/checks.ts";
import { command } from "../commands/command.ts";
import { Line } from "../commands/options.ts";
import { isActor, isItem } from "./holders.ts";
import { changing, checkPacking } from "./places.ts";

type Subject = Actor.Implementation | Item.Implementation;

const Shift = v.object({
  path: v.pipe(v.string(), v.regex(/^system(\.[^.]+)+$/)),
  step: v.number(),
  /** What the field stands for while nothing is stored in it. */
  blank: v.number(),
  range: v.object({ min: v.number(), max: v.number(), places: v.optional(v.number(), 0) }),
  label: Line,
});
export type Shift = v.InferInput<typeof Shift>;

const sendShift = command("shiftNumber", v.object({ uuid: v.string(), ...Shift.entries }), (asked, transaction) => {
  const subject: unknown = foundry.utils.fromUuidSync(asked.uuid, { strict: false });
  if (!isActor(subject) && !isItem(subject)) throw new Refusal(asked.uuid.includes("Item.") ? "noItem" : "noActor");
  if (subject.pack || !subject.testUserPermission(transaction.sender, "OWNER")) throw new Refusal("notSaved");
  requireWritable(subject);
  const isCount = /^system\.(quantity$|usesSpent\.)/.test(asked.path);
  if (isLockedFor(transaction.sender, subject) && !isCount) requireGm(transaction.sender);
  transaction.update(subject, shifted(subject, asked));
});

/** Adds to a stored number as it is when the change arrives, so that it counts along with any other. */
export async function shiftNumber(subject: Subject, shift: Shift): Promise<void> {
  // Commands do not act on what is in a compendium.
  if (subject.pack) requireSaved(await subject.update(shifted(subject, shift)));
  else await sendShift({ uuid: subject.uuid, ...shift });
}

/** A typed figure may no more overfill a container than a drag may. */
export function checkTypedFigure(item: Item.Implementation, path: string, value: unknown): void {
  if (!item.actor?.isHolder() || !path.startsWith("system.")) return;
  const changed: Item.Implementation = item.clone({ [path]: value }, { keepId: true });
  if (changed.isPhysical()) checkPacking(item.actor, changing(item.id, burdenOf(changed)));
}

function shifted(subject: Subject, { path, step, blank, range, label }: Shift): object {
  const stored: unknown = foundry.utils.getProperty(subject._source, path);
  const present = typeof stored === "number" ? stored : blank;
  const value = Number((present + step).toFixed(range.places));
  if (value < 0 && path === "system.money")
    throw new Refusal("cannotPay", { name: subject.name, pool: label, cost: -step });
  if (value < 0 && path === "system.quantity") throw new Refusal("tooFew", { name: subject.name, count: present });
  const changes: Record<string, unknown> = { [path]: requireNumber(value, range, label) };
  if (isItem(subject)) {
    checkTypedFigure(subject, path, value);
    if (path === "system.quantity" && subject.isPhysical())
      changes["system.usesSpent"] = spentAtQuantity(value, subject.system);
  }
  return foundry.utils.expandObject(changes) as object;
}
