import { LIMITS } from "../../rules/limits.ts";
import { weigh, type Placement } from "../../rules/inventory/load.ts";
import { worldRuleset } from "../../settings.ts";
import { number, richText, type NumberField, type RichTextField } from "../fields.ts";
import { burdensOf } from "./burdens.ts";

type LootSchema = { description: RichTextField; money: NumberField };

/** A chest, a pile or the party's stash. It is open to the users who may observe it. */
export class LootData extends foundry.abstract.TypeDataModel<LootSchema, Actor.Implementation> {
  declare load: { bulk: number; level: number };
  declare placements: ReadonlyMap<string, Placement>;

  static override defineSchema(): LootSchema {
    return { description: richText(), money: number(0, LIMITS.money) };
  }

  override prepareBaseData(): void {
    const lying = burdensOf(this.parent.items).map((burden) => ({ ...burden, carry: "carried" as const }));
    const { bulk, placements } = weigh(worldRuleset().load, lying);
    this.load = { bulk, level: 0 };
    this.placements = placements;
  }
}
