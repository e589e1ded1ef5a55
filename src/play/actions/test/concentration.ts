import type { ActorChange } from "../../../data/card/card-actors.ts";
import { newRollState } from "../../../data/card/roll-card.ts";
import type { TestState } from "../../../data/card/test-card-data.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { ownersOf, rollSide, sideFor } from "../../cards/sides.ts";
import { createCard } from "../../changes/draft.ts";
import { testHandler } from "./handler.ts";

/**
 * Makes the test that heavy damage calls for. Call it from the intent that dealt the damage. Only the actor's owners
 * are told, since the damage may have come from a hidden roll.
 */
export async function testConcentration(actor: PlayableActor, { heavyBlow }: ActorChange): Promise<void> {
  const { ruleset, conditions } = actor.system.creature;
  const rule = ruleset.combat?.automation.concentration ? ruleset.combat.concentration : undefined;
  if (!heavyBlow || !rule || !conditions.has(rule.condition)) return;
  const { skill, condition } = rule;
  const title = t("Card.toKeep", {
    skill: actor.system.skillLabel(skill),
    condition: term(ruleset, `condition.${condition}`),
  });
  const state: TestState = {
    ...newRollState(ruleset.id, title),
    sides: [sideFor(actor)],
    keeps: condition,
    cause: heavyBlow,
  };
  const whisper = ownersOf(actor);
  const posted = createCard(state, { id: foundry.utils.randomID(), sender: game.user }, async (draft) => {
    await rollSide(draft, 0, { skill }, whisper);
    await testHandler.advance?.(draft);
    return { type: "test", speaker: actor, fallback: title, audience: { whisper, blind: false } };
  });
  // The damage stands, so its intent must not be reported as having failed.
  await posted.catch(console.error);
}
