import { actions } from "../../apps/base/clicks.ts";
import { selectField } from "../../apps/base/fields.ts";
import { part } from "../../apps/base/templates.ts";
import { RealmspireWindow, type RenderOptions } from "../../apps/base/window.ts";
import { attempt, notify } from "../../apps/notices.ts";
import { counted, t } from "../../i18n.ts";
import { Refusal } from "../../play/commands/refusal.ts";
import { columnsFor } from "../../rules/item-table/columns.ts";
import { ITEM_TABLE_LIMITS, ITEM_TYPES, type Heading, type ItemWords } from "../../rules/item-table/item-table.ts";
import { identifierFor } from "../../rules/text/fold.ts";
import { worldRuleset } from "../../settings.ts";
import { Catalogue } from "./catalogue.ts";
import { partlyWritten, writeItems } from "./export-items.ts";
import { planItems, refusalOver, saveItems, typeLabel, type ItemPlan, type PlannedItem } from "./import-items.ts";
import { shortened } from "./import.ts";
import { itemPreview, outcomeOf, type Outcome } from "./item-preview.ts";
import { itemWordsOf } from "./item-words.ts";
import { itemsIn, places, placeWith } from "./places.ts";
import { showLines } from "./show-lines.ts";

const SHOWN = { items: 300, problems: 500 };
const TYPING_PAUSE_MS = 120;
const COLUMN = "column.";

let shown: ItemsWindow | undefined;
/** Outlives the window, so that a stray Escape loses nothing, and a corrected table goes where the first one went. */
const entered = { text: "", place: "", type: "", columns: {} as Record<string, string> };

export async function openItemImport(): Promise<void> {
  const catalogue = await Catalogue.load();
  if (!shown?.rendered) shown = new ItemsWindow();
  shown.catalogue = catalogue;
  await shown.render({ force: true });
  shown.element.querySelector("textarea")?.focus();
}

class ItemsWindow extends RealmspireWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-import", "rs-import-items"],
    position: { width: 940, height: 620 },
    window: { title: "REALMSPIRE.Npc.tool.pasteItems", resizable: true },
    actions: actions<ItemsWindow>({
      save: (app) => app.#save(),
      exportPlace,
      pickFile: (app) => app.element.querySelector<HTMLElement>("input[type=file]")?.click(),
      showLines: (app, control) => showLines(app.element, control),
    }),
  };

  static override PARTS = {
    source: part("importer/items-source", "base/field", "base/control"),
    preview: part("importer/items-preview", "importer/problems", "base/field", "base/control"),
  };

  catalogue = new Catalogue([]);
  readonly #opening = entered.text;
  #isSaving = false;

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    const context = await super._prepareContext(options);
    const all = places();
    if (!all.some(({ id }) => id === entered.place)) entered.place = "";
    const types = ITEM_TYPES.filter((type) => type !== "class" || worldRuleset().creation.classes).map((value) => ({
      value,
      label: typeLabel(value),
    }));
    const fields = [
      selectField(
        "place",
        t("ItemTable.place"),
        entered.place,
        all.map(({ id, label }) => ({ value: id, label })),
      ),
      selectField("type", t("ItemTable.type"), entered.type, [
        { value: "", label: t("ItemTable.byColumns") },
        ...types,
      ]),
    ];
    return { ...context, text: this.#opening, fields, ...(await this.#preview()) };
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    const refresh = foundry.utils.debounce(() => void this.render(), TYPING_PAUSE_MS);
    this.element.addEventListener("input", (event) => {
      if (!(event.target as HTMLElement).matches("textarea")) return;
      entered.text = (event.target as HTMLTextAreaElement).value;
      refresh();
    });
    this.element.addEventListener("change", (event) => {
      const control = event.target as HTMLInputElement;
      if (!control.matches("textarea")) void attempt(() => this.#change(control));
    });
  }

  async #change(control: HTMLInputElement): Promise<void> {
    const { name, value } = control;
    const [file] = control.files ?? [];
    if (name === "place" || name === "type") entered[name] = value;
    else if (name.startsWith(COLUMN)) entered.columns = { ...entered.columns, [name.slice(COLUMN.length)]: value };
    else if (file) {
      // The same file may be chosen again once it has been corrected.
      control.value = "";
      entered.text = await readFile(file);
      const area = this.element.querySelector("textarea");
      if (area) area.value = entered.text;
    }
    await this.render();
  }

  async #plan(): Promise<ItemPlan> {
    const options = { columns: entered.columns, type: ITEM_TYPES.find((type) => type === entered.type) };
    return planItems(entered.text, this.catalogue, await itemsIn(placeWith(entered.place)), options);
  }

  async #preview(): Promise<object> {
    const plan = await this.#plan().catch((error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (plan instanceof Refusal) return { refusal: plan.message, verb: verbFor([]) };
    const { items, headings, problems } = plan;
    const words = itemWordsOf(worldRuleset());
    const columns = columnsFor(words);
    const more = (count: number): string => (count > 0 ? t("StatBlock.more", { count }) : "");
    const changed = items.filter((item) => outcomeOf(item) !== "same");
    const listed = [...changed, ...items.filter((item) => outcomeOf(item) === "same")].slice(0, SHOWN.items);
    return {
      unknown: headings.filter(({ isKnown }) => !isKnown).map((heading) => columnField(heading, words)),
      known: headings.filter(({ isKnown }) => isKnown).map((heading) => columnField(heading, words)),
      items: listed.map((item) => itemPreview(item, words, columns, this.catalogue)),
      moreItems: more(items.length - SHOWN.items),
      problems: problems.slice(0, SHOWN.problems),
      moreProblems: more(problems.length - SHOWN.problems),
      status:
        problems.length > 0
          ? counted("StatBlock.toCheck", problems.length)
          : items.length > 0 && t("StatBlock.understood"),
      verb: verbFor(items),
      ready: changed.length > 0 && !this.#isSaving,
    };
  }

  async #save(): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      const place = placeWith(entered.place);
      const { items } = await this.#plan();
      await saveItems(items, place);
      entered.text = "";
      await this.close({ animate: false });
      notify("info", t("ItemTable.saved", { ...countsOf(items), name: place.name }));
    } finally {
      this.#isSaving = false;
      await this.render();
    }
  }
}

async function readFile(file: File): Promise<string> {
  if (file.size > ITEM_TABLE_LIMITS.bytes) throw refusalOver("bytes");
  const text = await file.text();
  if (text.includes("\uFFFD") || text.includes("\0")) throw new Refusal("itemTable.encoding", { name: file.name });
  return text;
}

async function exportPlace(): Promise<void> {
  const place = placeWith(entered.place);
  const items = await itemsIn(place);
  if (items.length === 0) throw new Refusal("itemTable.empty", { name: place.name });
  foundry.utils.saveDataToFile(writeItems(items), "text/csv", `${identifierFor(place.name) || "items"}.csv`);
  const names = partlyWritten(items).map(({ name }) => name);
  if (names.length > 0) notify("warn", t("ItemTable.partlyWritten", { names: shortened(names.join(", "), 300) }));
}

function columnField({ text, key }: Heading, words: ItemWords): object {
  const options = Object.entries(words.columns).map(([value, [label = value]]) => ({ value, label }));
  const sorted = options.toSorted((a, b) => a.label.localeCompare(b.label));
  return selectField(`${COLUMN}${text}`, text, key, [{ value: "", label: t("ItemTable.leaveOut") }, ...sorted]);
}

function countsOf(items: readonly PlannedItem[]): Record<"added" | "changed", number> {
  const count = (outcome: Outcome): number => items.filter((item) => outcomeOf(item) === outcome).length;
  return { added: count("new"), changed: count("changed") };
}

function verbFor(items: readonly PlannedItem[]): string {
  const { added, changed } = countsOf(items);
  if (changed === 0)
    return added === 0 && items.length > 0 ? t("ItemTable.nothingNew") : counted("ItemTable.create", added);
  return added === 0 ? counted("ItemTable.update", changed) : t("ItemTable.createAndUpdate", { added, changed });
}
