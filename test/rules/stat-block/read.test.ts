import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeBlock } from "../../../src/rules/stat-block/write.ts";
import { runs } from "../../support/runs.ts";
import { reading, words } from "./words.ts";

const SCORES = "STR 14, END 12, AGI 9, PER 8, INT 6, WLP 9, CHA 5, LCK 4";
const SKILLS = "Skills: Fighting Style II, Athletics I";
const GEAR = "Gear: Chain Shirt, 3 x Torch";
const ORK = `Ork Raider\n${SCORES}\n${SKILLS}\n${GEAR}`;
const HEADER = "Name,STR,END,AGI,PER,INT,WLP,CHA,LCK,Skills,Gear";
const ROW = 'Ork Raider,14,12,9,8,6,9,5,4,"Fighting Style II, Athletics I","Chain Shirt, 3 x Torch"';
const TABBED = "Ork Raider\t14\t12\t9\t8\t6\t9\t5\t4\tFighting Style II, Athletics I\tChain Shirt, 3 x Torch";

const ork = {
  name: "Ork Raider",
  scores: { strength: 14, endurance: 12, agility: 9, perception: 8, intellect: 6, willpower: 9, charisma: 5, luck: 4 },
  skills: { fightingStyle: { rank: 2 }, athletics: { rank: 1 } },
  gear: ["1 chain shirt", "3 torch"],
  notes: [],
};

function read(text) {
  const { blocks, problems } = reading(text);
  return {
    npcs: blocks.map(({ name, scores, skills, items, notes }) => {
      const gear = items.map((item) => `${item.quantity ?? 1} ${item.name.toLowerCase().replace("- ", "")}`);
      return { name, scores, skills, gear, notes };
    }),
    problems,
  };
}

const withScores = (scores) => ORK.replace(SCORES, scores);
const withSkills = (skills) => ORK.replace(SKILLS, skills);
const withGear = (gear) => ORK.replace(GEAR, gear);

describe.each(
  Object.entries({
    "the plain form": ORK,
    "Windows line ends and a byte-order mark": `\uFEFF${ORK.replaceAll("\n", "\r\n")}`,
    "no-break spaces": ORK.replaceAll(" ", "\u00A0"),
    "double spacing": ORK.replaceAll("\n", "\n\n"),
    "full names in any case and order": withScores(
      "luck 4; CHARISMA: 5; Willpower=9; intellect 6; per 8; Agi. 9; end12; Strength - 14",
    ),
    "scores with bonuses": withScores(
      "STR 14 (7) END 12 (+6) AGI 9(4) PER 8 (4) INT 6 (3) WLP 9 (4) CHA 5 (2) LCK 4 (2)",
    ),
    "commas with no spaces": withScores(SCORES.replaceAll(", ", ",")),
    "numbers first": withScores("14 STR, 12 END, 9 AGI, 8 PER, 6 INT, 9 WLP, 5 CHA, 4 LCK"),
    "a label for the scores": withScores(`Attributes: ${SCORES}`),
    "full-width digits": ORK.replace("14", "１４"),
    "scores under Abilities": withScores(`Abilities: ${SCORES}`),
    "a bullet for each score": withScores(`• ${SCORES.replaceAll(", ", "\n• ")}`),
    "a word to a line, as from a PDF": withScores(SCORES.replaceAll(/,? /g, "\n")),
    "a row of attributes over a row of scores": withScores("STR END AGI PER INT WLP CHA LCK\n14 12 9 8 6 9 5 4"),
    "scores wrapped anywhere": withScores(SCORES.replace("AGI ", "AGI\n").replace("WLP", "\nWLP")),
    "ranks as numbers": withSkills("skills: fighting style 2; ATHLETICS: 1."),
    "ranks in brackets": withSkills("Skills - Fighting Style (rank 2) and Athletics (I)"),
    "ranks after the word": withSkills("Skills Fighting Style rank ii\tAthletics Rank 1"),
    "skills with no label": withSkills("Fighting Style II, Athletics I"),
    "skills wrapped inside an entry": withSkills("Skills: Fighting\nStyle II, Ath-\nletics I"),
    "skills as a list": withSkills("Skills:\n- Fighting Style II\n- Athletics I"),
    "gear wrapped inside a name": withGear("Gear: Chain\nShirt, 3 x\nTorch"),
    "a count after the name": withGear("Equipment: a chain shirt, Torch ×3"),
    "a count in brackets": withGear("Gear: Chain Shirt • Torch (3)"),
    "sections in another order": `Ork Raider\n${GEAR}\n${SKILLS}\n${SCORES}`,
    "a label for the name": `Name: ${ORK}`,
    "all on one line": `Ork Raider: ${SCORES}. ${SKILLS}. ${GEAR}`,
    "all on one line, with only spaces": `Ork Raider ${SCORES} ${SKILLS} ${GEAR}`,
    "a label for the scores with no colon": withScores(`Stats ${SCORES}`),
    "rows of attributes and scores with commas": withScores("STR,END,AGI,PER,INT,WLP,CHA,LCK\n14,12,9,8,6,9,5,4"),
    "a time and a speaker on each line": ORK.replaceAll(/^/gm, "[20:14] Sam: "),
    "a time on each line": ORK.replaceAll(/^/gm, "[20:14:05] "),
    "a speaker on each line": ORK.replaceAll(/^/gm, "<Sam> "),
    "a quotation from chat": ORK.replaceAll(/^/gm, "> "),
    "a code block": `\`\`\`\n${ORK}\n\`\`\``,
    Markdown: `## Ork Raider\n\n|STR|END|AGI|PER|INT|WLP|CHA|LCK|\n|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|\n|14 (+7)|12|9|8|6|9|5|4|\n\n- **Skills** Fighting Style II, Athletics I\n- **Gear:** *Chain Shirt*, 3 x Torch\n---`,
  }),
)("%s", (_, text) => {
  test("alone", () => expect(read(text)).toEqual({ npcs: [ork], problems: [] }));
  test.each(["\n", "\n\n"])("twice, with %j between", (gap) => {
    expect(read(text + gap + text)).toEqual({ npcs: [ork, ork], problems: [] });
  });
});

test.each(
  Object.entries({
    commas: `${HEADER}\n${ROW}\n,,,\n\n${ROW}\n`,
    tabs: `${HEADER.replaceAll(",", "\t")}\n${TABBED}\n${TABBED}`,
    semicolons: `sep=;\n${HEADER}\n${TABBED}\n${TABBED}`
      .replace(HEADER, HEADER.replaceAll(",", ";"))
      .replaceAll("\t", ";"),
    "a repeated header": `${HEADER}\n${ROW}\n${HEADER}\n${ROW}`,
    "another heading for names": `${HEADER.replace("Name", "Foe")}\n${ROW}\n${ROW}`,
    "a second header in another order": `${HEADER}\n${ROW}\n\nGear;Skills;LCK;CHA;WLP;INT;PER;AGI;END;STR;Name\n${TABBED.split("\t").toReversed().join(";")}`,
    "spaces round quoted cells": `${HEADER}${`\n${ROW.replaceAll(',"', ' , "')} `.repeat(2)}`,
    "a column for each skill": `${HEADER.replace("Skills", "Fighting Style,Athletics,Dodge")}${`\n${ROW.replace(/".*?"/, "II,1,")}`.repeat(2)}`,
    Markdown: `|${HEADER.replaceAll(",", "|")}|\n|---|---|${`\n|${TABBED.replaceAll("\t", " | ")}|`.repeat(2)}`,
  }),
)("rows with %s", (_, text) => expect(read(text)).toEqual({ npcs: [ork, ork], problems: [] }));

test.each([`Session 4,,\n\n${HEADER}\n${ROW}`, `Session 4\n\n${ORK}`, `Session 4\n${ORK}`, `# Session 4\n## ${ORK}`])(
  "a title is named, and is no NPC: %#",
  (text) => {
    expect(read(text)).toMatchObject({
      npcs: [ork],
      problems: [expect.stringMatching(/^1 nowhere (# )?Session 4,*$/)],
    });
  },
);

test.each([
  [
    withSkills(`${SKILLS}, Juggling II, Dodge IX, Stealth`),
    ["3 skill Juggling II", "3 skill Dodge IX", "3 skill Stealth"],
  ],
  [withSkills(`${SKILLS}, Athletics III`), ["3 twice Athletics III"]],
  [withGear(`${GEAR}, Moon <b>Blade</b>`), ["4 item Moon <b>Blade</b>"]],
  [withScores(`${SCORES}, Mood 30, STR 2`), ["2 label Mood 30", "2 twice STR 2"]],
  [`${ORK}\nHates elves, and dwarves.`, ["5 text Hates elves, and dwarves."]],
  [`${ORK}\n\nStrength 18 is needed to lift his axe.`, ["6 text Strength 18 is needed to lift his axe."]],
  [ORK.replace("\n", "\n*Large brute*\n"), ["2 text Large brute"]],
  [ORK.replace("\n", "\nMedium humanoid\n"), ["2 text Medium humanoid"]],
  [ORK.replace("\n", "\nOrc Warlord\n"), ["2 text Orc Warlord"]],
  [ORK.replace("\n", "\n\nMedium humanoid\n\n"), ["3 text Medium humanoid"]],
  [`${ORK}\nA brute who hates elves, a dagger, and a rope.`, ["5 text A brute who hates elves, a dagger, and a rope."]],
  [
    `${ORK}\nA brute who hates elves,\na dagger, and a rope.`,
    ["5 text A brute who hates elves,", "6 text a dagger, and a rope."],
  ],
  [`${ORK}\n\nIn a rage he has STR 18, END 14, AGI 9`, ["6 text In a rage he has STR 18, END 14, AGI 9"]],
  [`${HEADER.replace("Name", "Enemy,Role")}\n${ROW.replace(",", ",Brute,")}`, ["2 label Role: Brute"]],
  [`${HEADER},Mood\n${ROW},sour`, ["2 label Mood: sour"]],
])("what is not understood is shown by line and kept: %#", (text, problems) => {
  const notes = problems.map((problem) => problem.replace(/^\d+ \w+ /, ""));
  expect(read(text)).toEqual({ npcs: [{ ...ork, notes }], problems });
});

test.each([
  ["Ork, the Red,14,12,9,8,6,9,5,4", "shortRow"],
  ["Ork,14,5,12,9,8,6,9,5,4,,", "longRow"],
  [`${ROW},loud`, "longRow"],
  ['"Gob,1,2', "longRow"],
  ["Total,14,12", "nowhere"],
])("the row %j makes no NPC, and costs no other row", (row, cause) => {
  expect(read(`${HEADER}\n${ROW}\n${row}\n${ROW}`)).toEqual({ npcs: [ork, ork], problems: [`3 ${cause} ${row}`] });
});

test.each(["STR 14.5", "STR 14,5", "STR -3", "STR 0", "STR 3d6", "STR high", "STR 14-16", "STR 14/7"])(
  "%s is no score",
  (typed) => {
    const { npcs, problems } = read(ORK.replace("STR 14", typed));
    expect(npcs).toMatchObject([{ name: "Ork Raider", notes: [typed] }]);
    expect(npcs[0].scores).toEqual({ ...ork.scores, strength: undefined });
    expect(problems).toContain("1 missing Strength");
  },
);

test("a bonus that does not fit is pointed out", () => {
  expect(read(ORK.replace("14", "14 (2)"))).toEqual({
    npcs: [{ ...ork, notes: ["STR 14 (2)"] }],
    problems: ["2 form STR 14 (2)"],
  });
});

test("a block with no name says so, and text with no block is all reported", () => {
  expect(read(`${ORK}\n\n${SCORES}`).problems).toEqual(["6 noName Unnamed NPC"]);
  expect(read("Hello\nthere")).toEqual({ npcs: [], problems: ["1 nowhere Hello", "2 nowhere there"] });
});

test("rows with no names say so, and a name keeps its joined emoji", () => {
  expect(read(`${HEADER.slice(5)}\n${ROW.slice(11)}`).problems).toEqual(["2 noName Unnamed NPC"]);
  expect(read(`👨‍🔧 ${ORK}`).npcs[0].name).toBe("👨‍🔧 Ork Raider");
});

test("notes run on until the next name", () => {
  const { npcs, problems } = read(`${ORK}\nNotes: Loud.\nLuck is not his friend\nOwes *money*.\n${ORK}`);
  expect(npcs).toEqual([{ ...ork, notes: ["Loud.", "Luck is not his friend", "Owes *money*."] }, ork]);
  expect(problems).toEqual([]);
});

test("lines are counted through a cell that has several", () => {
  const { npcs, problems } = read(`${HEADER},Notes\n${ROW},"one\ntwo"\n${ROW.replace("14", "x")},\nOrk,"14`);
  expect(npcs[0].notes).toEqual(["one", "two"]);
  expect(problems).toEqual(["4 missing Strength", "4 value STR x", '5 longRow Ork,"14']);
});

test.each(["\n", "\n\n"])("each block keeps its own name and subtitle, with %j between", (gap) => {
  const text = ORK.replace("\n", "\nMedium humanoid\n") + gap + ORK.replace("Ork Raider", "Goblin\nSmall humanoid");
  expect(read(text).npcs).toEqual([
    { ...ork, notes: ["Medium humanoid"] },
    { ...ork, name: "Goblin", notes: ["Small humanoid"] },
  ]);
});

test("a name that looks like a subtitle or a speaker is still a name", () => {
  const names = (text) => read(text).npcs.map(({ name }) => name);
  expect(names(`Large spider\n${SCORES}`)).toEqual(["Large spider"]);
  expect(names(`Goblin: ${SCORES}\nGoblin: ${SCORES}`)).toEqual(["Goblin", "Goblin"]);
});

test("a page's number is no count, rank or score", () => {
  expect(read(withGear("Gear: Dagger,\n47\nTorch")).npcs[0]).toMatchObject({
    gear: ["1 dagger"],
    notes: ["47", "Torch"],
  });
  expect(read(withSkills("Skills: Dodge\n2")).npcs[0].skills).toEqual({});
  expect(read(ORK.replace("END ", "END\n47\n")).npcs[0].scores).not.toHaveProperty("endurance");
});

test("a name may have quotation marks in it", () => {
  expect(read(`${HEADER}\n${ROW.replace("Ork", '"Lucky"')}`).npcs).toEqual([{ ...ork, name: '"Lucky" Raider' }]);
});

test.each(["Session 4: the raid", "sep=arate", "Name the foes,,"])(
  "the title %j above a header is reported",
  (title) => {
    const problems = [`1 nowhere ${title}`];
    expect(read(`${title}\n${HEADER}\n${ROW}`)).toEqual({ npcs: [ork], problems });
  },
);

test("the limits", () => {
  expect(read(`${ORK}\n`.repeat(2000)).npcs).toHaveLength(2000);
  expect(() => read(`${ORK}\n`.repeat(2001))).toThrow("npcs");
  expect(() => read(HEADER + `\n${ROW}`.repeat(2001))).toThrow("npcs");
  const long = `${"x".repeat(2000)} [gear]`;
  expect(read(withGear(`${GEAR}, ${long}`))).toEqual({
    npcs: [{ ...ork, notes: [long] }],
    problems: [`4 item ${long}`],
  });
  expect(() => read("é".repeat(500_001))).toThrow("bytes");
  expect(() => read("a,b\n".repeat(50_001))).toThrow("parts");
  expect(() => read(withGear(`Gear: ${"Tooth [gear], ".repeat(10_001)}`))).toThrow("described");
  expect(() => read(withSkills(`Skills: ${"Sailing I (AGI), ".repeat(101)}`))).toThrow("skills");
});

const scrap = fc.constantFrom(
  ...`${ORK} ${HEADER} Notes: Name: Luck none x and Medium Session`.split(/\b/),
  "[20:14] Sam: ",
  `\n${HEADER}\n`,
  ...'\n\n\t"()[]*_>#|;\\'.split(""),
);
const junk = fc.array(fc.oneof({ arbitrary: scrap, weight: 5 }, fc.string({ unit: "binary", maxLength: 3 })), {
  maxLength: 60,
});

test("any text is read without a crash, and problems name real lines", () => {
  const check = (parts) => {
    const text = parts.join("");
    const count = text.split(/[\n\r\f\u0085\u2028\u2029]/).length;
    expect(reading(text).findings.filter(({ line }) => line < 1 || line > count)).toEqual([]);
  };
  fc.assert(fc.property(junk, check), { seed: 1, numRuns: runs(300, 2000) });
});

test("a strange word is never dropped, wherever it is put", () => {
  const check = (source, at) => {
    // Past the heading of the names, which may be anything.
    const place = 5 + (at % (source.length - 4));
    const { lines } = reading(`${source.slice(0, place)} zyzzyva ${source.slice(place)}`);
    expect(JSON.stringify(lines.map(({ marks }) => marks))).toContain("zyzzyva");
  };
  fc.assert(fc.property(fc.constantFrom(`${ORK}\n\n${ORK}`, `${HEADER}\n${ROW}\n${ROW}`), fc.nat(), check), {
    seed: 2,
    numRuns: runs(150, 1000),
  });
});

test("what is written is read back", () => {
  const line = junk
    .map((parts) =>
      parts
        .slice(0, 8)
        .join("")
        .replaceAll(/[\n\r\f\u0085\u2028\u2029]/g, " ")
        .trim()
        .normalize(),
    )
    .filter(Boolean);
  const rank = fc.integer({ min: 0, max: 5 });
  const item = fc.record({
    section: fc.constant("gear"),
    name: line,
    quantity: fc.option(fc.nat(999)),
    type: fc.constant("gear"),
    details: fc.dictionary(fc.constantFrom("bulk", "use.formula"), line, { noNullPrototype: true }),
  });
  const block = fc.record({
    name: line,
    scores: fc.record(
      Object.fromEntries(Object.keys(ork.scores).map((key) => [key, fc.integer({ min: 1, max: 999 })])),
    ),
    skills: fc.dictionary(
      fc.constantFrom(...Object.keys(words.skills)),
      fc.record({ rank, note: line }, { requiredKeys: ["rank"] }),
    ),
    items: fc.array(item, { maxLength: 4 }),
    fixed: fc.dictionary(fc.constantFrom("health", "speed"), fc.integer({ min: 1, max: 999 })),
    notes: fc.array(line, { maxLength: 3 }),
    publicNotes: fc.array(line, { maxLength: 2 }),
  });
  const check = (blocks) => {
    const text = blocks.map((each) => writeBlock(each, words)).join("\n\n");
    const back = reading(text);
    expect([back.blocks, back.problems], text).toEqual([blocks, []]);
  };
  fc.assert(fc.property(fc.array(block, { maxLength: 3 }), check), { seed: 3, numRuns: runs(150, 1000) });
});
