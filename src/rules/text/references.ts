import { Names } from "./fold.ts";

export interface Named {
  readonly name: string;
  /** Stays the same when the thing is renamed or translated. It may be blank. */
  readonly identifier: string;
}

/** Finds items by their identifier, or by a name as a person types it: `Spear` still finds a spear called Speer. */
export class References<Thing> {
  readonly #names: Names<Thing>;
  readonly #identifiers: Names<Thing>;

  constructor(things: readonly Thing[], describe: (thing: Thing) => Named) {
    this.#names = new Names(things.map((thing) => [describe(thing).name, thing]));
    this.#identifiers = new Names(things.map((thing) => [describe(thing).identifier, thing]));
  }

  /** Those with this name, and then those with this identifier. */
  all(text: string): Thing[] {
    return [...new Set([...this.#names.all(text), ...this.#identifiers.all(text)])];
  }

  /** Those that have this name in the singular, the plural or American spelling. */
  similar(text: string): Thing[] {
    const typed = text.trim().toLowerCase();
    const forms = [typed, typed.replaceAll(/(?<=\p{L}{3})our\b/gu, "or")].flatMap((word) => [
      word,
      word.replace(/s$/, ""),
      word.replace(/es$/, ""),
      word.replace(/ves$/, "fe"),
      `${word}s`,
      `${word}es`,
    ]);
    return [...new Set([...new Set(forms)].flatMap((form) => this.all(form)))];
  }
}
