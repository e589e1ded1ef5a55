import { chosenVisibility, VISIBILITIES, type Visibility } from "../../compat/visibility.ts";
import type { PlayableActor } from "../../data/types.ts";
import { signed, t, term } from "../../i18n.ts";
import { exertionOn, planTest, type TestRequest } from "../../play/actions/test/plan-test.ts";
import { LIMITS } from "../../rules/limits.ts";
import { mapValues } from "../../rules/records.ts";
import { withSpend } from "../../rules/tests/spends.ts";
import { creatureModifiers, isSwitchedOn } from "../../rules/tests/test-setup.ts";
import { chanceToPass, failsAutomatically, type TestSetup } from "../../rules/tests/test.ts";
import { checkField, numberField, selectField, type Field, type Option } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import { baseText } from "../explain.ts";
import { amountText, modifierLabel, modifierText, percent, phrase, ratingText, valueName } from "../words.ts";
import { edgeField } from "./edge-field.ts";
import { Prompt, type Values } from "./prompt.ts";

const SWITCH = "switch:";
const OPTIONAL = { optional: true, placeholder: "0" };

type Entered = {
  attribute: string;
  difficulty: number | null;
  dc: number | null;
  aptitude: boolean;
  save: boolean;
  edge: "" | "boon" | "bane";
  exert: boolean;
  required: number | null;
  limitedBy: string;
  visibility: Visibility;
  [name: `switch:${string}`]: boolean;
};

/** Choices that an action adds to its test's dialog. */
export interface Extras<More extends Values> {
  readonly title?: string;
  readonly values: More;
  readonly fields?: (values: More) => Field[];
  /** What the action will add to the test: shown, and counted in the odds, but not part of the answer. */
  readonly modifiers?: (values: More) => NonNullable<TestRequest["modifiers"]>;
  /** The DC, where the action decides it and the user does not. Null for none. */
  readonly dc?: (values: More) => number | null;
}

/** Completes a test request, showing the target number and the exact odds as the user chooses. */
export class TestDialog<More extends Values = Values> extends Prompt<Entered, TestRequest> {
  static override DEFAULT_OPTIONS = { classes: ["rs-test-dialog"], position: { width: 420 } };

  static override PARTS = { body: part("dialogs/test", "base/control", "base/field", "dialogs/footer") };

  constructor(
    private readonly actor: PlayableActor,
    private readonly given: TestRequest,
    private readonly extras?: Extras<More>,
  ) {
    const { setup, title } = planTest(actor, given);
    super(t("Test.title", { name: actor.name, title: extras?.title ?? title }), {
      ...extras?.values,
      attribute: setup.attribute,
      difficulty: null,
      dc: given.dc ?? null,
      aptitude: false,
      save: given.save ?? false,
      edge: "",
      exert: given.exert ?? false,
      required: given.required ?? null,
      limitedBy: given.limitedBy ?? "",
      visibility: given.visibility ?? chosenVisibility(),
    });
  }

  get more(): More {
    return mapValues(this.extras?.values ?? {}, (_, name) => (this.values as Values)[name]) as More;
  }

  protected answer(): TestRequest {
    const plain = this.#plainRequest();
    return { ...plain, exert: this.values.exert && exertionOn(this.actor, planTest(this.actor, plain).setup) !== null };
  }

  protected view(): object {
    const { actor, values } = this;
    const { ruleset } = actor.system.creature;
    const { setup, title } = planTest(actor, this.#inFull(this.answer()));
    const visibilities = VISIBILITIES.map((value) => ({ value, label: t(`Test.visibilities.${value}`) }));
    const none = { value: "", label: t("Common.none") };
    const { mechanic, check } = ruleset;
    const isOver = mechanic.aim === "over";
    const targetNumber = mechanic.targetNumber(setup);
    return {
      title,
      base: baseText(ruleset, setup),
      ratingLabel: phrase(ruleset, "Test.targetNumberShort"),
      rating: failsAutomatically(setup) ? "–" : ratingText(ruleset, mechanic.rating(setup)),
      dc: isOver && `${targetNumber ?? "–"}`,
      chance: targetNumber === null ? "–" : percent(chanceToPass(mechanic, setup)),
      modifiers: this.#modifierRows(setup),
      ...(!(isOver && this.extras?.dc) && this.#difficultyRow()),
      extras: this.extras?.fields?.(this.more),
      fields: [
        selectField("attribute", t("Test.attribute"), values.attribute, this.#attributeOptions()),
        mechanic.hasEdges && edgeField(ruleset, values.edge),
        isOver
          ? numberField("difficulty", t("Effect.modifier"), values.difficulty, LIMITS.modifier, OPTIONAL)
          : numberField("required", phrase(ruleset, "Test.required"), values.required, LIMITS.required, OPTIONAL),
        !isOver && setup.skill !== null && this.#limitField(none),
        selectField("visibility", t("Test.visibility"), values.visibility, visibilities),
        check?.aptitude && checkField("aptitude", modifierText(ruleset, "aptitude"), values.aptitude),
        check?.saves && !this.extras && checkField("save", t("Test.save"), values.save),
      ].filter(Boolean),
      verb: t("Test.roll"),
    };
  }

  protected override _onClickAction(_event: PointerEvent, control: HTMLElement): void {
    const input = this.element.querySelector<HTMLInputElement>(".rs-difficulty input");
    if (control.dataset.action !== "setDifficulty" || !input) return;
    input.value = control.dataset.value ?? "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    // Enter should roll next, not press this button again.
    this.element.querySelector<HTMLElement>("[type=submit]")?.focus();
  }

  /** A modifier where the dice roll under, and the DC where they roll over, with the game's usual steps beside it. */
  #difficultyRow(): object {
    const { ruleset } = this.actor.system.creature;
    const { dc, difficulty } = this.values;
    const isOver = ruleset.mechanic.aim === "over";
    const chosen = isOver ? dc : (difficulty ?? 0);
    return {
      difficulty: isOver
        ? numberField("dc", t("Test.dc"), dc, LIMITS.modifier, { optional: true })
        : numberField("difficulty", t("Test.difficulty"), difficulty, LIMITS.modifier, OPTIONAL),
      difficultyName: chosen !== null && valueName(ruleset, "difficulty", chosen),
      steps: ruleset.difficulties.map((value) => ({
        value,
        label: value === 0 || isOver ? `${value}` : signed(value),
        name: valueName(ruleset, "difficulty", value),
        chosen: value === chosen,
      })),
    };
  }

  #inFull(request: TestRequest): TestRequest {
    const fixedDc = this.actor.system.creature.ruleset.mechanic.aim === "over" && this.extras?.dc;
    return {
      ...request,
      ...(fixedDc && { dc: fixedDc(this.more) }),
      modifiers: [...(request.modifiers ?? []), ...(this.extras?.modifiers?.(this.more) ?? [])],
    };
  }

  /** The request without Physical Exertion, which is on offer only for some of the choices. */
  #plainRequest(): TestRequest {
    const { attribute, difficulty, dc, edge, aptitude, save, required, limitedBy, visibility } = this.values;
    const { ruleset } = this.actor.system.creature;
    const switches = Object.entries(this.values).filter(([name]) => name.startsWith(SWITCH));
    return {
      ...this.given,
      attribute,
      required,
      dc,
      save,
      visibility,
      exert: false,
      limitedBy: limitedBy || null,
      switches: {
        ...this.given.switches,
        ...Object.fromEntries(switches.map(([name, on]) => [name.slice(SWITCH.length), on === true])),
      },
      modifiers: [
        ...(this.given.modifiers ?? []),
        ...(difficulty ? [{ label: phrase(ruleset, "Test.difficulty"), value: difficulty }] : []),
        ...(edge ? [{ label: t("Test.circumstance"), value: edge }] : []),
        ...(aptitude ? [{ label: t("Test.circumstance"), value: "aptitude" as const }] : []),
      ],
    };
  }

  #modifierRows(setup: TestSetup): object[] {
    const { system } = this.actor;
    const { ruleset } = system.creature;
    const plain = this.#plainRequest();
    const counted = new Set(ruleset.mechanic.counted(setup.modifiers).map(({ id }) => id));
    const row = (id: string, label: string, text: string, control: Field | null): object => {
      const applies = control?.value !== false;
      return { id, label, text, control, off: !applies, outweighed: applies && !counted.has(id) };
    };

    const rows = creatureModifiers(system.asTester(system.creature), setup).map((modifier) => {
      const label = modifierLabel(ruleset, modifier);
      const control = checkField(`${SWITCH}${modifier.id}`, label, isSwitchedOn(modifier, plain.switches));
      return row(modifier.id, label, modifierText(ruleset, modifier.value), control);
    });
    for (const { id, label = "", value } of setup.modifiers) {
      if (id.startsWith("given.")) rows.push(row(id, label, modifierText(ruleset, value), null));
    }

    const unexerted = planTest(this.actor, this.#inFull(plain)).setup;
    const offer = exertionOn(this.actor, unexerted);
    if (offer) {
      const { rating } = ruleset.mechanic;
      const exerted = withSpend(unexerted, offer);
      const value = exerted.modifiers.at(-1)?.value ?? 0;
      const gain =
        typeof value === "number"
          ? t("Test.netGain", { gain: signed(rating(exerted) - rating(unexerted)) })
          : modifierText(ruleset, value);
      const name = term(ruleset, `spend.${offer.key}`);
      const label = t("Test.forCost", { name, cost: amountText(ruleset, offer.payment.pool, offer.payment.cost) });
      rows.push(row(`spend.${offer.key}`, label, gain, checkField("exert", name, this.values.exert)));
    }
    return rows;
  }

  /** The governing attributes first; the GM may call for any of the others. */
  #attributeOptions(): Option[] {
    const { attributes, skills, creature } = this.actor.system;
    const governing = skills[this.given.skill ?? ""]?.attributes ?? Object.keys(attributes);
    return [...new Set([...governing, ...Object.keys(attributes)])].map((value) => {
      const label = `${term(creature.ruleset, `attribute.${value}`)} ${attributes[value]?.score}`;
      return { value, label: governing.includes(value) ? label : t("Test.gmsCall", { label }) };
    });
  }

  #limitField(none: Option): Field {
    const { system } = this.actor;
    const others = Object.keys(system.skills).filter((key) => key !== this.given.skill);
    const options = others.map((value) => ({ value, label: system.skillLabel(value) }));
    return selectField("limitedBy", t("Test.limitedBy"), this.values.limitedBy, [none, ...options]);
  }
}
