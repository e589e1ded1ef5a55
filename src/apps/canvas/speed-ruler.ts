import { distanceThisRound } from "../../play/cards/questions.ts";
import { paceOf, type Pace } from "../../rules/combat/pace.ts";

import TokenRuler = foundry.canvas.placeables.tokens.TokenRuler;

const COLORS: Record<Pace, number> = { within: 0x3fb8a0, double: 0xf2c14e, beyond: 0xd9423a };

export class SpeedRuler extends TokenRuler {
  protected override _getSegmentStyle(waypoint: TokenRuler.Waypoint): ReturnType<TokenRuler["_getSegmentStyle"]> {
    return { ...super._getSegmentStyle(waypoint), ...this.#colorAt(waypoint) };
  }

  protected override _getGridHighlightStyle(
    waypoint: TokenRuler.Waypoint,
    offset: foundry.grid.BaseGrid.Offset3D,
  ): TokenRuler.GridHighlightStyle {
    return { ...super._getGridHighlightStyle(waypoint, offset), ...this.#colorAt(waypoint) };
  }

  /** Everyone sees a ruler, and its colour would tell players an NPC's speed. */
  #colorAt({ actionConfig, measurement }: TokenRuler.Waypoint): { color?: number } {
    const { actor, parent: scene } = this.token.document;
    if (actionConfig.teleport || !actor?.isPlayable() || !actor.testUserPermission(game.user, "OBSERVER")) return {};
    const pace = paceOf(actor.system.creature, measurement.cost, scene?.grid.units ?? "", distanceThisRound(actor));
    return pace ? { color: COLORS[pace] } : {};
  }
}
