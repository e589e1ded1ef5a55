import { weigh, type Placement } from "../../rules/inventory/load.ts";
import { MARKUP_RANGE, RATE_RANGE } from "../../rules/inventory/prices.ts";
import { LIMITS } from "../../rules/limits.ts";
import { worldRuleset } from "../../settings.ts";
import {
  flag,
  group,
  list,
  number,
  richText,
  text,
  type FlagField,
  type ListField,
  type NumberField,
  type RichTextField,
  type TextField,
} from "../fields.ts";
import { burdensOf } from "./burdens.ts";

type ShopSchema = {
  /** Its goods are then bought, not taken. */
  isMerchant: FlagField;
  markup: NumberField;
  rate: NumberField;
  /** Whether its goods and its money never run out. */
  endless: FlagField;
  /** The ids of the stacks that are counted in an endless shop, or endless in a counted one. */
  exceptions: ListField<TextField>;
};

type LootSchema = { description: RichTextField; money: NumberField; shop: foundry.data.fields.SchemaField<ShopSchema> };

/** A chest, a pile, the party's stash or a merchant. It is open to the users who may observe it. */
export class LootData extends foundry.abstract.TypeDataModel<LootSchema, Actor.Implementation> {
  declare load: { bulk: number; level: number };
  declare placements: ReadonlyMap<string, Placement>;

  static override defineSchema(): LootSchema {
    return {
      description: richText(),
      money: number(0, LIMITS.money),
      shop: group({
        isMerchant: flag(),
        markup: number(0, MARKUP_RANGE),
        rate: number(50, RATE_RANGE),
        endless: flag(),
        exceptions: list(text()),
      }),
    };
  }

  isEndless(itemId: string | null): boolean {
    const { isMerchant, endless, exceptions } = this.shop;
    return isMerchant && endless !== exceptions.some((id) => id === itemId);
  }

  override prepareBaseData(): void {
    const lying = burdensOf(this.parent.items).map((burden) => ({ ...burden, carry: "carried" as const }));
    const { bulk, placements } = weigh(worldRuleset().load, lying);
    this.load = { bulk, level: 0 };
    this.placements = placements;
  }
}
