import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { listFiles, ROOT } from "../../scripts/files.ts";

/** A key under REALMSPIRE that the code asks for. `*` stands for a part that is worked out as it runs. */
export interface Use {
  key: string;
  file: string;
  /** The blanks that it fills, where they can be read from the call. */
  blanks?: string[];
}

/** Each way to ask for text: the argument that names it, and the keys that follow from that name. */
const CALLS = {
  t: { at: 0, keys: (name) => [name] },
  counted: { at: 0, keys: (name) => [`${name}.one`, `${name}.other`] },
  Refusal: { at: 0, keys: (name) => [`Refusal.${name}`] },
  phrase: { at: 1, keys: (name) => [name] },
};

function read(folder: string): [string, string][] {
  return listFiles(join(ROOT, folder)).map((file) => [file, readFileSync(join(ROOT, folder, file), "utf8")]);
}

function spellings(node?: ts.Node): string[] {
  if (!node) return [];
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isConditionalExpression(node)) return [...spellings(node.whenTrue), ...spellings(node.whenFalse)];
  if (!ts.isTemplateExpression(node)) return [];
  return [[node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("*")];
}

function blanksOf(node?: ts.Node): string[] | undefined {
  if (!node) return [];
  if (!ts.isObjectLiteralExpression(node) || node.properties.some(ts.isSpreadAssignment)) return undefined;
  return node.properties.map(({ name }) => name.getText());
}

/** What the code and templates ask for, and every string and name in the code, of which a worked-out key is made. */
export function readUses(): { uses: Use[]; literals: Set<string>; words: Set<string> } {
  const uses: Use[] = [];
  const literals = new Set<string>();
  const words = new Set<string>();
  for (const [file, text] of read("src")) {
    const visit = (node: ts.Node): void => {
      if (ts.isIdentifier(node)) words.add(node.text);
      for (const literal of spellings(node)) {
        literals.add(literal);
        for (const word of literal.split(/\W+/)) words.add(word);
        if (literal.startsWith("REALMSPIRE.")) uses.push({ key: literal.slice("REALMSPIRE.".length), file });
      }
      if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && Object.hasOwn(CALLS, node.expression.getText())) {
        const called = node.expression.getText();
        const { at, keys } = CALLS[called];
        const given = blanksOf(node.arguments[called === "counted" ? 2 : at + 1]);
        const blanks = given && called === "counted" ? [...given, "count"] : given;
        for (const key of spellings(node.arguments[at]).flatMap(keys)) uses.push({ key, file, blanks });
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  }
  for (const [file, text] of read("templates")) {
    for (const [, key, hash] of text.matchAll(/localize "REALMSPIRE\.([\w.]+)"([^}]*)/g)) {
      uses.push({ key, file, blanks: hash.match(/\w+(?==)/g) ?? [] });
    }
  }
  return { uses, literals, words };
}
