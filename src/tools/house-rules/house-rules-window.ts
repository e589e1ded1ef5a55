import { ABILITY_CLICKS } from "../../apps/abilities/editor-clicks.ts";
import { AbilityEditor } from "../../apps/abilities/editor.ts";
import { EDITOR_PARTIALS } from "../../apps/abilities/partials.ts";
import { actions, dataOf } from "../../apps/base/clicks.ts";
import { selectField } from "../../apps/base/fields.ts";
import { part } from "../../apps/base/templates.ts";
import { RealmspireWindow, type RenderOptions } from "../../apps/base/window.ts";
import { attempt } from "../../apps/notices.ts";
import { t, term } from "../../i18n.ts";
import { hasValue } from "../../rules/creature/creature.ts";
import { GAMES } from "../../rules/games/index.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { AddedKind } from "../../rules/house-rules/additions.ts";
import { rulesIn } from "../../rules/house-rules/book.ts";
import type { SkillChange } from "../../rules/house-rules/overlay.ts";
import { NEWCOMER } from "../../rules/house-rules/sample.ts";
import { listedNames } from "../../rules/creature/scopes.ts";
import { spellingOf } from "../../rules/text/typed-formula.ts";
import { rulesetOf, storedHouseRules, worldRuleset } from "../../settings.ts";
import { addEntry, pickIcon } from "./add-entry.ts";
import type { Cells } from "./cells.ts";
import { commonActionList } from "./common-actions.ts";
import { openConditionAbilities } from "./condition-abilities.ts";
import { changeRules, loadEquipment, shippedGame } from "./edit.ts";
import { editorFor } from "./editors.ts";
import { sampleFor, type Sample } from "./examples.ts";
import { PAGES } from "./labels.ts";
import { entriesOf, type Entry } from "./listing.ts";
import { ruleView, tryOut, type Draft } from "./rule-view.ts";
import { formulaSpellings } from "./spellings.ts";
import type { Equipment } from "./vet.ts";
import { faultsOf, faultText } from "./warnings.ts";
import { addSkill, exportFile, importFile, resetGame } from "./window-clicks.ts";

/** What can be added on each page, besides skills. */
const ADDS: Readonly<Record<string, AddedKind>> = { conditions: "condition", numbers: "stat", down: "save" };

let shown: HouseRulesWindow | undefined;

export async function openHouseRules(): Promise<void> {
  const equipment = await loadEquipment();
  if (!shown?.rendered) shown = new HouseRulesWindow(equipment);
  await shown.render({ force: true });
}

/** Each rule is saved as its control is left. What is refused stays in the control, beside its cause. */
class HouseRulesWindow extends RealmspireWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-house-rules"],
    position: { width: 960, height: 660 },
    window: { title: "REALMSPIRE.HouseRules.title", resizable: true },
    actions: actions<HouseRulesWindow>({
      ...ABILITY_CLICKS,
      showPage(app, control) {
        app.#page = dataOf(control, "page");
        return app.render();
      },
      addLine(app, control) {
        const { blank } = editorFor(app.#entry(control), app.#sample());
        app.#draft(control, (lines) => [...lines, { ...blank }]);
        return app.render();
      },
      removeLine: (app, control) => app.#save(control, (lines) => lines.toSpliced(Number(dataOf(control, "line")), 1)),
      toggleRemoved(app, control) {
        const { path, value } = app.#entry(control);
        const rule = value as SkillChange;
        app.#drafts.delete(path);
        return changeRules(app.#game.id, { [path]: { ...rule, removed: !rule.removed } });
      },
      async reset(app, control) {
        const path = dataOf(control, "path");
        app.#drafts.delete(path);
        await changeRules(app.#game.id, { [path]: undefined }).finally(() => app.render());
      },
      addEntry: (app, control) => addEntry(app.#sample(), dataOf(control, "kind") as AddedKind),
      pickIcon: (app, control) => pickIcon(app.#game.id, app.#entry(control)),
      editAbilities: (app, control) => openConditionAbilities(app.#game.id, dataOf(control, "path")),
      addSkill: (app) => addSkill(app.#sample()),
      resetGame: (app) => resetGame(app.#sample()),
      exportFile,
      pickFile: (app) => app.element.querySelector<HTMLElement>("input[type=file]")?.click(),
    }),
  };

  static override PARTS = {
    bar: part("house-rules/bar", "base/control", "base/field"),
    pages: part("house-rules/pages"),
    rules: part("house-rules/rules", "house-rules/rule", "base/control", ...EDITOR_PARTIALS),
  };

  #gameId = worldRuleset().id;
  #page = "numbers";
  #actorId = "";
  readonly #drafts = new Map<string, Draft>();
  readonly #editor = new AbilityEditor(
    () => commonActionList(this.#gameId),
    () => this.render(),
  );

  constructor(private readonly equipment: Equipment) {
    super();
  }

  editorAt(): AbilityEditor {
    return this.#editor;
  }

  get #game(): Ruleset {
    return shippedGame(this.#gameId);
  }

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    const context = await super._prepareContext(options);
    const shipped = this.#game;
    const sample = this.#sample();
    const entries = entriesOf(shipped);
    const stored = rulesIn(storedHouseRules(), shipped.id);
    const pages = Object.keys(PAGES).filter((page) => page in ADDS || entries.some((entry) => entry.page === page));
    const page = pages.includes(this.#page) ? this.#page : pages[0];
    const listed = entries.filter((entry) => entry.page === page && !isIdle(entry, sample.ruleset));
    const kind = ADDS[page ?? ""];
    const games = Object.values(GAMES).map((each) => ({ value: each.id, label: term(each, "name") }));
    const actors = this.#actors().map(({ id, name }) => ({ value: id, label: name }));
    const spellings = formulaSpellings(shipped, "creature");
    const names = listedNames(shipped).map((name) => spellingOf(name, spellings));
    return {
      ...context,
      fields: [
        selectField("game", t("Settings.ruleset.name"), shipped.id, games),
        selectField("actor", t("HouseRules.examplesFor"), this.#actorId, [
          { value: "", label: t("HouseRules.newcomer") },
          ...actors,
        ]),
      ],
      hasRules: Object.keys(stored).length > 0,
      pages: pages.map((id) => ({
        id,
        label: t(`HouseRules.page.${id}`),
        active: id === page,
        changed: entries.filter((entry) => entry.page === id && entry.changed).length,
      })),
      key: `${shipped.id} ${page}`,
      title: t(`HouseRules.page.${page}`),
      hint: t(`HouseRules.pageHint.${page}`),
      names: listed.some(({ slot }) => slot.kind === "formula" && slot.scope === "creature") && names.join(", "),
      adds: kind && { kind, label: t(`HouseRules.add.${kind}`) },
      addsSkills: page === "skills",
      faults: faultsOf(shipped).map((fault) => ({
        path: fault.path,
        text: faultText(shipped, fault),
        stored: JSON.stringify(stored[fault.path]).slice(0, 240),
      })),
      groups: [...new Set(listed.map(({ heading }) => heading))].map((heading) => ({
        heading,
        editor:
          listed.some((entry) => entry.heading === heading && entry.path === "commonActions") && this.#editor.view(),
        rules: listed
          .filter((entry) => entry.heading === heading)
          .map((entry) => ruleView(entry, this.#drafts.get(entry.path), sample)),
      })),
    };
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.#editor.listen(this.element);
    this.element.addEventListener("input", (event) => {
      const control = event.target as HTMLInputElement;
      if (!dataOf(control, "path")) return;
      this.#draft(control, (lines) => withControl(lines, control));
      void this.render();
    });
    // Enter in a field that has not changed since its last try fires no change.
    this.element.addEventListener("keydown", ({ key, target }) => {
      const control = target as HTMLInputElement;
      const hasFailed = this.#drafts.get(dataOf(control, "path"))?.failure;
      if (key === "Enter" && control.name && hasFailed) void attempt(() => this.#onChange(control));
    });
    this.element.addEventListener(
      "change",
      (event) => void attempt(() => this.#onChange(event.target as HTMLInputElement)),
    );
  }

  async #onChange(control: HTMLInputElement): Promise<void> {
    if (control.closest(".rs-abilities")) return;
    if (dataOf(control, "path")) return this.#save(control, (lines) => withControl(lines, control));
    const [file] = control.files ?? [];
    if (file) {
      control.value = "";
      return importFile(file);
    }
    if (control.name === "game") {
      this.#gameId = control.value;
      this.#drafts.clear();
    }
    this.#actorId = control.name === "actor" ? control.value : "";
    await this.render();
  }

  #draft(control: HTMLElement, edit: (lines: Cells[]) => Cells[], submitted = false): Draft {
    const entry = this.#entry(control);
    const lines = this.#drafts.get(entry.path)?.lines ?? editorFor(entry, this.#sample()).write(entry.value as never);
    const draft = { lines: edit(lines), submitted };
    this.#drafts.set(entry.path, draft);
    return draft;
  }

  async #save(control: HTMLElement, edit: (lines: Cells[]) => Cells[]): Promise<void> {
    const entry = this.#entry(control);
    const draft = this.#draft(control, edit, true);
    const trial = tryOut(entry, draft, this.#sample());
    try {
      if ("problem" in trial) return;
      await changeRules(this.#game.id, { [entry.path]: trial.value });
      // The GM may have typed on meanwhile.
      if (this.#drafts.get(entry.path) === draft) this.#drafts.delete(entry.path);
    } catch (error) {
      const failure = t("HouseRules.tryAgain");
      if (this.#drafts.get(entry.path) === draft) this.#drafts.set(entry.path, { ...draft, failure });
      throw error;
    } finally {
      await this.render();
    }
  }

  #entry(control: HTMLElement): Entry {
    const path = dataOf(control, "path");
    const entry = entriesOf(this.#game).find((each) => each.path === path);
    if (!entry) throw new Error(`No rule at ${path}`);
    return entry;
  }

  #actors(): Actor.Stored[] {
    return game.actors.filter((actor) => actor.isPlayable() && actor.system.ruleset === this.#game.id);
  }

  #sample(): Sample {
    const actor = this.#actors().find(({ id }) => id === this.#actorId);
    const context = { game: this.#game, ruleset: rulesetOf(this.#game.id) ?? this.#game, equipment: this.equipment };
    return sampleFor(context, actor?.isPlayable() ? actor.system.creature.state : NEWCOMER);
  }
}

/** Only a condition with a value can soak. */
function isIdle({ key, path, changed }: Entry, ruleset: Ruleset): boolean {
  return key === "conditions_soaks" && !changed && !hasValue(ruleset, String(path.split("/")[1]));
}

function withControl(lines: Cells[], control: HTMLInputElement): Cells[] {
  const index = Number(dataOf(control, "line"));
  const value = control.type === "checkbox" ? control.checked : control.value;
  return lines.map((cells, at) => (at === index ? { ...cells, [control.name]: value } : cells));
}
