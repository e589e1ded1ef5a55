import { counted, t } from "../../i18n.ts";
import { canBeTaken, isTakenByDefault, STATES } from "../../rules/book/compare.ts";
import { planImport, type Planned } from "./plan.ts";
import { changesOf, kindOf, nameOf } from "./planned-view.ts";
import { readBook, type Book } from "./read.ts";
import { importRecord } from "./record.ts";
import { importBook, type ImportCounts } from "./write.ts";

const SHOWN = { rows: 100, names: 8 };

/** A tick holds only for the versions that the GM saw. If the world's changes meanwhile, the default applies again. */
function choiceKey({ key, state, inWorld }: Planned): string {
  return `${key} ${state} ${inWorld}`;
}

function someOf(names: Iterable<string>): string {
  const all = [...names];
  const shown = all.slice(0, SHOWN.names).join(", ");
  return all.length > SHOWN.names ? t("Book.andMore", { names: shown, count: all.length - SHOWN.names }) : shown;
}

/** A book that has been opened, with the GM's choices so far. */
export class Review {
  search = "";
  #book: Book;
  #plan: readonly Planned[] = [];
  #allowsPictures = false;
  readonly #choices = new Map<string, boolean>();

  constructor(
    readonly fileName: string,
    readonly text: string,
  ) {
    this.#book = this.#read();
  }

  async compare(): Promise<void> {
    this.#plan = await planImport(this.#book);
  }

  async allowPictures(isAllowed: boolean): Promise<void> {
    this.#allowsPictures = isAllowed;
    this.#book = this.#read();
    await this.compare();
  }

  /** Takes a row's key, or a state for all of its rows that the search finds. */
  choose(key: string, isChosen: boolean): void {
    for (const planned of this.#found())
      if (planned.key === key || planned.state === key) this.#choices.set(choiceKey(planned), isChosen);
  }

  import(): Promise<ImportCounts> {
    const allowed = this.#allowsPictures ? this.#book.hosts : new Set<string>();
    return importBook(this.#book, (planned) => this.#isChosen(planned), allowed);
  }

  view(): object {
    const found = this.#found();
    const groups = STATES.map((state) => {
      const rows = found.filter((planned) => planned.state === state);
      return {
        state,
        title: t(`Book.state.${state}.title`),
        hint: t(`Book.state.${state}.hint`),
        count: rows.length,
        hasChoice: canBeTaken(state),
        isOpen: state !== "same",
        areAllChosen: rows.every((planned) => this.#isChosen(planned)),
        more: rows.length > SHOWN.rows && t("Book.more", { count: rows.length - SHOWN.rows }),
        rows: rows.slice(0, SHOWN.rows).map((planned) => ({
          key: planned.key,
          name: nameOf(planned, this.#book),
          kind: kindOf(planned),
          changes: changesOf(planned),
          isChosen: this.#isChosen(planned),
        })),
      };
    });
    const chosen = this.#plan.filter((planned) => this.#isChosen(planned)).length;
    const allowed = importRecord().hosts;
    const hosts = [...this.#book.hosts].filter((host) => !allowed.has(host));
    return {
      fileName: this.fileName,
      search: this.search,
      groups: groups.filter(({ count }) => count > 0),
      omissions: [...this.#book.omissions].map(([kind, names]) => t(`Book.omitted.${kind}`, { names: someOf(names) })),
      // Every site is named, since the tick allows them all.
      pictures: hosts.length > 0 && t("Book.pictures", { hosts: hosts.join(", ") }),
      allowsPictures: this.#allowsPictures,
      verb: chosen > 0 ? counted("Book.import", chosen) : t("Book.continue"),
    };
  }

  #read(): Book {
    const { hosts } = importRecord();
    return readBook(this.text, (host) => this.#allowsPictures || hosts.has(host));
  }

  #isChosen(planned: Planned): boolean {
    return canBeTaken(planned.state) && (this.#choices.get(choiceKey(planned)) ?? isTakenByDefault(planned.state));
  }

  #found(): readonly Planned[] {
    const wanted = this.search.trim().toLowerCase();
    const textOf = (planned: Planned): string => `${nameOf(planned, this.#book)} ${kindOf(planned)}`.toLowerCase();
    return wanted ? this.#plan.filter((planned) => textOf(planned).includes(wanted)) : this.#plan;
  }
}
