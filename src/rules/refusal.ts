type Paths<Texts> = {
  [Key in keyof Texts & string]: Texts[Key] extends string ? Key : `${Key}.${Paths<Texts[Key]>}`;
}[keyof Texts & string];

/** A key under `Refusal` in the language file. */
export type Reason = Paths<(typeof import("../../lang/en.json"))["REALMSPIRE"]["Refusal"]>;

type Blanks = Readonly<Record<string, string | number>>;

/** An action that the rules or the user's rights do not allow. It has changed nothing, and its message is for people. */
export class Refusal extends Error {
  /** The rules have no language, so the system replaces this with a translation when it loads. */
  static describe = (reason: Reason, _blanks: Blanks): string => reason;

  constructor(
    readonly reason: Reason,
    readonly blanks: Blanks = {},
  ) {
    super(Refusal.describe(reason, blanks));
  }
}
