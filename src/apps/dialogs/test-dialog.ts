import { chosenVisibility, VISIBILITIES, type Visibility } from "../../compat/visibility.ts";
import type { PlayableActor } from "../../documents/actor.ts";
import { signed, t, term } from "../../i18n.ts";
import { exertionOn, planTest, type TestRequest } from "../../play/test-request.ts";
import { LIMITS } from "../../rules/limits.ts";
import { mapValues } from "../../rules/records.ts";
import { withSpend } from "../../rules/spends.ts";
import { isSwitchedOn, standingModifiers } from "../../rules/test-setup.ts";
import { chanceToPass, failsAutomatically, type TestSetup } from "../../rules/test.ts";
import { checkField, numberField, selectField, type Field, type Option } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import { baseText } from "../explain.ts";
import { amountText, modifierLabel, modifierText, percent } from "../words.ts";
import { Prompt, type Values } from "./prompt.ts";

const SWITCH = "switch:";

type Entered = {
  attribute: string;
  difficulty: number | null;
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
    const edges = (["boon", "bane"] as const).map((value) => ({ value, label: modifierText(ruleset, value) }));
    const visibilities = VISIBILITIES.map((value) => ({ value, label: t(`Test.visibilities.${value}`) }));
    const none = { value: "", label: t("Common.none") };
    const optional = { optional: true, placeholder: "0" };
    return {
      title,
      base: baseText(ruleset, setup),
      automatic: failsAutomatically(setup),
      targetNumber: ruleset.mechanic.targetNumber(setup),
      chance: percent(chanceToPass(ruleset.mechanic, setup)),
      modifiers: this.#modifierRows(setup),
      difficulty: numberField("difficulty", t("Test.difficulty"), values.difficulty, LIMITS.modifier, optional),
      steps: ruleset.difficulties.map((value) => ({
        value,
        label: value === 0 ? "0" : signed(value),
        chosen: value === (values.difficulty ?? 0),
      })),
      extras: this.extras?.fields?.(this.more),
      fields: [
        selectField("attribute", t("Test.attribute"), values.attribute, this.#attributeOptions()),
        selectField("edge", t("Test.edge"), values.edge, [none, ...edges]),
        numberField("required", t("Test.required"), values.required, LIMITS.required, optional),
        ...(setup.skill === null ? [] : [this.#limitField(none)]),
        selectField("visibility", t("Test.visibility"), values.visibility, visibilities),
      ],
      verb: t("Test.roll"),
    };
  }

  protected override _onClickAction(_event: PointerEvent, control: HTMLElement): void {
    const input = this.element.querySelector<HTMLInputElement>("[name=difficulty]");
    if (control.dataset.action !== "setDifficulty" || !input) return;
    input.value = control.dataset.value ?? "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    // Enter should roll next, not press this button again.
    this.element.querySelector<HTMLElement>("[type=submit]")?.focus();
  }

  #inFull(request: TestRequest): TestRequest {
    return { ...request, modifiers: [...(request.modifiers ?? []), ...(this.extras?.modifiers?.(this.more) ?? [])] };
  }

  /** The request without Physical Exertion, which is on offer only for some of the choices. */
  #plainRequest(): TestRequest {
    const { attribute, difficulty, edge, required, limitedBy, visibility } = this.values;
    const switches = Object.entries(this.values).filter(([name]) => name.startsWith(SWITCH));
    return {
      ...this.given,
      attribute,
      required,
      visibility,
      exert: false,
      limitedBy: limitedBy || null,
      switches: {
        ...this.given.switches,
        ...Object.fromEntries(switches.map(([name, on]) => [name.slice(SWITCH.length), on === true])),
      },
      modifiers: [
        ...(this.given.modifiers ?? []),
        ...(difficulty ? [{ label: t("Test.difficulty"), value: difficulty }] : []),
        ...(edge ? [{ label: t("Test.circumstance"), value: edge }] : []),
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

    const rows = standingModifiers(system.asTester(system.creature), setup).map((modifier) => {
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
      const { rating: targetNumber } = ruleset.mechanic;
      const gain = signed(targetNumber(withSpend(unexerted, offer)) - targetNumber(unexerted));
      const name = term(ruleset, `spend.${offer.key}`);
      const label = t("Test.forCost", { name, cost: amountText(ruleset, offer.payment.pool, offer.payment.cost) });
      rows.push(
        row(`spend.${offer.key}`, label, t("Test.netGain", { gain }), checkField("exert", name, this.values.exert)),
      );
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
