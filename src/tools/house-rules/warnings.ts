import { t, term } from "../../i18n.ts";
import { causeOf } from "./causes.ts";
import { shippedGame, storedBook } from "./edit.ts";
import { titleOf } from "./labels.ts";
import { GAMES } from "../../rules/games/index.ts";
import { rulesIn } from "../../rules/house-rules/book.ts";
import type { Fault } from "../../rules/creature/fault.ts";
import { houseOf } from "../../rules/house-rules/overlay.ts";
import { own } from "../../rules/records.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { rulesetOf } from "../../settings.ts";
import { notify } from "../../apps/notices.ts";

/** An actor is prepared at every change, and the GM need hear of each thing only once. */
const told = new Set<string>();

export function faultsOf(game: Ruleset): readonly Fault[] {
  return houseOf(rulesetOf(game.id) ?? game)?.faults ?? [];
}

export function faultText(game: Ruleset, fault: Fault): string {
  return t("HouseRules.invalid", {
    game: term(game, "name"),
    rule: titleOf(game, fault.path),
    cause: causeOf(game, fault),
  });
}

export function tellOfFaults(): void {
  storedBook();
  for (const shipped of Object.values(GAMES)) {
    for (const fault of faultsOf(shipped)) tellOnce(shipped, fault, faultText(shipped, fault));
  }
}

export function tellOfFailure({ name }: Actor.Implementation, id: string, fault: Fault): void {
  const shipped = shippedGame(id);
  tellOnce(
    shipped,
    fault,
    t("HouseRules.failed", { name, rule: titleOf(shipped, fault.path), cause: causeOf(shipped, fault) }),
  );
}

function tellOnce({ id }: Ruleset, { path }: Fault, text: string): void {
  const key = JSON.stringify([text, own(rulesIn(storedBook(), id), path)]);
  if (!told.has(key)) notify("warn", text);
  told.add(key);
}
