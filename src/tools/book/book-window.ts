import { actions } from "../../apps/base/clicks.ts";
import { part } from "../../apps/base/templates.ts";
import { RealmspireWindow, type RenderOptions } from "../../apps/base/window.ts";
import { attempt, notify } from "../../apps/notices.ts";
import { listedName } from "../../data/item/disguise.ts";
import { counted, t } from "../../i18n.ts";
import { requireGm } from "../../play/base/checks.ts";
import { checkLimit } from "../../rules/book/file.ts";
import { outdatedCopies, updateCopies, type OutdatedCopy } from "./copies.ts";
import { writeBook } from "./export.ts";
import { exportableParts } from "./parts.ts";
import { refusing } from "./read.ts";
import { Review } from "./review.ts";

let shown: BookWindow | undefined;

export async function openBook(): Promise<void> {
  requireGm();
  if (!shown?.rendered) shown = new BookWindow();
  await shown.render({ force: true });
}

/** Shows only the last step, for copies whose originals were corrected in some other way than by a book. */
export async function offerToUpdate(copies: readonly OutdatedCopy[]): Promise<void> {
  if (copies.length === 0) return;
  if (!shown?.rendered) shown = new BookWindow();
  await shown.offer(copies);
}

/** It shows one of three steps: the choice of what to export or open, an opened book, or the actors' old copies. */
class BookWindow extends RealmspireWindow {
  static override DEFAULT_OPTIONS = {
    id: "realmspire-book",
    classes: ["rs-book"],
    position: { width: 560, height: 620 },
    window: { title: "REALMSPIRE.Book.title", resizable: true },
    actions: actions<BookWindow>({
      exportBook: (app) => app.#export(),
      pickFile: (app) => app.element.querySelector<HTMLElement>("input[type=file]")?.click(),
      importBook: (app) => app.#import(),
      updateCopies: (app) => app.#updateCopies(),
      dismiss: (app) => app.close(),
    }),
  };

  static override PARTS = { step: part("book/window", "book/start", "book/review", "book/copies") };

  #review: Review | undefined;
  #copies: readonly OutdatedCopy[] = [];
  /** The ids of the parts and the UUIDs of the copies whose ticks the GM has removed. */
  readonly #unticked = new Set<string>();

  async offer(copies: readonly OutdatedCopy[]): Promise<void> {
    this.#copies = [...this.#copies, ...copies];
    await this.render({ force: true });
  }

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    const context = await super._prepareContext(options);
    if (this.#review) return { ...context, review: this.#review.view() };
    return { ...context, ...(this.#copies.length > 0 ? { copies: this.#copiesView() } : { start: this.#startView() }) };
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.element.addEventListener(
      "change",
      (event) => void attempt(() => this.#change(event.target as HTMLInputElement)),
    );
    this.element.addEventListener("input", (event) => {
      const { type, value } = event.target as HTMLInputElement;
      if (type !== "search" || !this.#review) return;
      this.#review.search = value;
      void this.render();
    });
  }

  #startView(): object {
    const groups = exportableParts().map(({ title, parts }) => ({
      title,
      parts: parts.map((each) => ({ ...each, depth: each.around.length, isChosen: !this.#unticked.has(each.id) })),
    }));
    return { groups, isReady: groups.some(({ parts }) => parts.some(({ isChosen }) => isChosen)) };
  }

  #copiesView(): object {
    const rows = this.#copies.map(({ actor, copy }) => ({
      key: copy.uuid,
      name: listedName(copy),
      owner: actor.token?.name ?? actor.name,
      isChosen: !this.#unticked.has(copy.uuid),
    }));
    const chosen = rows.filter(({ isChosen }) => isChosen).length;
    return { rows, isReady: chosen > 0, verb: counted("Book.copies.update", chosen) };
  }

  async #change(control: HTMLInputElement): Promise<void> {
    const { name, value, checked, files } = control;
    const [file] = files ?? [];
    if (file) {
      // The same file may be chosen again once it has been corrected.
      control.value = "";
      await this.#open(file);
    } else if (name === "pictures") await this.#review?.allowPictures(checked);
    else if (name === "planned") this.#review?.choose(value, checked);
    else if (name === "part" || name === "copy") {
      const parts = name === "part" ? exportableParts().flatMap((group) => group.parts) : [];
      const inside = parts.filter(({ around }) => around.includes(value)).map(({ id }) => id);
      for (const id of [value, ...inside]) this.#unticked[checked ? "delete" : "add"](id);
    }
    await this.render();
  }

  async #export(): Promise<void> {
    const text = await writeBook((id) => !this.#unticked.has(id));
    const day = new Date().toISOString().slice(0, 10);
    foundry.utils.saveDataToFile(text, "application/json", `realmspire-book-${day}.json`);
  }

  async #open(file: File): Promise<void> {
    refusing(() => checkLimit("bytes", file.size));
    const review = new Review(file.name, await file.text());
    await review.compare();
    this.#review = review;
  }

  async #import(): Promise<void> {
    const review = this.#review;
    if (!review) return;
    try {
      const { added, updated, skipped, same } = await review.import();
      notify("info", t("Book.imported", { added, updated, skipped, same }));
    } catch (error) {
      // The list then shows what has arrived, and the same button takes the rest.
      await review.compare();
      await this.render();
      throw error;
    }
    this.#copies = await outdatedCopies();
    this.#review = undefined;
    await (this.#copies.length > 0 ? this.render() : this.close());
  }

  async #updateCopies(): Promise<void> {
    const count = await updateCopies(this.#copies.filter(({ copy }) => !this.#unticked.has(copy.uuid)));
    notify("info", counted("Book.copies.updated", count));
    await this.close();
  }
}
