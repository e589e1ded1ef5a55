import { t } from "../../i18n.ts";
import { enqueue } from "../../play/base/queue.ts";
import { readAbility, type Ability, type HeldAbility } from "../../rules/abilities/ability.ts";
import { withField } from "../../rules/abilities/edits.ts";
import type { RecipeItem } from "../../rules/abilities/recipes.ts";
import { sentenceOf } from "../../rules/abilities/sentence.ts";
import { Refusal } from "../../rules/refusal.ts";
import { dataOf } from "../base/clicks.ts";
import { readControl, resetControl } from "../base/fields.ts";
import { attempt, reportFailure } from "../notices.ts";
import { formView, type FormState, type FormView } from "./form-view.ts";
import { problemLines } from "./problem-lines.ts";
import { abilityTitle, abilityWords } from "./words.ts";
import { FORMULA_TYPES } from "../../rules/abilities/fields.ts";
import { formOf } from "../../rules/abilities/form.ts";
import { withItemNumbers, type ItemNumbers } from "../../rules/abilities/own-numbers.ts";
import { storedFormula } from "../../rules/abilities/typed.ts";
import { readTags } from "../../rules/text/tags.ts";

/** Whatever has a list of abilities, as it is now. Its `type` shapes the recipes; one that is no item's gets a perk's. */
export interface AbilityList extends RecipeItem {
  /** What an ability with no name of its own is called in play. */
  readonly name: string;
  readonly stored: readonly object[];
  readonly editable: boolean;
  /** Whose skills and numbers the abilities are checked against. */
  readonly actor?: Actor.Implementation | null;
  /** What a sentence may say about the item around the ability. */
  readonly held?: readonly HeldAbility[];
  /** The item's own numbers, which its formulas may name. */
  readonly numbers?: ItemNumbers;
  /** Why the actor who has an ability is not offered it now. It is blank if nothing stands in the way. */
  readonly hindrance?: (id: string) => string;
  /** Whether a recipe is offered. All are, without this. */
  readonly allows?: (ability: Ability) => boolean;
  /** For a list of a game's own abilities: what each is called, and whether it is our default. */
  readonly headingOf?: (ability: Ability) => { title: string; standing: "default" | "house" };
  /** Stores the whole list, and rejects if it could not. */
  save(abilities: object[]): Promise<unknown>;
}

interface RowView {
  id: string;
  title: string;
  sentence: string;
  problems?: string[];
  hindrance?: string | undefined;
  form?: FormView | false;
}

const DRAG_TYPE = "RealmspireAbility";

/** Edits one list of abilities, inside any window. One ability is open at a time. */
export class AbilityEditor {
  #open: ({ id: string } & FormState) | null = null;
  #isDragSource = false;

  constructor(
    readonly list: () => AbilityList,
    readonly redraw: () => unknown,
  ) {}

  /** What the user has unfolded in the open ability. None of it is stored. */
  get form(): FormState | null {
    return this.#open;
  }

  /** The model of `templates/abilities/list.hbs`. */
  view(): { editable: boolean; abilities: RowView[] } {
    const list = this.list();
    const { editable, stored, ruleset, actor } = list;
    const abilities = stored.map((source, index): RowView => {
      const ability = readAbility(source);
      if (!ability) return { id: rowId(source, index), title: t("Ability.editor.unreadable"), sentence: "" };
      const heading = list.headingOf?.(ability);
      const form = editable && this.#open?.id === ability.id && formView(ability, list, this.#open);
      return {
        id: ability.id,
        title: abilityTitle(ability),
        ...(heading && { ...heading, standingLabel: t(`HouseRules.standing.${heading.standing}`) }),
        sentence: this.#sentence(ability),
        problems: form ? [] : problemLines(withItemNumbers(ability, list.numbers ?? {}), ruleset, actor),
        hindrance: list.hindrance?.(ability.id),
        form,
      };
    });
    return { editable, abilities };
  }

  /** Follows the fields and the drags of the list inside `root`, which must outlast redraws. */
  listen(root: HTMLElement): void {
    const fieldOf = ({ target }: Event): HTMLInputElement | null => (target as Element).closest("[data-ability-field]");
    root.addEventListener("change", (event) => void this.#saveField(fieldOf(event)));
    root.addEventListener("change", ({ target }) => void attempt(() => this.#addFreeTags(target as HTMLInputElement)));
    root.addEventListener("input", (event) => this.#followTyping(fieldOf(event)));
    root.addEventListener("dragstart", ({ target, dataTransfer }) => {
      const row = target as HTMLElement;
      const ability = row.matches?.(".rs-ability > header") && this.find(dataOf(row, "abilityId"));
      this.#isDragSource = Boolean(ability);
      if (ability) dataTransfer?.setData("text/plain", JSON.stringify({ type: DRAG_TYPE, ability }));
    });
    root.addEventListener("dragend", () => (this.#isDragSource = false));
    // On Foundry 13 an item's sheet takes no drops of its own.
    root.addEventListener("dragover", (event) => this.list().editable && event.preventDefault());
    root.addEventListener("drop", (event) => {
      const data = foundry.applications.ux.TextEditor.implementation.getDragEventData(event) as Record<string, unknown>;
      if (data.type !== DRAG_TYPE) return;
      event.preventDefault();
      const ability = !this.#isDragSource && readAbility(data.ability);
      if (ability) void attempt(() => this.add(ability));
    });
  }

  find(id: string): Ability | null {
    return readAbility(this.list().stored.find((source, index) => rowId(source, index) === id));
  }

  toggle(id: string): unknown {
    this.#open = this.#open?.id === id ? null : { id, shown: new Set(), picking: null };
    return this.redraw();
  }

  /** Adds it under a new id, since uses are counted by that, and opens it. */
  async add(ability: Ability): Promise<void> {
    const id = foundry.utils.randomID();
    await this.#write((stored) => [...stored, { ...ability, id }]);
    await this.toggle(id);
  }

  remove(id: string): Promise<void> {
    return this.#write((stored) => stored.filter((source, index) => rowId(source, index) !== id));
  }

  change(id: string, edit: (ability: Ability) => Ability): Promise<void> {
    return this.#write((stored) =>
      stored.map((source) => {
        const ability = readAbility(source);
        return ability?.id === id ? edit(ability) : source;
      }),
    );
  }

  /** The list is stored whole, so edits are queued: each must start from the one before. */
  async #write(edit: (stored: readonly object[]) => object[]): Promise<void> {
    await enqueue(async () => {
      const list = this.list();
      if (!list.editable) throw new Refusal("notOwner", { name: list.name });
      const edited = edit(list.stored);
      if (JSON.stringify(edited) !== JSON.stringify(list.stored)) await list.save(edited);
    });
  }

  async #saveField(control: HTMLInputElement | null): Promise<void> {
    if (!control) return;
    const path = dataOf(control, "abilityField");
    // A field that is emptied stays in view, so that the focus does not go with it.
    this.#open?.shown.add(path);
    try {
      const value = readControl(control) ?? 0;
      await this.change(dataOf(control, "abilityId"), (ability) => this.#withTyped(ability, path, value));
    } catch (error) {
      resetControl(control);
      this.#followTyping(control);
      reportFailure(error);
    }
  }

  #withTyped(ability: Ability, path: string, value: unknown): Ability {
    const { ruleset, actor } = this.list();
    const type = formOf(ability, ruleset).find((field) => field.path === path)?.control.type;
    const isFormula = typeof value === "string" && type !== undefined && FORMULA_TYPES.includes(type);
    const stored = isFormula ? storedFormula(value, abilityWords(ruleset, actor), type !== "formula") : value;
    return withField(ability, path, stored);
  }

  async #addFreeTags(box: HTMLInputElement): Promise<void> {
    const group = box.dataset.freeTag;
    if (!group) return;
    const [path, added] = [dataOf(box, "field"), readTags(box.value).map((tag) => `${group}.${tag}`)];
    box.value = "";
    await this.change(dataOf(box, "abilityId"), (ability) =>
      withField(ability, path, [...new Set([...(foundry.utils.getProperty(ability, path) as string[]), ...added])]),
    );
  }

  #followTyping(control: HTMLInputElement | null): void {
    if (control?.dataset.kind !== "text") return;
    const ability = this.find(dataOf(control, "abilityId"));
    const sentence = control.closest(".rs-ability")?.querySelector(".rs-sentence");
    if (ability && sentence)
      sentence.textContent = this.#sentence(this.#withTyped(ability, dataOf(control, "abilityField"), control.value));
  }

  #sentence(ability: Ability): string {
    const { ruleset, actor, held } = this.list();
    const around = held?.find((each) => each.ability.id === ability.id);
    return sentenceOf(ability, abilityWords(ruleset, actor), around);
  }
}

/** One that cannot be read may lack even an id, and must still be possible to delete. */
function rowId({ id }: { id?: unknown }, index: number): string {
  return typeof id === "string" ? id : `#${index}`;
}
