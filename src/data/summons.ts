import { fold } from "../rules/text/fold.ts";
import { SYSTEM_ID } from "../settings.ts";

type Token = TokenDocument.Implementation;

/**
 * The world's NPC of a name. Players write their own abilities, so a player's actor can summon only one that they own. A
 * companion often has the name of the NPC that it was made from, and so comes last.
 */
export function summonable(summoner: Actor.Implementation, name: string): Actor.Implementation | undefined {
  const players = game.users.filter((user) => !user.isGM && summoner.testUserPermission(user, "OWNER"));
  const namesakes = game.actors.filter(
    (actor) =>
      actor.type === "npc" &&
      fold(actor.name) === fold(name) &&
      (players.length === 0 || players.some((user) => actor.testUserPermission(user, "OWNER"))),
  );
  return namesakes.find(({ isCompanion }) => !isCompanion) ?? namesakes[0];
}

/** Where a scene keeps the summoned tokens that have left it. */
export const DEPARTED_PATH = `flags.${SYSTEM_ID}.departed`;

export const SUMMONED_PATH = `flags.${SYSTEM_ID}.summonedBy`;

/** The UUID of the effect that a token came with, if it was summoned. */
export function summonedBy({ _source }: Token): string | undefined {
  const uuid: unknown = foundry.utils.getProperty(_source, SUMMONED_PATH);
  return typeof uuid === "string" ? uuid : undefined;
}

export function isSummoned({ token }: Actor.Implementation): boolean {
  return token !== null && summonedBy(token) !== undefined;
}

export function summonedTokens(): Token[] {
  return game.scenes.contents.flatMap(({ tokens }) => tokens.filter((token) => summonedBy(token) !== undefined));
}
