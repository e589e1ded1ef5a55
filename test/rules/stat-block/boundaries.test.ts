import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../../support/runs.ts";
import { reading as read, words } from "./words.ts";

const SCORES = "STR 14, END 12, AGI 9, PER 8, INT 6, WLP 9, CHA 5, LCK 4";
const GOBLIN = `Goblin\n${SCORES}`;

const itemsOf = ({ items }) => items.map(({ name, details }) => [name, details.damage].filter(Boolean).join(" "));
const problemsOf = ({ findings }) =>
  findings.map(({ line, cause, owner, text }) => `${line} ${cause} ${owner}: ${text}`);

test("an NPC with no scores keeps its own gear, and is pointed out", () => {
  const reading = read(`Ork\n${SCORES}\nNotes: hates elves\n\nOrk Chief\nsame as the Ork\nGear: Dagger\n\n${GOBLIN}`);
  expect(reading.blocks.map((block) => [block.name, itemsOf(block), block.notes])).toEqual([
    ["Ork", [], ["hates elves"]],
    ["Ork Chief", ["Dagger"], ["same as the Ork"]],
    ["Goblin", [], []],
  ]);
  expect(reading.lines.filter(({ isFirst }) => isFirst).map(({ line }) => line)).toEqual([1, 5, 9]);
  expect(problemsOf(reading)).toEqual([
    expect.stringMatching(/^5 missing Ork Chief: Strength, /),
    "6 text Ork Chief: same as the Ork",
  ]);
});

test.each(["Notes: hates elves", "Traits: Fast", "Traits:\nFast\nGear: Rope", "Gear: Rope", "Skills: Dodge I"])(
  "a name does not vanish under %j",
  (above) => {
    for (const gap of ["\n", "\n\n"]) {
      for (const below of ["", "\nsame as the Ork", "\nGear: Dagger", `\nGear: Dagger\n${GOBLIN}`]) {
        expect(problemsOf(read(`Ork\n${SCORES}\n${above}${gap}Ork Chief${below}`)).join()).toContain("Ork Chief");
      }
    }
  },
);

test.each([
  ["Description: Small and sly.", { notes: ["Small and sly."] }],
  ["Power Rank: II", { powerRank: 2 }],
  ["Tier: Elite", { tier: "elite" }],
  ["Gear: Dagger", { items: [{ name: "Dagger" }] }],
  ["Health 30, Stamina 6, Luck 2", { fixed: { health: 30, stamina: 6, luck: 2 } }],
])("%j between a name and its scores is that NPC's", (part, expected) => {
  for (const gap of ["\n", "\n\n"]) {
    const { blocks, problems } = read(`Ork\n${SCORES}${gap}Goblin\n${part}\n${SCORES}`);
    expect(blocks).toMatchObject([read(`Ork\n${SCORES}`).blocks[0], { name: "Goblin", ...expected }]);
    expect(problems).toEqual([]);
  }
});

test("tables and text can follow each other", () => {
  const table =
    "Name\tSTR\tEND\tAGI\tPER\tINT\tWLP\tCHA\tLCK\tArmor\tHealth\tGalleons\nOrk\t1\t2\t3\t4\t5\t6\t7\t8\t3\t40\t12 gl";
  const { blocks, problems } = read(`${GOBLIN}\n\n${table}\n\nImp\nTier: Weak\n${SCORES}\nGear: Rope\n${table}`);
  const ork = { name: "Ork", armor: 3, fixed: { health: 40 }, money: 12 };
  expect(blocks).toMatchObject([{ name: "Goblin" }, ork, { name: "Imp", tier: "weak" }, ork]);
  expect(problems).toEqual([]);
});

test("attacks and traits may be described, over several lines", () => {
  const reading = read(`${GOBLIN}
Weapons and Armor
• Claws: 1d12 Rending; Reach 2m
• Rope
Actions
Spit. Ranged attack, range 20/60 ft., one target.
Hit: 5 (1d6+2) acid, and 1d4 more next round.
Flurry. It makes two attacks.
Traits
Keen Nose: It can follow any scent that is
less than a day old.
Night Eyes`);
  expect(reading.blocks[0].items.map(({ name, type, details }) => [name, type, details])).toEqual([
    ["Claws", "weapon", { damage: "1d12", reach: "2" }],
    ["Rope", undefined, {}],
    ["Spit", "weapon", { damage: "1d6 + 2", "range.normal": "6", "range.long": "18", ranged: "true" }],
    ["Flurry", "perk", {}],
    ["Keen Nose", "perk", {}],
    ["Night Eyes", "perk", {}],
  ]);
  expect(reading.blocks[0].items[4].printed).toBe("It can follow any scent that is less than a day old.");
  expect(reading.findings).toMatchObject([
    { line: 4, cause: "form" },
    { line: 7, cause: "form" },
  ]);
});

const NAMES = ["Ork Raider", "Cave Troll", "Grukk", "Old Marsh Hag", "Bandit 2", "Тролль", "山賊", "goblin", "Dagger"];
const PARTS = [
  [
    "Skills",
    "Fighting Style II, Sleight of Hand I",
    { skills: { fightingStyle: { rank: 2 }, sleightOfHand: { rank: 1 } } },
  ],
  ["Gear", "Chain Shirt, 3 x Torch, Rope", { items: ["Chain Shirt", "Torch", "Rope"] }],
  ["Attacks", "Great Claws 2d6, Bite (1d10)", { items: ["Great Claws 2d6", "Bite 1d10"] }],
  [
    "Traits",
    "Regeneration 5, Dark Sight, Weakness (fire)",
    { items: ["Regeneration 5", "Dark Sight", "Weakness (fire)"] },
  ],
  ["Notes", "Hates Elves and serves the Red King", { notes: "Hates Elves and serves the Red King" }],
  ["Power Rank", "III", { powerRank: 3 }],
  ["Tier", "Elite", { tier: "elite" }],
  ["Galleons", "25", { money: 25 }],
  ["HP", "60, AR 3, Speed 9 m", { fixed: { health: 60, speed: 9 }, armor: 3 }],
] as const;

function wrapped(text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    if (lines.at(-1) && lines.at(-1).length + word.length >= width) lines.push(word);
    else lines.push(`${lines.pop()} ${word}`.trim());
  }
  return lines.join("\n");
}

const layout = fc.record({
  width: fc.oneof(fc.integer({ min: 16, max: 60 }), fc.constant(999)),
  hasColon: fc.boolean(),
  gap: fc.constantFrom("\n", "\n", "\n\n"),
});
const npc = fc.record({
  scores: fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 8, maxLength: 8 }),
  parts: fc.shuffledSubarray([...PARTS]),
  scoresAt: fc.nat(PARTS.length),
  layouts: fc.array(layout, { minLength: PARTS.length + 1, maxLength: PARTS.length + 1 }),
  gap: fc.constantFrom("\n", "\n\n"),
});

function printed(name, { scores, parts, scoresAt, layouts, gap }) {
  const keys = Object.keys(words.attributes);
  const scoreText = keys.map((key, index) => `${words.attributes[key].at(-1)} ${scores[index]}`).join(", ");
  const body = parts.toSpliced(scoresAt, 0, ["", scoreText]).map(([label, text], index) => {
    const { width, hasColon, gap: above } = layouts[index];
    return above + wrapped(label ? `${label}${hasColon ? ":" : ""} ${text}` : text, width);
  });
  const given = Object.assign({ skills: {}, fixed: {}, notes: "" }, ...parts.map((part) => part[2]));
  const items = parts.flatMap((part) => part[2].items ?? []).toSorted();
  const expected = { ...given, name, items, publicNotes: [] };
  return {
    text: gap + name + body.join(""),
    expected: { ...expected, scores: Object.fromEntries(keys.map((key, index) => [key, scores[index]])) },
  };
}

const canonical = (value) =>
  JSON.stringify(value, (_, each) => (each?.constructor === Object ? Object.entries(each).toSorted() : each));

test("however their parts are shuffled, wrapped and spaced, each NPC comes back right or has a doubt on it", () => {
  const counts = { right: 0, quiet: 0, all: 0 };
  const check = (names, npcs) => {
    const written = npcs.map((each, index) => printed(names[index], each));
    const text = written.map((each) => each.text).join("");
    const { blocks, lines, findings: problems } = read(text);
    const found = blocks.map((block) =>
      canonical({ ...block, items: itemsOf(block).toSorted(), notes: block.notes.join(" ") }),
    );
    let last = 1;
    for (const { expected, text: own } of written) {
      // Its name may have been joined to a line above.
      const start = lines.findLast(({ line }) => line <= last + 1)?.line ?? 0;
      last += own.split("\n").length - 1;
      const isRight = found.includes(canonical(expected));
      const isNamed = problems.some(({ owner, line }) => owner === expected.name || (line >= start && line <= last));
      expect(isRight || isNamed, `${expected.name} in:${text}\n${JSON.stringify([blocks, problems])}`).toBe(true);
      counts.right += Number(isRight);
      counts.quiet += Number(!isNamed);
      counts.all++;
    }
    if (problems.length === 0) expect(blocks).toHaveLength(npcs.length);
  };
  const names = fc.shuffledSubarray(NAMES, { minLength: 4 });
  fc.assert(fc.property(names, fc.array(npc, { minLength: 2, maxLength: 4 }), check), {
    seed: 4,
    numRuns: runs(150, 1000),
  });
  // A reader that complained of everything would pass the check above.
  expect(counts.right / counts.all).toBeGreaterThan(0.9);
  expect(counts.quiet / counts.all).toBeGreaterThan(0.5);
});
