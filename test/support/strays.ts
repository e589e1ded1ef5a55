import fc from "fast-check";

/** None of these is a word of the grammar, which `or`, the `x` of a count and the `+` of a bullet are. */
const WORDS = ["acid", "Acid", "twice a day", "not", "each", "minor", "only", "?", "~~", "%"];
const figure = fc.integer({ min: 13, max: 97 }).chain((number) => {
  const forms = ["#", "+#", "-#", "#%", "#'", "# m", "# lb", "#d6", "d#", "#/#", "#-99", "x#"];
  return fc.constantFrom(...forms.map((form) => form.replaceAll("#", `${number}`)));
});
const stray = fc
  .tuple(fc.oneof(fc.constantFrom(...WORDS), fc.stringMatching(/^[zq][a-z]{3,7}$/), figure), fc.nat(4))
  .map(([text, style]) => (style === 0 ? `(${text})` : text));

/** A clean text, and the same with an extra word or figure before or after any of its words. */
export function withStray(texts: fc.Arbitrary<string>) {
  return fc.tuple(texts, stray, fc.nat()).map(([clean, added, at]) => {
    const places = [...clean.matchAll(/(?=[ ,;)\t])|(?<=[(\t])|^|$/gm)].map(({ index }) => index);
    const place = places[at % places.length];
    const text = `${clean.slice(0, place)} ${added} ${clean.slice(place)}`;
    return { clean, stray: added, text: text.replaceAll(/ +(?=[ ,;)\t]|$)|(?<=^|[(\t]) +/gm, "") };
  });
}

/** Whether what was read holds the stray, and still has every number that it had without it. */
export function isAccountedFor(added: string, before: unknown, after: unknown): boolean {
  const [was, now] = [before, after].map((read) =>
    JSON.stringify(read, (key, value) => (key === "printed" ? "" : value)),
  );
  const [numbers, left] = [was, now].map((text): string[] => text.match(/-?\d+(?:\.\d+)?/g) ?? []);
  const isKept = numbers.every((number) => left.includes(number) && left.splice(left.indexOf(number), 1));
  const [core] = /\d+|[a-z]+/i.exec(added.replace(/x(?=\d)/, "")) ?? [added];
  return isKept && now.split(core).length > was.split(core).length;
}
