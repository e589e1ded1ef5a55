import { checkField, numberField, selectField } from "../../apps/base/fields.ts";
import { part } from "../../apps/base/templates.ts";
import { Prompt } from "../../apps/dialogs/prompt.ts";
import { sourceLabel } from "../../apps/words.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { LastShown, type Shown } from "../../play/commands/shown.ts";
import { outlooksFor, shownOutlooks, type Itinerary, type Outlook } from "../../play/group/journey.ts";
import { marchesADay } from "../../rules/actions/rest.ts";
import type { Ruleset, UseRule } from "../../rules/games/ruleset.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { memberName } from "./roster.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

/** A list gives its value as text. */
type Entered = { days: number; marches: number; points: number | string; rations: boolean };

const TERRAINS = ["easy", "rough", "harsh"];

export class JourneyPrompt extends Prompt<Entered, Itinerary & { shown: Shown }> {
  static override DEFAULT_OPTIONS: ApplicationV2.DefaultOptions = { classes: ["rs-journey"], position: { width: 480 } };

  static override PARTS = { body: part("gm-screen/journey", "base/control", "base/field", "dialogs/footer") };

  protected override readonly followsTable = true;
  readonly #last = new LastShown();

  constructor(
    private readonly actors: readonly PlayableActor[],
    private readonly ruleset: Ruleset,
    private readonly march: UseRule,
  ) {
    const marches = Math.min(2, marchesADay(ruleset.time).max);
    super(t("Journey.title"), { days: 1, marches, points: march.cost.min, rations: true });
  }

  protected view(): object {
    const { ruleset, march } = this;
    const { days, marches, rations } = this.values;
    const { min, max } = march.cost;
    const pool = term(ruleset, `pool.${march.pool}`);
    const terrains = Array.from({ length: max - min + 1 }, (_, index) => ({
      value: min + index,
      label: t(`Journey.terrains.${TERRAINS[index] ?? "worse"}`, { points: min + index, pool }),
    }));
    const outlooks = outlooksFor(this.actors, this.#itinerary());
    this.#last.note(this.values, shownOutlooks(outlooks));
    return {
      verb: t("Journey.verb"),
      pool,
      distance: days * marches * (ruleset.time.march?.distance ?? 0),
      fields: [
        numberField("days", t("Journey.days"), days, LIMITS.days),
        numberField("marches", t("Journey.marches"), marches, marchesADay(ruleset.time)),
        selectField("points", t("Journey.terrain"), Number(this.values.points), terrains),
        checkField("rations", t("Journey.rations"), rations),
      ],
      rows: [...outlooks].map(([actor, outlook]) => ({ name: memberName(actor), ...this.#row(actor, outlook) })),
    };
  }

  protected answer(): Itinerary & { shown: Shown } {
    const itinerary = this.#itinerary();
    return { ...itinerary, shown: this.#last.confirm(this.values, shownOutlooks(outlooksFor(this.actors, itinerary))) };
  }

  #itinerary(): Itinerary {
    return { ...this.values, points: Number(this.values.points) };
  }

  #row(actor: PlayableActor, outlook: Outlook | Refusal): object {
    if (outlook instanceof Refusal) return { warnings: [outlook.message] };
    const { ruleset, march } = this;
    const text = (value = 0): string =>
      value < 0 && ruleset.fatigue?.pool === march.pool ? sourceLabel(ruleset, `fatigue.${-value}`) : `${value}`;
    const { lowest, last, warnings } = outlook;
    return { values: [actor.system.creature.pools[march.pool]?.value, lowest, last].map(text), warnings };
  }
}
