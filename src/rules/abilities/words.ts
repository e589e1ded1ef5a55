/** The rules have no language of their own, so whoever wants a sentence or a form brings these. */
export interface Words {
  /** Whether the reader is told what a secret ability does. */
  readonly knowsSecrets?: boolean;
  readonly t: (key: string, blanks?: Readonly<Record<string, string | number>>) => string;
  /** The game's word for a path such as `condition.prone`; its last part, where the game has none. */
  readonly term: (path: string) => string;
  /** The name of a skill or an attribute. */
  readonly test: (key: string) => string;
  readonly damageType: (key: string) => string;
  /** `2 Stamina`, `1d4 Mana`. */
  readonly points: (pool: string, amount: string) => string;
  readonly list: (parts: readonly string[], joint: "and" | "or") => string;
}

/** Whether a creature "is" a condition of this name, as with Prone, or "has" it, as with Cover. */
export function isAdjective(name: string, { t }: Pick<Words, "t">): boolean {
  return t("Ability.adjectiveEndings")
    .split(" ")
    .some((ending) => name.toLowerCase().endsWith(ending));
}

/** A formula as a bonus or a penalty: `+PER`, `−2`. */
export function withSign(text: string): string {
  return /^\s*[+-]/.test(text) ? text.trim().replace(/^-\s*/, "−") : `+${text.trim()}`;
}
