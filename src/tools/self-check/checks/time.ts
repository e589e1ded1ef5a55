import { startOf, updateForDuration, updateForStart } from "../../../compat/effect-duration.ts";
import { isFoundry14 } from "../../../compat/generation.ts";
import { redrawToken } from "../../../compat/token-redraw.ts";
import { requirePlayable, requireSaved } from "../../../play/base/checks.ts";
import { SYSTEM_ID, worldRuleset } from "../../../settings.ts";
import { soon, type Checks } from "../check.ts";

/** They leave the clock alone, since a calendar module would act on its moving. */
export const TIME_CHECKS: Checks = {
  worldTime: {
    expected: { hasStart: true, active: [true, false], hasRound: true, hasToken: true },
    async observe(scratch) {
      const actor = await scratch.creature();
      const token = await scratch.token(actor);
      const before = game.time.worldTime;
      const data = { name: scratch.name, ...updateForDuration({ count: 600, units: "seconds" }) };
      const effect = requireSaved(
        (await actor.createEmbeddedDocuments("ActiveEffect", [data as ActiveEffect.CreateData]))?.[0],
      );
      const [hasStart, wasActive] = [(startOf(effect) ?? -Infinity) >= before, effect.active];
      await effect.update(updateForStart(before - 600));
      return {
        hasStart,
        active: [wasActive, effect.active],
        hasRound: CONFIG.time.roundTime === worldRuleset().time.round,
        hasToken: actor.getDependentTokens().some(({ id }) => id === token.id),
      };
    },
  },

  tokenBars: {
    expected: { hasBar: true, follows: true },
    async observe(scratch) {
      const token = await scratch.token(await scratch.creature());
      const { max = 0 } = (token.getBarAttribute("bar1") ?? {}) as { max?: number };
      // A house rule leaves the figure that Foundry 14 keeps on the token out of date in the same way.
      if (isFoundry14()) Object.assign(token.bar1, { max: max + 1 });
      redrawToken(token);
      const shown = isFoundry14() ? token.bar1 : token.getBarAttribute("bar1");
      return { hasBar: max > 0, follows: foundry.utils.getProperty(shown ?? {}, "max") === max };
    },
  },

  tokenLightDrawn: {
    expected: { drawn: [true, false] },
    async observe(scratch) {
      const token = await scratch.token(await scratch.creature());
      // Nobody views this scene, so this notes each light that the canvas would be asked to draw.
      const asked: boolean[] = [];
      Object.defineProperty(token, "redrawLight", { value: () => asked.push(token.light.dim > 0) });
      const data = { name: scratch.name, flags: { [SYSTEM_ID]: { light: { bright: 1, dim: 2 } } } };
      const actor = requirePlayable(token.actor);
      const effects = await actor.createEmbeddedDocuments("ActiveEffect", [data as ActiveEffect.CreateData]);
      await soon(() => asked.length > 0);
      await effects?.[0]?.delete();
      await soon(() => asked.length > 1);
      return { drawn: asked };
    },
  },

  tokenLight: {
    expected: { lit: true, stored: 0, dark: true, redraws: true },
    async observe(scratch) {
      const token = await scratch.token(await scratch.creature());
      const data = { name: scratch.name, flags: { [SYSTEM_ID]: { light: { bright: 1, dim: 2 } } } };
      const effects = await requirePlayable(token.actor).createEmbeddedDocuments("ActiveEffect", [
        data as ActiveEffect.CreateData,
      ]);
      const lit = await soon(() => token.light.dim > 0);
      const stored = token._source.light.dim;
      await effects?.[0]?.delete();
      const redraws = "initializeSources" in foundry.canvas.placeables.Token.prototype;
      return { lit, stored, dark: await soon(() => token.light.dim === 0), redraws };
    },
  },
};
