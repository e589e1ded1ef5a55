// Times the rules by themselves, on plain values, as the forecast plays them.

import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { newAbility } from "../../../src/rules/abilities/ability.ts";
import { playStrike } from "../../../src/rules/actions/strike.ts";
import { PlainWorld } from "../../../src/rules/cards/plain-world.ts";
import { Fight } from "../../../src/rules/forecast/fight.ts";
import { settle } from "../../../src/rules/forecast/tactics.ts";
import { realmspire } from "../../../src/rules/games/realmspire.ts";
import { profileOf } from "../../rules/laws/table.ts";

const FLAMING = [
  { id: "a", when: "onHit", outcomes: [{ kind: "extraDamage", amount: "1d6", type: "fire" }] },
  { id: "a", when: "whenHit", outcomes: [{ kind: "lessDamage", amount: "1" }] },
].map(newAbility);

const NOW = { time: 0, roundLength: 6, combats: [] };

function fighter(id, abilities) {
  const weapon = { name: "Sword", ranged: false, dice: "1d8", damageType: "physical", damaged: 0 };
  const context = { tags: ["strike", "melee"], damageTypes: ["physical"] };
  const attack = { weapon, context, terms: { skill: realmspire.combat.attackSkill } };
  const profile = { ...profileOf(realmspire, id, abilities, ""), id };
  // The forecast has each creature from its actor, and so does not work it out again for every fight.
  const { creature } = new PlainWorld({ roll: () => 1 }).add(profile, id, NOW);
  return { profile, creature, initiativeKey: id, isFighting: false, attacks: [attack] };
}

/** The best of three runs, in seconds. */
function bestTime(task) {
  const times = [0, 1, 2].map(() => {
    const before = performance.now();
    task();
    return (performance.now() - before) / 1000;
  });
  return Math.min(...times);
}

export function timeFights(seed) {
  const generator = xoroshiro128plus(seed);
  const roll = (faces) => uniformInt(generator, 1, faces);
  const strikesASecond = (abilities) => {
    const [a, b] = ["a", "b"].map((id) => fighter(id, abilities));
    const seconds = bestTime(() => {
      for (let pair = 0; pair < 2000; pair++) {
        const world = new PlainWorld({ roll });
        const [attacker, target] = [a, b].map((each) => world.add(each.profile, each.profile.id, NOW, each));
        const order = { ...a.attacks[0], attacker, target };
        for (let count = 0; count < 5; count++)
          world.play(
            settle(
              world,
              world.play(playStrike(world, [order], { title: "", img: "", seenBy: null, throwsAhead: false })),
            ),
          );
      }
    });
    return (Math.round(10 / seconds) * 1000).toLocaleString("en");
  };
  const sides = [4, 6].map((count, side) =>
    Array.from({ length: count }, (_, at) => fighter(`${side}${at}`, side ? [] : FLAMING)),
  );
  const seconds = bestTime(() => {
    for (let fight = 0; fight < 1000; fight++) new Fight(sides, NOW, roll).play();
  });
  return [
    "| The rules without Foundry | Speed |",
    "| --- | --- |",
    `| A Strike, its defence and its Apply | ${strikesASecond([])} a second |`,
    `| The same, with an ability on each side | ${strikesASecond(FLAMING)} a second |`,
    `| 1,000 fights of four with abilities against six | ${seconds.toFixed(1)} s |`,
  ].join("\n");
}
