import { actions } from "../../apps/base/clicks.ts";
import { part } from "../../apps/base/templates.ts";
import { RealmspireWindow, type RenderOptions } from "../../apps/base/window.ts";
import { notify } from "../../apps/notices.ts";
import { t } from "../../i18n.ts";
import { checkLabel, reportOf, summaryOf, untriedLabels } from "./report.ts";
import { CHECKS, runChecks, type Result } from "./run.ts";

const ICONS = { failed: "circle-xmark", skipped: "circle-minus", passed: "circle-check" } as const;

class SelfCheckWindow extends RealmspireWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-self-check"],
    position: { width: 560, height: 600 },
    window: { title: "REALMSPIRE.SelfCheck.title", resizable: true },
    actions: actions<SelfCheckWindow>({ run: (window) => window.#run(), copy: (window) => window.#copy() }),
  };

  static override PARTS = { body: part("self-check/window") };

  #results: Result[] = [];
  #isRunning = false;

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    const context = await super._prepareContext(options);
    const results = this.#results;
    const isDone = !this.#isRunning && results.length > 0;
    const progress = t("SelfCheck.progress", { done: results.length, total: Object.keys(CHECKS).length });
    const rows = Object.entries(ICONS).flatMap(([verdict, icon]) =>
      results
        .filter((result) => result.verdict === verdict)
        .map((result) => ({ ...result, icon, label: checkLabel(result.key), word: t(`SelfCheck.verdict.${verdict}`) })),
    );
    return {
      ...context,
      running: this.#isRunning,
      progress: this.#isRunning ? progress : "",
      summary: isDone ? summaryOf(results) : "",
      report: isDone ? reportOf(results) : "",
      rows,
      untried: untriedLabels(),
    };
  }

  async #run(): Promise<void> {
    if (this.#isRunning) return;
    [this.#results, this.#isRunning] = [[], true];
    try {
      await this.render();
      for await (const result of runChecks()) {
        this.#results.push(result);
        await this.render();
      }
    } finally {
      this.#isRunning = false;
      await this.render();
      // The sheets on trial took the focus.
      this.element?.querySelector<HTMLElement>("[data-action=copy]")?.focus();
    }
  }

  async #copy(): Promise<void> {
    await game.clipboard.copyPlainText(reportOf(this.#results));
    notify("info", t("SelfCheck.copied"));
  }
}

let only: SelfCheckWindow | undefined;

/** One window, so that two runs never remove each other's documents. */
export async function openSelfCheck(): Promise<void> {
  await (only ??= new SelfCheckWindow()).render({ force: true });
}
