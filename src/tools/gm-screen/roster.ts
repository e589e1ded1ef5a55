import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { appearanceOf } from "../../play/base/names.ts";
import { tokenName } from "../../play/group/members.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";

/** The actors of one game in the party or on the scene. They share a table. */
export interface Band {
  readonly kind: "party" | "scene";
  readonly ruleset: Ruleset;
  readonly actors: PlayableActor[];
}

export function roster(): Band[] {
  const characters = playableOf(game.actors.contents).filter(({ type }) => type === "character");
  const played = characters.filter(({ hasPlayerOwner }) => hasPlayerOwner);
  // A new world has its characters before it has its players.
  const companions = playableOf(game.actors.contents).filter(({ isCompanion }) => isCompanion);
  const party = [...(played.length > 0 ? played : characters), ...companions];
  const placed = playableOf(game.scenes.viewed?.tokens.map(({ actor }) => actor) ?? []);
  return [
    ...bands("party", party),
    ...bands(
      "scene",
      placed.filter((actor) => !party.includes(actor)),
    ),
  ];
}

/** A member's name, with its token's number if the scene has others of that name. */
export function memberName(actor: PlayableActor): string {
  const { token } = actor;
  const name = tokenName(actor);
  if (!token?.parent?.tokens.some((other) => other !== token && other.name === name)) return name;
  return t("Card.numbered", { name, number: appearanceOf(actor).number ?? 1 });
}

export function gamesOf(actors: readonly PlayableActor[]): Ruleset[] {
  return [...new Map(actors.map(({ system }) => [system.ruleset, system.creature.ruleset])).values()];
}

function bands(kind: Band["kind"], actors: PlayableActor[]): Band[] {
  const order = new Intl.Collator(game.i18n.lang, { numeric: true });
  const sorted = actors.toSorted(
    (a, b) => Number(a.isCompanion) - Number(b.isCompanion) || order.compare(tokenName(a), tokenName(b)),
  );
  return gamesOf(actors).map((ruleset) => ({
    kind,
    ruleset,
    actors: sorted.filter(({ system }) => system.ruleset === ruleset.id),
  }));
}

function playableOf(actors: (Actor.Implementation | null)[]): PlayableActor[] {
  return [...new Set(actors)].filter((actor): actor is PlayableActor => actor?.isPlayable() ?? false);
}
