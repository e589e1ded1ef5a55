import type { Card } from "../data/types.ts";
import { isSidePublic } from "../play/base/mask.ts";
import { isRowPublic, sidesOf } from "../rules/cards/sides.ts";
import type { RollState, Row, Side } from "../rules/cards/state.ts";
import { fateOf, resultOf } from "../rules/cards/verdicts.ts";

type Token = foundry.canvas.placeables.Token.Implementation;

interface Options {
  targets: Token[];
  hitTargets: Token[];
  playOnMiss: boolean;
}

declare const AutomatedAnimations: {
  playAnimation(source: Token, item: { name: string }, options: Options): Promise<unknown>;
};

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "realmspire.strike": (
        first: Actor.Implementation,
        details: { attackers: { weapon: string | null }[] },
        card: Card<"strike">,
      ) => void;
      "realmspire.useItem": (actor: Actor.Implementation, details: { item: string }, card: Card<"use">) => void;
    }
  }
}

/**
 * Left to itself, the module would take the targets of the card's author, who may be the GM. These hooks run on the
 * acting user's client only, and the module shows the animation to the others.
 */
export function registerAutomatedAnimations(): void {
  if (!game.modules.get("autoanimations")?.active) return;
  Hooks.on("realmspire.strike", (_first, { attackers }, card) => {
    const state = card.system;
    for (const [index, row] of state.rows.entries()) {
      play(card, state, state.sides[row.by], attackers[index]?.weapon, [row], () => resultOf(state, row) !== "miss");
    }
  });
  Hooks.on("realmspire.useItem", (_actor, { item }, card) => {
    const state = card.system;
    play(card, state, state.sides[0], item, state.rows, (row) => fateOf(state, row) !== "failed");
  });
}

/** Everyone sees an animation, so it leaves out all that is hidden. */
function play(
  card: ChatMessage.Implementation,
  state: RollState,
  user: Side | undefined,
  itemId: string | null | undefined,
  rows: readonly Row[],
  reaches: (row: Row) => boolean,
): void {
  const source = shownToken(user);
  if (!user || !source || !isSidePublic(user) || card.whisper.length > 0) return;
  const aimed = rows.filter((row) => isRowPublic(state, row));
  const tokensOf = (some: readonly Row[]): Token[] => some.flatMap((row) => shownToken(sidesOf(state, row)[1]) ?? []);
  const targets = tokensOf(aimed);
  if (targets.length === 0 && rows.some(({ against }) => against !== null)) return;
  // Without an item, as for an unarmed Strike, the module goes by the name.
  const item = source.actor?.items.get(itemId ?? "") ?? { name: user.title || state.title };
  const options = { targets, hitTargets: tokensOf(aimed.filter(reaches)), playOnMiss: true };
  AutomatedAnimations.playAnimation(source, item, options).catch(console.error);
}

function shownToken(side: Side | undefined): Token | undefined {
  const token = canvas.tokens?.placeables.find(({ document }) => document.uuid === side?.token);
  return token?.document.hidden ? undefined : token;
}
