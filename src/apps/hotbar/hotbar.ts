import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { test } from "../../play/actions/test/test.ts";
import { Refusal, requirePlayable, requireSaved } from "../../play/commands/refusal.ts";
import { runUnlessBusy } from "../base/clicks.ts";
import { selectedActors } from "../canvas/chosen-tokens.ts";
import { askTest } from "../dialogs/ask-test.ts";
import { activateItem } from "../sheets/item/activate-item.ts";
import type { SkillDrag } from "./skill-drags.ts";

/** What a hotbar macro holds. An item is looked for by its name once its id is gone, as when it was bought again. */
export type Shortcut = { actor: string } & ({ skill: string } | { item: string; name: string });

const SKILL_ICON = "systems/realmspire/icons/dice-twenty-faces-twenty.svg";

export async function putOnHotbar(subject: SkillDrag | Item.Implementation, slot: number): Promise<void> {
  const isItem = subject instanceof Item;
  const actor = requirePlayable(isItem ? subject.actor : actorAt(subject.actor));
  const shortcut: Shortcut = isItem
    ? { actor: actor.uuid, item: subject.id ?? "", name: subject.name }
    : { actor: actor.uuid, skill: subject.skill };
  const title = isItem ? subject.name : actor.system.skillLabel(subject.skill);
  const command = `await game.realmspire.runShortcut(${JSON.stringify(shortcut)}, event);`;
  const macro =
    game.macros.find((made) => made.command === command && made.isOwner) ??
    (await Macro.implementation.create({
      name: t("Test.title", { name: actor.name, title }),
      type: "script",
      img: isItem ? subject.img : SKILL_ICON,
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
