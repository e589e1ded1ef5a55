// The compendia are built from this too, where there is no `CONST`.
const SHOWN_TO_OWNER = 40;
const [NEUTRAL, FRIENDLY] = [0, 1];

/** A companion is one creature wherever its token stands, and is on the party's side. */
export const COMPANION_TOKEN: object = { actorLink: true, disposition: FRIENDLY };

const BY_TYPE: Readonly<Record<string, object>> = {
  character: { actorLink: true, disposition: FRIENDLY, sight: { enabled: true } },
  loot: { actorLink: true, disposition: NEUTRAL },
};

/** A new actor's prototype token. A character's token is that character, and a chest's is that chest. */
export function tokenDefaults(type: string): object {
  return { displayBars: SHOWN_TO_OWNER, ...BY_TYPE[type] };
}
