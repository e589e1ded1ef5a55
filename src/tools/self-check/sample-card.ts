import type { PlayableActor } from "../../data/types.ts";
import { throwTest } from "../../dice/rolls.ts";
import { planTest } from "../../play/cards/questions.ts";
import { asking } from "../../play/changes/foundry-world.ts";
import { bareActivation } from "../../rules/cards/activation.ts";
import { sideFor } from "../../rules/cards/sides.ts";
import { firstKey } from "./check.ts";

/** Data that serves every type of card: each schema drops what is not its own. One side has rolled, and one must answer. */
export async function sampleCard(actor: PlayableActor): Promise<object> {
  const { name, uuid, img, system } = actor;
  const { ruleset } = system.creature;
  const attribute = firstKey(system.attributes);
  const { setup, title } = planTest(actor, { attribute });
  const roll = await throwTest(ruleset.mechanic, setup);
  const waiting = asking(sideFor)(actor, { attribute });
  const rolled = { ...waiting, title, test: roll.test, choice: "accept" };
  const thrown = { faces: [3], sum: 3 };
  const attack = { ranged: false, dice: "1d6", bonuses: [], damage: thrown };
  return {
    rolls: [roll],
    content: "<p></p>",
    system: {
      ruleset: ruleset.id,
      title,
      sides: [rolled, rolled, waiting],
      rows: [1, 2].map((against) => ({ by: 0, against, shield: 0, ...attack })),
      activation: bareActivation(title, [
        { kind: "heal", to: "target", amount: "3", free: true, rises: false, each: false },
      ]),
      action: `rest.${firstKey(ruleset.rests)}`,
      changes: [{ kind: "action", id: "", actor: uuid, pools: { health: 1 }, scores: {}, added: [], removed: [] }],
      from: { uuid, name },
      to: { uuid, name },
      goods: [{ id: "", name, img, quantity: 1, contents: [] }],
    },
  };
}

/** Draws a message that is never saved, so that no other client hears of it. */
export async function drawnCard(data: object): Promise<Element | null> {
  const message = new ChatMessage.implementation({ _id: foundry.utils.randomID(), ...data });
  return (await message.renderHTML()).querySelector(".rs-card");
}
