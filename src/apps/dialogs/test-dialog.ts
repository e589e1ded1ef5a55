import { chosenVisibility, VISIBILITIES, type Visibility } from "../../compat/visibility.ts";
import { combatOf } from "../../data/combatants.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { publicName } from "../../play/base/names.ts";
import { planTest, type TestRequest } from "../../play/cards/questions.ts";
import { pointsRange } from "../../rules/abilities/costs.ts";
import { sentenceOf } from "../../rules/abilities/sentence.ts";
import { withOffer, type Switch } from "../../rules/abilities/taking.ts";
import type { PlannedTest } from "../../rules/cards/plan-test.ts";
import type { AbilityContext } from "../../rules/cards/state.ts";
import { creatureModifiers, isSwitchedOn } from "../../rules/tests/test-setup.ts";
import {
  chanceToPass,
  failsAutomatically,
  type Modifier,
  type TestInput,
  type TestSetup,
} from "../../rules/tests/test.ts";
import { signed } from "../../rules/text/numerals.ts";
import { costText, offerName } from "../abilities/offer-words.ts";
import { abilityWords } from "../abilities/words.ts";
import { underTurnBar } from "../base/beside-sidebar.ts";
import { checkField, selectField, type Field, type Option } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import type { RenderOptions } from "../base/window.ts";
import { baseText } from "../base-text.ts";
import { modifierAmount, modifierLabel, modifierText, percent, phrase, ratingText, valueName } from "../words.ts";
import { pointsFields } from "./ask-points.ts";
import type { DistanceLine } from "./distances.ts";
import { Prompt, type Values } from "./prompt.ts";
import { stepLabel, testField, type TestValues } from "./test-fields.ts";

const WIDTH = 420;
const SELDOM_NEEDED = ["attribute", "required", "limitedBy", "visibility", "aptitude"];
const SWITCH = "switch:";
/** Before the id of an ability, in the names of its switch and of its input for points. */
const [ABILITY, POINTS] = ["ability:", "points:"];

type Entered = TestValues & {
  attribute: string;
  aptitude: boolean;
  save: boolean;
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
  /** How much to pay, where that varies. */
  points?: Field | undefined;
  hint?: string;
  off: boolean;
  outweighed: boolean;
}

/** Choices that an action adds to its test's dialog. */
export interface Extras<More extends Values> {
  readonly title?: string;
  readonly values: More;
  /** Fields whose names start with this are choices too, though they come and go. */
  readonly prefix?: string;
  /** It may refuse the choices, which holds back the answer. */
  readonly check?: (values: More) => unknown;
  /** Whom the action is aimed at now. It may refuse, which holds back the answer. */
  readonly targets?: () => PlayableActor[];
  readonly distances?: (values: More) => DistanceLine[];
  readonly fields?: (values: More) => Field[];
  /** Whether the fields that a fight seldom needs are folded away. */
  readonly folds?: boolean;
  /** What the action will add to the test: shown, and counted in the odds, but not part of the answer. */
  readonly modifiers?: (values: More) => NonNullable<TestRequest["modifiers"]>;
  /** The names of the fields that a GM has set, which the user cannot change. */
  readonly locked?: readonly string[];
  /** What abilities know of the action. */
  readonly context?: (values: More) => AbilityContext;
  /** The DC, where the action decides it and the user does not. Null for none, and undefined to ask after all. */
  readonly dc?: (values: More) => number | null | undefined;
}

/** Completes a test request, showing the target number and the exact odds as the user chooses. */
export class TestDialog<More extends Values = Values> extends Prompt<Entered, TestRequest> {
  static override DEFAULT_OPTIONS = { classes: ["rs-test-dialog"], position: { width: WIDTH } };

  static override PARTS = { body: part("dialogs/test", "base/control", "base/field", "dialogs/footer") };

  /** Each ability's sentence, which no click in the dialog changes. */
  readonly #hints = new WeakMap<object, string>();
  protected override readonly followsTable = true;

  constructor(
    private readonly actor: PlayableActor,
    private readonly given: TestRequest,
    private readonly extras?: Extras<More>,
  ) {
    const { setup, title, offers } = planTest(actor, given, extras?.context?.(extras.values));
    super(t("Test.title", { name: actor.name, title: extras?.title ?? title }), {
      ...extras?.values,
      attribute: setup.attribute,
      difficulty: null,
      dc: given.dc ?? null,
      aptitude: false,
      save: given.save ?? false,
      edge: "",
      ...Object.fromEntries(offers.map(({ id }) => [ABILITY + id, true])),
      required: given.required ?? null,
      limitedBy: given.limitedBy ?? "",
      visibility: given.visibility ?? chosenVisibility(),
    });
  }

  get more(): More {
    const { values = {}, prefix } = this.extras ?? {};
    const isExtra = ([name]: [string, unknown]): boolean => name in values || (!!prefix && name.startsWith(prefix));
    return Object.fromEntries(Object.entries(this.values).filter(isExtra)) as More;
  }

  protected answer(): TestRequest {
    this.extras?.targets?.();
    this.extras?.check?.(this.more);
    // What was ticked under other choices may not be on offer under these.
    const request = this.#request();
    const asked = request.abilities ?? {};
    const abilities = this.#plan()
      .switches()
      .flatMap(({ offer: { id, automatic }, state }): [string, boolean | number][] => {
        if (state === "on") return automatic ? [] : [[id, asked[id] ?? true]];
        return automatic ? [[id, false]] : [];
      });
    return { ...request, abilities: Object.fromEntries(abilities) };
  }

  #plan(): PlannedTest {
    return planTest(this.actor, this.#inFull(this.#request()), this.extras?.context?.(this.more));
  }

  /** In a fight, the middle of the screen is where the tokens are. */
  protected override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    if (options.isFirstRender && this.extras && combatOf(this.actor))
      options.position = { ...options.position, ...underTurnBar(WIDTH) };
  }

  protected view(): object {
    const { actor, values } = this;
    const { ruleset } = actor.system.creature;
    const plan = this.#plan();
    const { setup, title } = plan;
    const visibilities = VISIBILITIES.map((value) => ({ value, label: t(`Test.visibilities.${value}`) }));
    const targets = this.extras?.targets?.().map(publicName).join(", ");
    const { mechanic, check } = ruleset;
    const [stepped, ...others] = mechanic.inputs;
    const skills = setup.skill === null ? [] : this.#otherSkills();
    const targetNumber = mechanic.targetNumber(setup);
    const fields = [
      selectField("attribute", t("Test.attribute"), values.attribute, this.#attributeOptions()),
      ...others.map((input) => testField(ruleset, input, values, skills)),
      selectField("visibility", t("Test.visibility"), values.visibility, visibilities),
      check?.aptitude && checkField("aptitude", modifierText(ruleset, "aptitude"), values.aptitude),
      check?.saves && !this.extras && checkField("save", t("Test.save"), values.save),
    ].flatMap((field) => (field ? this.#lockedIfSet(field) : []));
    const isFolded = ({ name }: Field): boolean => this.extras?.folds === true && SELDOM_NEEDED.includes(name);
    return {
      title,
      base: baseText(ruleset, setup),
      ratingLabel: phrase(ruleset, "Test.targetNumberShort"),
      rating: failsAutomatically(setup) ? "–" : ratingText(ruleset, mechanic.rating(setup)),
      targets: targets !== undefined && (targets ? t("Test.targets", { names: targets }) : t("Test.noTarget")),
      distances: this.extras?.distances?.(this.more),
      dc: stepped === "dc" && `${targetNumber ?? "–"}`,
      chance: targetNumber === null ? "–" : percent(chanceToPass(mechanic, setup)),
      modifiers: [...this.#modifierRows(plan), ...plan.switches().map((each) => this.#abilityRow(each, setup))],
      ...(!(stepped in this.#decided) && this.#difficultyRow()),
      extras: this.extras?.fields?.(this.more),
      fields: fields.filter((field) => !isFolded(field)),
      folded: fields.filter(isFolded),
      foldLabel: t("Test.more", { visibility: t(`Test.visibilities.${values.visibility}`) }),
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

  #lockedIfSet(field: Field): Field {
    return this.extras?.locked?.includes(field.name) ? { ...field, isLocked: true } : field;
  }

  /** The mechanic's first input, with the game's usual steps beside it. */
  #difficultyRow(): DifficultyRow {
    const { ruleset } = this.actor.system.creature;
    const [stepped] = ruleset.mechanic.inputs;
    const difficulty = testField(ruleset, stepped, this.values, []);
    const chosen = this.values[stepped] ?? (difficulty?.placeholder ? Number(difficulty.placeholder) : null);
    return {
      difficulty: difficulty && this.#lockedIfSet(difficulty),
      difficultyName: chosen !== null && valueName(ruleset, "difficulty", chosen),
      steps: (this.extras?.locked?.includes(stepped) ? [] : ruleset.difficulties).map((value) => ({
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

  #request(): TestRequest {
    const { attribute, difficulty, dc, edge, aptitude, save, required, limitedBy, visibility } = this.values;
    const { ruleset } = this.actor.system.creature;
    const switches = Object.entries(this.values).filter(([name]) => name.startsWith(SWITCH));
    const values: Values = this.values;
    const abilities = Object.keys(values)
      .filter((name) => name.startsWith(ABILITY))
      .map((name) => name.slice(ABILITY.length))
      .map((id): [string, boolean | number] => [
        id,
        values[ABILITY + id] === true && ((values[POINTS + id] as number | undefined) ?? true),
      ]);
    return {
      ...this.given,
      abilities: Object.fromEntries(abilities),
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

  #modifierRows({ setup, tester }: PlannedTest): ModifierRow[] {
    const { ruleset } = tester.creature;
    const plain = this.#request();
    const counting = new Set(
      [...ruleset.mechanic.counted(setup.modifiers), ...setup.modifiers.filter(({ dice }) => dice)].map(({ id }) => id),
    );
    const row = (id: string, label: string, text: string, control: Field | null): ModifierRow => {
      const applies = control?.value !== false;
      return { id, label, text, control, off: !applies, outweighed: applies && !counting.has(id) };
    };

    const rows = creatureModifiers(tester, setup).map((modifier) => {
      const label = modifierLabel(ruleset, modifier);
      const control = checkField(`${SWITCH}${modifier.id}`, label, isSwitchedOn(modifier, plain.switches));
      return row(modifier.id, label, modifierAmount(ruleset, modifier), control);
    });
    for (const { id, label = "", value } of setup.modifiers) {
      if (id.startsWith("given.")) rows.push(row(id, label, modifierText(ruleset, value), null));
    }
    return rows;
  }

  /** A number shows what it really adds, since the game's rule on stacking holds for it too. */
  #abilityRow({ offer, state }: Switch, setup: TestSetup): ModifierRow {
    const { ruleset } = this.actor.system.creature;
    const { mechanic } = ruleset;
    const { id, held, results } = offer;
    const isOwn = (modifier: Modifier): boolean => modifier.id.split("#")[0] === `spend.${held.key}`;
    const without = { ...setup, modifiers: setup.modifiers.filter((modifier) => !isOwn(modifier)) };
    const taken = withOffer(without, offer);
    const added = taken.modifiers.filter(isOwn);
    const texts = [
      added.some(({ value, dice }) => typeof value === "number" && !dice) &&
        t("Test.netGain", { gain: signed(mechanic.rating(taken) - mechanic.rating(without)) }),
      ...added.map((each) => (each.dice ?? typeof each.value !== "number") && modifierAmount(ruleset, each)),
      ...results.map(
        (result) =>
          result.kind === "successes" &&
          (result.least === undefined
            ? phrase(ruleset, `Test.successes.${result.count === 1 ? "one" : "other"}`, { count: result.count })
            : t("Test.atLeast", { count: result.least })),
      ),
    ];
    const [name, cost] = [offerName(ruleset, offer), costText(ruleset, offer)];
    const paid = ((this.values as Values)[POINTS + id] as number | undefined) ?? pointsRange(held.ability).min;
    if (!this.#hints.has(held))
      this.#hints.set(held, sentenceOf(held.ability, abilityWords(ruleset, this.actor), held));
    const isTicked = (this.values as Values)[ABILITY + id] === true;
    return {
      id: `spend.${id}`,
      label: cost ? t("Test.forCost", { name, cost }) : name,
      text: state === "blocked" ? t("Test.blocked") : texts.filter(Boolean).join(", "),
      hint: this.#hints.get(held),
      control: checkField(ABILITY + id, name, state === "on"),
      points: isTicked ? pointsFields(ruleset, held, POINTS + id, paid)[0] : undefined,
      off: state !== "on",
      outweighed:
        state === "on" &&
        added.length > 0 &&
        !added.some(({ dice }) => dice) &&
        !mechanic.counted(taken.modifiers).some(isOwn),
    };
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
