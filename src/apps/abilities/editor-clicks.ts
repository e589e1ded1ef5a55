import { t } from "../../i18n.ts";
import { momentOfAbility, type Ability } from "../../rules/abilities/ability.ts";
import { addableParts, withField, without, withOutcome, withPart } from "../../rules/abilities/edits.ts";
import { formOf, kindLabel } from "../../rules/abilities/form.ts";
import { kindsAt } from "../../rules/abilities/outcomes/index.ts";
import { fromRecipe, recipeOptions } from "../../rules/abilities/recipes.ts";
import { hasValue } from "../../rules/creature/creature.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { confirmDeletion } from "../dialogs/question.ts";
import { notify } from "../notices.ts";
import { showMenu, type MenuEntry } from "../sheets/inventory/menu.ts";
import type { AbilityEditor } from "./editor.ts";
import { foldedFields, partNameOf } from "./form-view.ts";
import { iconOf } from "./icons.ts";
import { problemsFor } from "./problem-lines.ts";
import { abilityTitle, abilityWords } from "./words.ts";
import { chooseItem } from "./choose-item.ts";

interface EditorWindow {
  readonly element: HTMLElement;
  /** The editor that a control is in, since a window may have several. */
  editorAt(control: HTMLElement): AbilityEditor;
}

interface Clicked {
  readonly editor: AbilityEditor;
  readonly ability: Ability;
  readonly control: HTMLElement;
  readonly root: HTMLElement;
  readonly change: (edit: (ability: Ability) => Ability) => Promise<void>;
}

/** What Copy last took, for any list's Paste. */
let copied: Ability | null = null;

function onAbility(click: (clicked: Clicked) => unknown): Click<EditorWindow> {
  return (window, control) => {
    const editor = window.editorAt(control);
    const ability = editor.find(dataOf(control, "abilityId"));
    if (!ability) return undefined;
    return click({ editor, ability, control, root: window.element, change: (edit) => editor.change(ability.id, edit) });
  };
}

/** The `actions` of a window that has an `AbilityEditor`. */
export const ABILITY_CLICKS: Record<string, Click<EditorWindow>> = {
  addAbility(window, control) {
    const editor = window.editorAt(control);
    const list = editor.list();
    const add = async (ability: Ability): Promise<void> => {
      await editor.add(ability);
      const row = control.closest(".rs-abilities")?.querySelector(".rs-ability:has(.rs-ability-form)");
      row?.querySelector("button")?.focus();
      row?.scrollIntoView({ block: "nearest" });
    };
    const entries = recipeOptions(abilityWords(list.ruleset)).flatMap(({ value, label }): MenuEntry[] => {
      const ability = fromRecipe(value, "new", list);
      const isIdle = problemsFor(ability, list.ruleset).some(({ problem }) => problem === "neverMet");
      // Only a condition has a value of its own to wear down.
      const isPointless = value === "wearDown" && !(list.condition && hasValue(list.ruleset, list.condition));
      return isIdle || isPointless || list.allows?.(ability) === false
        ? []
        : [{ label, icon: iconOf(ability), run: () => add(ability) }];
    });
    const pasted = copied;
    if (pasted) {
      const label = t("Ability.editor.paste", { name: abilityTitle(pasted) });
      entries.unshift({ label, icon: "paste", run: () => add(pasted) });
    }
    return showMenu(window.element, control, entries);
  },

  async deleteAbility(window, control, event) {
    const [editor, id] = [window.editorAt(control), dataOf(control, "abilityId")];
    const ability = editor.find(id);
    const name = ability
      ? (editor.list().headingOf?.(ability).title ?? abilityTitle(ability))
      : t("Ability.editor.unreadable");
    if (event.shiftKey || (await confirmDeletion(name))) await editor.remove(id);
  },

  toggleAbility: onAbility(({ editor, ability }) => editor.toggle(ability.id)),

  copyAbility: onAbility(({ ability }) => {
    copied = ability;
    notify("info", t("Ability.editor.copied", { name: abilityTitle(ability) }));
  }),

  addOutcome: onAbility(({ editor, ability, control, root, change }) => {
    const list = editor.list();
    const entries = kindsAt(momentOfAbility(ability), list.ruleset).map((kind) => ({
      label: kindLabel(kind, abilityWords(list.ruleset)),
      icon: iconOf({ outcomes: [{ kind }] }),
      run: () => change((now) => withOutcome(now, kind, list)),
    }));
    return showMenu(root, control, entries);
  }),

  addAbilityPart: onAbility(({ editor, ability, control, root, change }) => {
    const [list, { form }] = [editor.list(), editor];
    if (!form) return undefined;
    const parts = addableParts(ability).map((part) => ({
      label: t(`Ability.add.${part}`),
      icon: "plus",
      run: () => change((now) => withPart(now, part, list)),
    }));
    const fields = foldedFields(formOf(ability, list.ruleset), ability, list, form).map((field) => ({
      label: t(`Ability.add.${field.name}`, { name: partNameOf(ability, field.path, abilityWords(list.ruleset)) }),
      icon: "plus",
      async run(): Promise<void> {
        form.shown.add(field.path);
        if (field.control.type === "keys") form.picking = field.path;
        if (field.control.type === "flag") await change((now) => withField(now, field.path, true));
        await editor.redraw();
        root.querySelector<HTMLElement>(`[data-field="${field.path}"] :is(input, select, button)`)?.focus();
      },
    }));
    return showMenu(root, control, [...parts, ...fields]);
  }),

  removeAbilityPart: onAbility(({ control, change }) => change((now) => without(now, dataOf(control, "choice")))),

  chooseAbilityItem: onAbility(async ({ editor, control, change }) => {
    const path = dataOf(control, "field");
    const copy = await chooseItem(editor.list().ruleset);
    if (copy) await change((now) => withField(now, path, copy));
  }),

  togglePicker: onAbility(({ editor, control }) => {
    const path = dataOf(control, "field");
    if (editor.form) editor.form.picking = editor.form.picking === path ? null : path;
    return editor.redraw();
  }),

  togglePick: onAbility(({ editor, control, change }) => {
    const [path, key] = [dataOf(control, "field"), dataOf(control, "choice")];
    const isWanted = control.ariaPressed === "false";
    editor.form?.shown.add(path);
    return change((now) => {
      const others = ((foundry.utils.getProperty(now, path) ?? []) as string[]).filter((each) => each !== key);
      return withField(now, path, isWanted ? [...others, key] : others);
    });
  }),
};
