import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { test } from "../../play/actions/test.ts";
import { requirePlayable, requireSaved } from "../../play/base/checks.ts";
import { Refusal } from "../../rules/refusal.ts";
import { runUnlessBusy } from "../base/clicks.ts";
import { selectedActors } from "../canvas/chosen-tokens.ts";
import { askTest } from "../dialogs/ask-test.ts";
import { startStrike } from "../dialogs/start-strike.ts";
import { activateItem } from "../sheets/item/activate-item.ts";
import type { SkillDrag, UnarmedDrag } from "./skill-drags.ts";

/** What a hotbar macro holds. An item is looked for by its name once its id is gone, as when it was bought again. */
export type Shortcut = { actor: string } & ({ skill: string } | { unarmed: true } | { item: string; name: string });

const SKILL_ICON = "systems/realmspire/icons/dice-twenty-faces-twenty.svg";
const UNARMED_ICON = "systems/realmspire/icons/fist.svg";

type Subject = SkillDrag | UnarmedDrag | Item.Implementation;

function describe(subject: Subject, actor: PlayableActor): { shortcut: Shortcut; title: string; img: string | null } {
  if (subject instanceof Item) {
    const { id, name, img } = subject;
    return { shortcut: { actor: actor.uuid, item: id ?? "", name }, title: name, img };
  }
  if (subject.type === "RealmspireUnarmed") {
    return { shortcut: { actor: actor.uuid, unarmed: true }, title: t("Strike.unarmed"), img: UNARMED_ICON };
  }
  const { skill } = subject;
  return { shortcut: { actor: actor.uuid, skill }, title: actor.system.skillLabel(skill), img: SKILL_ICON };
}

export async function putOnHotbar(subject: Subject, slot: number): Promise<void> {
  const actor = requirePlayable(subject instanceof Item ? subject.actor : actorAt(subject.actor));
  const { shortcut, title, img } = describe(subject, actor);
  const command = `await game.realmspire.runShortcut(${JSON.stringify(shortcut)}, event);`;
  const macro =
    game.macros.find((made) => made.command === command && made.isOwner) ??
    (await Macro.implementation.create({
      name: t("Test.title", { name: actor.name, title }),
      type: "script",
      img,
      command,
    }));
  await game.user.assignHotbarMacro(requireSaved(macro), slot);
}

/** As on a sheet, a double click acts once, and so does a click while the last one's action is under way. */
export async function runShortcut(shortcut: Shortcut, event?: Partial<MouseEvent> | null): Promise<void> {
  if ((event?.detail ?? 0) > 1) return;
  const actor = actorFor(shortcut.actor);
  const slot = (event?.target as Partial<HTMLElement> | undefined)?.closest?.<HTMLElement>("[data-slot]") ?? null;
  const keys = { shiftKey: event?.shiftKey ?? false };
  await runUnlessBusy(JSON.stringify([actor.uuid, shortcut]), slot, () => act(actor, shortcut, keys));
}

async function act(actor: PlayableActor, shortcut: Shortcut, keys: { shiftKey: boolean }): Promise<void> {
  if ("unarmed" in shortcut) return startStrike(actor, null, keys);
  if ("skill" in shortcut) {
    const request = await askTest(actor, { skill: shortcut.skill }, keys);
    if (request) await test(actor, request);
    return;
  }
  const item = actor.items.get(shortcut.item) ?? actor.items.getName(shortcut.name);
  if (!item) throw new Refusal("shortcutItemGone", { name: actor.name, item: shortcut.name });
  await activateItem(item, keys);
}

/** One goblin's macro serves whichever goblin is selected: unlinked tokens share the id that ends the UUID. */
function actorFor(uuid: string): PlayableActor {
  const like = selectedActors().filter(({ id }) => uuid.endsWith(`.${id}`));
  return requirePlayable(like.find((actor) => actor.uuid === uuid) ?? like[0] ?? actorAt(uuid));
}
