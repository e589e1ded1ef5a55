import { t } from "../../i18n.ts";
import { shownAs, type ShownActor } from "../../play/base/mask.ts";
import { appearanceOf, chosenTokens } from "../../play/base/names.ts";

/** The options of a list of actors, which are named and numbered as on a card. */
export function actorOptions(actors: readonly Actor.Implementation[]): { value: string; label: string }[] {
  const chosen = chosenTokens();
  const shown = actors.map((actor) => ({ ...shownAs(appearanceOf(actor, chosen), game.user), actor: actor.uuid }));
  return shown.map((each) => ({ value: each.actor, label: numberedName(each, shown) }));
}

/** The name of each of these actors, numbered as on a card. */
export function namesAmong(actors: readonly Actor.Implementation[]): (actor: Actor.Implementation) => string {
  const options = actorOptions(actors);
  return ({ uuid }) => options.find(({ value }) => value === uuid)?.label ?? "";
}

type Named = Pick<ShownActor, "name" | "number" | "token"> & { readonly actor: string };

/**
 * An actor's name, with a number if another among these has the same. It is its token's number on the scene, so that one
 * goblin is "#2" everywhere. Where those numbers do not tell them apart, they are counted in the order given.
 */
export function numberedName(named: Named, among: Iterable<Named>): string {
  const { name, actor } = named;
  const namesakes = new Map<string, number | undefined>();
  for (const other of among)
    if (other.name === name) namesakes.set(other.actor, other.token ? (other.number ?? 1) : undefined);
  if (namesakes.size < 2) return name;
  const isApart = new Set(namesakes.values()).size === namesakes.size;
  const number = isApart ? namesakes.get(actor) : [...namesakes.keys()].indexOf(actor) + 1;
  return number ? t("Card.numbered", { name, number }) : name;
}
