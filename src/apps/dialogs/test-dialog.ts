import { chosenVisibility, VISIBILITIES, type Visibility } from "../../compat/visibility.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { exertionOn, planTest, type TestRequest } from "../../play/actions/test/plan-test.ts";
import { publicName } from "../../play/cards/names.ts";
import { mapValues } from "../../rules/records.ts";
import { withSpend } from "../../rules/tests/spends.ts";
import { creatureModifiers, isSwitchedOn } from "../../rules/tests/test-setup.ts";
import { chanceToPass, failsAutomatically, type TestInput, type TestSetup } from "../../rules/tests/test.ts";
import { signed } from "../../rules/text/numerals.ts";
import { checkField, selectField, type Field, type Option } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import { baseText } from "../explain.ts";
import { amountText, modifierLabel, modifierText, percent, phrase, ratingText, valueName } from "../words.ts";
import { Prompt, type Values } from "./prompt.ts";
import { stepLabel, testField, type TestValues } from "./test-fields.ts";

const SWITCH = "switch:";
/** What may change a test's odds or its targets while its dialog is open. */
const WATCHED = [
  "targetToken",
  "updateActor",
  ...(["Item", "ActiveEffect"] as const).flatMap(
    (name) => [`create${name}`, `update${name}`, `delete${name}`] as const,
  ),
] as const;

type Entered = TestValues & {
  attribute: string;
  aptitude: boolean;
  save: boolean;
  exert: boolean;
  visibility: Visibility;
  [name: `switch:${string}`]: boolean;
};

interface DifficultyRow {
  difficulty: Field | null;
  difficultyName: string | false | undefined;
  steps: { value: number; label: string; name: string | undefined; chosen: boolean }[];
}

interface ModifierRow extends Record<"id" | "label" | "text", string> {
  control: Field | null;
  off: boolean;
  outweighed: boolean;
}

/** Choices that an action adds to its test's dialog. */
export interface Extras<More extends Values> {
  readonly title?: string;
  readonly values: More;
  /** Whom the action is aimed at now. It may refuse, which holds back the answer. */
  readonly targets?: () => PlayableActor[];
  readonly fields?: (values: More) => Field[];
  /** What the action will add to the test: shown, and counted in the odds, but not part of the answer. */
  readonly modifiers?: (values: More) => NonNullable<TestRequest["modifiers"]>;
  /** The DC, where the action decides it and the user does not. Null for none, and undefined to ask after all. */
  readonly dc?: (values: More) => number | null | undefined;
}

/** Completes a test request, showing the target number and the exact odds as the user chooses. */
export class TestDialog<More extends Values = Values> extends Prompt<Entered, TestRequest> {
  static override DEFAULT_OPTIONS = { classes: ["rs-test-dialog"], position: { width: 420 } };

  static override PARTS = { body: part("dialogs/test", "base/control", "base/field", "dialogs/footer") };

  readonly #redraw = foundry.utils.debounce(() => void this.render(), 0);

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

  protected override async _onFirstRender(
    ...args: Parameters<Prompt<Entered, TestRequest>["_onFirstRender"]>
  ): Promise<void> {
    await super._onFirstRender(...args);
    for (const hook of WATCHED) Hooks.on(hook, this.#redraw);
  }

  protected override _onClose(...args: Parameters<Prompt<Entered, TestRequest>["_onClose"]>): void {
    super._onClose(...args);
    for (const hook of WATCHED) Hooks.off(hook, this.#redraw);
  }

  protected answer(): TestRequest {
    this.extras?.targets?.();
    const plain = this.#plainRequest();
    return { ...plain, exert: this.values.exert && exertionOn(this.actor, planTest(this.actor, plain).setup) !== null };
  }

  protected view(): object {
    const { actor, values } = this;
    const { ruleset } = actor.system.creature;
    const { setup, title } = planTest(actor, this.#inFull(this.answer()));
    const visibilities = VISIBILITIES.map((value) => ({ value, label: t(`Test.visibilities.${value}`) }));
    const targets = this.extras?.targets?.().map(publicName).join(", ");
    const { mechanic, check } = ruleset;
    const [stepped, ...others] = mechanic.inputs;
    const skills = setup.skill === null ? [] : this.#otherSkills();
    const targetNumber = mechanic.targetNumber(setup);
    return {
      title,
      base: baseText(ruleset, setup),
      ratingLabel: phrase(ruleset, "Test.targetNumberShort"),
      rating: failsAutomatically(setup) ? "–" : ratingText(ruleset, mechanic.rating(setup)),
      targets: targets !== undefined && (targets ? t("Test.targets", { names: targets }) : t("Test.noTarget")),
      dc: stepped === "dc" && `${targetNumber ?? "–"}`,
      chance: targetNumber === null ? "–" : percent(chanceToPass(mechanic, setup)),
      modifiers: this.#modifierRows(setup),
      ...(!(stepped in this.#decided) && this.#difficultyRow()),
      extras: this.extras?.fields?.(this.more),
      fields: [
        selectField("attribute", t("Test.attribute"), values.attribute, this.#attributeOptions()),
        ...others.map((input) => testField(ruleset, input, values, skills)),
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

  /** The mechanic's first input, with the game's usual steps beside it. */
  #difficultyRow(): DifficultyRow {
    const { ruleset } = this.actor.system.creature;
    const [stepped] = ruleset.mechanic.inputs;
    const difficulty = testField(ruleset, stepped, this.values, []);
    const chosen = this.values[stepped] ?? (difficulty?.placeholder ? Number(difficulty.placeholder) : null);
    return {
      difficulty,
      difficultyName: chosen !== null && valueName(ruleset, "difficulty", chosen),
      steps: ruleset.difficulties.map((value) => ({
        value,
        label: stepLabel(ruleset, value),
        name: valueName(ruleset, "difficulty", value),
        chosen: value === chosen,
      })),
    };
  }

  /** The inputs that the action decides, and the user does not. */
  get #decided(): Partial<Record<TestInput, number | null>> {
    const dc = this.actor.system.creature.ruleset.mechanic.inputs.includes("dc")
      ? this.extras?.dc?.(this.more)
      : undefined;
    return dc === undefined ? {} : { dc };
  }

  #inFull(request: TestRequest): TestRequest {
    return {
      ...request,
      ...("dc" in this.#decided && { dc: this.#decided.dc }),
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
      dc: "dc" in this.#decided ? (this.given.dc ?? null) : dc,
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

  #modifierRows(setup: TestSetup): ModifierRow[] {
    const { system } = this.actor;
    const { ruleset } = system.creature;
    const plain = this.#plainRequest();
    const counted = new Set(ruleset.mechanic.counted(setup.modifiers).map(({ id }) => id));
    const row = (id: string, label: string, text: string, control: Field | null): ModifierRow => {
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

  #otherSkills(): Option[] {
    const { system } = this.actor;
    const others = Object.keys(system.skills).filter((key) => key !== this.given.skill);
    return others.map((value) => ({ value, label: system.skillLabel(value) }));
  }
}
