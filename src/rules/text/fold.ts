/** All but letters and their marks, digits, emoji, and what tells `+1` from `-1` and `1.5` from `15`. */
const UNSPOKEN = /(?!(?<=\d)[.,/]\d|(?<![\p{L}\p{N}])-\d|\+)[^\p{L}\p{M}\p{N}\p{So}]|[\uFE0E\uFE0F]/gu;

/** A name without its case, spaces and punctuation. Names with the same spelling are the same word. */
export function spelling(text: string): string {
  return text.normalize("NFKC").toLowerCase().replaceAll(UNSPOKEN, "");
}

export function isSameName(a: string, b: string): boolean {
  return a === b || (spelling(a) !== "" && spelling(a) === spelling(b));
}

/** People often leave the accents off Latin letters. In other scripts a mark makes another letter: й is not и. */
export function withoutAccents(text: string): string {
  return text
    .normalize("NFD")
    .replaceAll(/(?<=\p{Script=Latin})\p{M}+/gu, "")
    .normalize();
}

/** For a search or a keyword, where a loose match does no harm. To find a thing by its name, use `Names`. */
export function fold(text: string): string {
  return withoutAccents(spelling(text));
}

/** The identifier that a name stands for, in any script: `pack-mule` for Pack Mule. */
export function identifierFor(name: string): string {
  return name
    .split(/\s+|(?<=[\p{L}\p{N}])-/u)
    .map(spelling)
    .filter(Boolean)
    .join("-");
}

/** Things by their names, for finding one from what a person typed. */
export class Names<Value> {
  readonly #byFold = new Map<string, { name: string; spelt: string; value: Value }[]>();

  constructor(entries: Iterable<readonly [name: string, value: Value]>) {
    for (const [name, value] of entries) {
      const key = fold(name) || name.trim();
      const alike = this.#byFold.get(key) ?? [];
      alike.push({ name: name.normalize(), spelt: spelling(name), value });
      if (key) this.#byFold.set(key, alike);
    }
  }

  /**
   * Those with this very name, then those with its spelling. Failing both, accents may be missing on one side, but only
   * if that leaves one word: `ma` finds neither of `má` and `mà`.
   */
  all(typed: string): Value[] {
    const spelt = spelling(typed);
    const folded = withoutAccents(spelt);
    const alike = this.#byFold.get(folded || typed.trim());
    if (!alike) return [];
    const name = typed.trim().normalize();
    const same = alike.filter((entry) => entry.spelt === spelt);
    const loose = alike.filter((entry) => spelt === folded || entry.spelt === folded);
    const found = same.length > 0 || new Set(loose.map((entry) => entry.spelt)).size > 1 ? same : loose;
    return found.toSorted((a, b) => Number(b.name === name) - Number(a.name === name)).map(({ value }) => value);
  }

  find(typed: string): Value | undefined {
    return this.all(typed)[0];
  }
}
