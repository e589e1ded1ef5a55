import { originsOf } from "../../data/item/origin.ts";
import { t } from "../../i18n.ts";
import type { Field } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import type { RenderOptions } from "../base/window.ts";
import { bookmarkFocus, Prompt, type Values } from "./prompt.ts";

export interface Question<Entered extends Values, Answer> {
  readonly title: string;
  readonly text?: string | ((values: Entered) => string);
  /** What would go wrong, with a line for each of those whom it concerns. */
  readonly warnings?: (values: Entered) => { name: string; text: string }[];
  /** Whether it is redrawn when the map or a creature changes. */
  readonly followsTable?: boolean;
  /** Where it opens, if not in the middle of the screen. */
  readonly place?: { left: number; top: number } | null;
  /** The label of the button that answers. */
  readonly verb: string;
  readonly values: Entered;
  readonly fields: (values: Entered) => Field[];
  readonly answer: (values: Entered) => Answer;
}

class QuestionPrompt<Entered extends Values, Answer> extends Prompt<Entered, Answer> {
  static override PARTS = { body: part("dialogs/question", "base/control", "base/field", "dialogs/footer") };

  protected override readonly followsTable: boolean;

  constructor(private readonly question: Question<Entered, Answer>) {
    super(question.title, { ...question.values });
    this.followsTable = question.followsTable ?? false;
  }

  protected override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    if (options.isFirstRender && this.question.place)
      options.position = { ...options.position, ...this.question.place };
  }

  protected view(): object {
    const { text, verb, fields, warnings } = this.question;
    const { values } = this;
    return {
      text: typeof text === "function" ? text(values) : text,
      verb,
      fields: fields(values),
      warnings: warnings?.(values),
    };
  }

  protected answer(): Answer {
    return this.question.answer(this.values);
  }
}

/** Asks with a list of fields. Foundry's own dialog could not follow what is typed, or stay open to say what is wrong. */
export function ask<Entered extends Values, Answer>(question: Question<Entered, Answer>): Promise<Answer | null> {
  return new QuestionPrompt(question).ask();
}

export async function confirm(title: string, text: string, verb: string): Promise<boolean> {
  const refocus = bookmarkFocus();
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    classes: ["realmspire", "rs-prompt"],
    window: { title },
    position: { width: 380 },
    content: `<p>${foundry.utils.escapeHTML(text)}</p>`,
    buttons: [
      { action: "dismiss", label: t("Common.cancel"), class: "rs-button" },
      // Foundry does not say whether a label is text or HTML, and a verb may hold a house rule's name.
      { action: "ok", label: verb.replaceAll(/[<>]/g, ""), class: "rs-button rs-primary", default: true },
    ],
  });
  refocus?.();
  return answer === "ok";
}

export function confirmDeletion(name: string): Promise<boolean> {
  return confirm(t("Common.deleteNamed", { name }), t("Common.deleteWarning", { name }), t("Common.delete"));
}

/** A new ancestry or class deletes the old one, so whatever adds items of these types asks first. */
export async function confirmNewOrigin(actor: Actor.Implementation, types: readonly string[]): Promise<boolean> {
  const old = originsOf(actor).filter(({ type }) => types.includes(type));
  if (!old[0]) return true;
  const verb = t(`Origin.replace.${old[0].type}`);
  return confirm(
    verb,
    t("Origin.replaceWarning", { name: actor.name, old: old.map(({ name }) => name).join(", ") }),
    verb,
  );
}
