// What abilities cost: in preparing an actor, and in the dialog's odds.
import { EXAMPLES } from "../../support/example-abilities.ts";
import { action, changed, click, closeWindows, find, opened, sheetOf } from "./hands.ts";
import { someCreature, times } from "./inputs.ts";

const EXAMPLE_ABILITIES = Object.values(EXAMPLES).flatMap(({ system }) => system.abilities);
const SWITCH = { when: "beforeTest", optional: true, outcomes: [{ kind: "modifier", value: "PER" }] };

/** The same 25 perks, with 4 abilities each or with none. One ability in four is a switch on every test. */
function gifted(each) {
  const ability = (index) => (index % 4 ? EXAMPLE_ABILITIES[index % EXAMPLE_ABILITIES.length] : SWITCH);
  const perks = times(25, (perk) => ({
    name: `Knack ${perk}`,
    type: "perk",
    system: { abilities: times(each, (index) => ({ ...ability(4 * perk + index), id: `a${index}` })) },
  }));
  return { ...someCreature("character", 0), name: "Gifted", items: perks };
}

function preparing(each) {
  let actors;
  return () => {
    actors ??= times(1000, () => new Actor.implementation(gifted(each)));
    return () => actors.forEach((actor) => actor.prepareData());
  };
}

async function switching() {
  await closeWindows();
  const sheet = await sheetOf(game.actors.getName("Gifted") ?? (await Actor.create(gifted(4))), "play");
  const { element } = await opened(() => click(action(sheet, "testAttribute"), false));
  const box = find(element, '[name^="ability:"]');
  return () => changed(find(element, ".rs-odds"), () => box.click());
}

export const ABILITIES = {
  "Odds after a click, with 100 abilities": switching,
  "Prepare 1,000 actors with no abilities": preparing(0),
  "Prepare 1,000 actors with 100 abilities": preparing(4),
};
