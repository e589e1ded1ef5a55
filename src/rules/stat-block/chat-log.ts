import type { Vocabulary } from "./vocabulary.ts";

const CLOCK = String.raw`(?:[\d./-]{6,10},? )?\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]m)?(?:, [\d./-]{6,10})?`;
const TIME = new RegExp(String.raw`^\s?(?:[[(]${CLOCK}[\])]|${CLOCK}(?=\s))\s?(?:- )?`, "iu");
const SPEAKER = /^(?:<([^<>]{1,40})>|([^:,;|\t]{1,40}):)\s(\P{L}{0,4}\p{L}*)/u;

/** Lines copied from a chat, without the time and the speaker that it put before each. */
export function withoutSpeakers(lines: readonly string[], vocabulary: Vocabulary): string[] {
  const said = lines.map((line) => {
    const text = line.replace(TIME, "");
    const [found = "", bracketed, speaker = bracketed ?? "", next = ""] = SPEAKER.exec(text) ?? [];
    return { line, text, speaker, next, message: text.slice(found.length - next.length) };
  });
  const filled = said.filter(({ line }) => line.trim());
  const isShared = filled.length > 1 && filled.every(({ speaker }) => speaker === filled[0]?.speaker);
  const spoken = filled.filter(({ line, text }) => isShared || line !== text);
  // In `Skills: Dodge I` it is a label, and in `Ork: STR 14` a name.
  const speakers = new Set(spoken.flatMap(({ speaker, next }) => (vocabulary.attribute(next) ? [] : speaker)));
  const isSpeaker = (name: string): boolean =>
    speakers.has(name) && !vocabulary.section(name) && !vocabulary.attribute(name);
  // A time on a later line alone is part of what was written.
  if (spoken[0] !== filled[0]) return [...lines];
  return said.map(({ line, text, speaker, message }) =>
    (isShared || line !== text) && isSpeaker(speaker) ? message : text,
  );
}
