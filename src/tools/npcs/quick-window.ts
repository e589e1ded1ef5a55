import { actions, dataOf } from "../../apps/base/clicks.ts";
import { numberField, textField } from "../../apps/base/fields.ts";
import { part } from "../../apps/base/templates.ts";
import { Prompt } from "../../apps/dialogs/prompt.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { stockOf, type Stock } from "../../play/inventory/library.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { numeral } from "../../rules/text/numerals.ts";
import { worldRuleset } from "../../settings.ts";
import { GROUP_SIZE, quickNpcData, quickNpcs, type QuickRequest } from "./quick.ts";
import { showCreated } from "./show-created.ts";

type Entered = { role: string; powerRank: number; count: number; name: string };

/** The Power Rank last asked for, since an evening's NPCs tend to share one. */
let lastRank = 1;

export async function openQuickNpc(): Promise<void> {
  const ruleset = worldRuleset();
  const request = await new QuickNpcPrompt(ruleset, await stockOf(ruleset)).ask();
  if (request) await showCreated(await quickNpcs(request));
}

class QuickNpcPrompt extends Prompt<Entered, QuickRequest> {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-quick-npc"],
    position: { width: 460 },
    actions: actions<QuickNpcPrompt>({
      chooseRank(prompt, control) {
        prompt.values.powerRank = lastRank = Number(dataOf(control, "choice"));
        return prompt.render();
      },
      chooseRole(prompt, control) {
        prompt.values.role = dataOf(control, "choice");
        prompt.form?.requestSubmit();
      },
    }),
  };

  static override PARTS = { body: part("npc/quick", "base/control", "base/field") };

  constructor(
    private readonly ruleset: Ruleset,
    private readonly stock: Stock,
  ) {
    super(t("Npc.tool.quick"), { role: "", powerRank: lastRank, count: 1, name: "" });
  }

  protected view(): object {
    const { powerRank, count, name } = this.values;
    const { roles = {}, ranks = 0, rankIs = "threat" } = this.ruleset.npcs ?? {};
    return {
      rankLabel: t(`Npc.${rankIs}`),
      ranks: Array.from({ length: ranks }, (_, index) => index + 1).map((rank) => ({
        rank,
        label: rankIs === "powerRank" ? numeral(rank) : rank,
        active: rank === powerRank,
      })),
      count: numberField("count", t("Npc.count"), count, GROUP_SIZE),
      name: textField("name", t("Common.name"), name, { placeholder: t("Npc.roleName") }),
      hint: t(count > 1 ? "Npc.pickGroup" : "Npc.pickOne", { count }),
      roles: Object.keys(roles).map((role) => this.#roleView(role)),
    };
  }

  protected answer(): QuickRequest {
    return this.values;
  }

  /** Read off an unsaved actor, so that the figures are those that the sheet will show. */
  #roleView(role: string): object {
    const { ruleset } = this;
    const [data] = quickNpcData({ role, powerRank: this.values.powerRank }, ruleset, this.stock);
    const { img, items, system } = new Actor.implementation(data as Actor.CreateData) as PlayableActor;
    return {
      role,
      img,
      label: term(ruleset, `role.${role}`),
      gear: items.map((item) => item.name).join(", "),
      health: system.pools.health?.max,
      healthLabel: term(ruleset, "pool.health"),
    };
  }
}
