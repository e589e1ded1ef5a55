import { actions } from "../../apps/base/clicks.ts";
import { part } from "../../apps/base/templates.ts";
import { RealmspireWindow, type RenderOptions } from "../../apps/base/window.ts";
import { counted, t } from "../../i18n.ts";
import { Refusal } from "../../play/commands/refusal.ts";
import type { Reading } from "../../rules/stat-block/stat-block.ts";
import { linesOf } from "../../rules/table/table.ts";
import { worldRuleset } from "../../settings.ts";
import { createNpcs } from "../npcs/create.ts";
import { showCreated } from "../npcs/show-created.ts";
import { blockPreview, exampleText, sourceView } from "./block-preview.ts";
import { Catalogue } from "./catalogue.ts";
import { actorData, readPasted, worded } from "./import.ts";
import { showLines } from "./show-lines.ts";

const SHOWN = { npcs: 50, problems: 200 };
const TYPING_PAUSE_MS = 120;

let shown: ImportWindow | undefined;
/** Outlives the window, so that a stray Escape loses nothing. */
let pasted = "";

export async function openImport(): Promise<void> {
  const catalogue = await Catalogue.load();
  if (!shown?.rendered) shown = new ImportWindow();
  shown.catalogue = catalogue;
  await shown.render({ force: true });
  shown.element.querySelector("textarea")?.focus();
}

class ImportWindow extends RealmspireWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-import"],
    position: { width: 860, height: 560 },
    window: { title: "REALMSPIRE.Npc.tool.paste", resizable: true },
    actions: actions<ImportWindow>({
      create: (app) => app.#create(),
      showLines: (app, control) => showLines(app.element, control),
    }),
  };

  static override PARTS = {
    source: part("npc/import-source"),
    preview: part("npc/import-preview", "importer/problems"),
  };

  catalogue = new Catalogue([]);
  readonly #opening = pasted;
  #isCreating = false;

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    const context = await super._prepareContext(options);
    const ruleset = worldRuleset();
    const { blocks, spans, problems, refusal } = this.#read();
    const lines = linesOf(pasted);
    const more = (count: number): string => (count > 0 ? t("StatBlock.more", { count }) : "");
    return {
      ...context,
      text: this.#opening,
      example: exampleText(ruleset),
      refusal,
      npcs: blocks.slice(0, SHOWN.npcs).map((block, index) => ({
        ...blockPreview(block, ruleset, this.catalogue),
        source: spans[index] && sourceView(spans[index], lines),
      })),
      moreNpcs: more(blocks.length - SHOWN.npcs),
      problems: problems.slice(0, SHOWN.problems).map(worded),
      moreProblems: more(problems.length - SHOWN.problems),
      status:
        problems.length > 0
          ? counted("StatBlock.toCheck", problems.length)
          : blocks.length > 0 && t("StatBlock.understood"),
      verb: counted("StatBlock.create", blocks.length),
      ready: blocks.length > 0 && !this.#isCreating,
    };
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    const refresh = foundry.utils.debounce(() => void this.render(), TYPING_PAUSE_MS);
    this.element.addEventListener("input", (event) => {
      pasted = (event.target as HTMLTextAreaElement).value;
      refresh();
    });
  }

  #read(): Reading & { refusal?: string } {
    try {
      return readPasted(pasted, worldRuleset(), this.catalogue);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { blocks: [], spans: [], problems: [], refusal: error.message };
    }
  }

  async #create(): Promise<void> {
    const { blocks } = this.#read();
    if (this.#isCreating || blocks.length === 0) return;
    this.#isCreating = true;
    try {
      await this.render();
      const npcs = await createNpcs(blocks.map((block) => actorData(block, worldRuleset(), this.catalogue)));
      pasted = "";
      await this.close({ animate: false });
      await showCreated(npcs);
    } finally {
      this.#isCreating = false;
      await this.render();
    }
  }
}
