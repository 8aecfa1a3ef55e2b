// Colours for the puzzle language. It only guesses at tokens: the library alone says what text means.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const words = (list: string) => new Set(list.split(" "));

const STATEMENTS = words(
  "let numbers cells givens free hidden numerals base allow up maximize minimize grid row ring pyramid triangle hexagon star figure signs any clue clues says called label",
);
const KEYWORDS = words(
  "for in if then else and or not implies div mod by to repeat leading zeros brackets join remainder as",
);
const BUILT_IN = words(
  "board rows columns across down diagonals broken_diagonals slants corners adjacent touching stacks lines circles areas knight translation values rotation reflection symmetry",
);

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  startState: () => ({ inTitle: false }),
  token(stream, state) {
    if (stream.sol()) state.inTitle = false;
    if (stream.eatSpace()) return null;
    if (state.inTitle || stream.peek() === "#") {
      stream.skipToEnd();
      return state.inTitle ? "string" : "comment";
    }
    const opensStatement = /(^|;)\s*$/.test(stream.string.slice(Math.max(0, stream.pos - 80), stream.pos));
    if (stream.match(/^\p{Nd}+(?![\p{L}\p{Nd}□])/u)) return "number";
    if (stream.match(/^[\p{L}\p{Nd}_□]+/u)) {
      const word = stream.current();
      state.inTitle = opensStatement && word === "title";
      if (state.inTitle || KEYWORDS.has(word) || (opensStatement && STATEMENTS.has(word))) return "keyword";
      if (BUILT_IN.has(word) || stream.peek() === "(") return "builtin";
      return /[\p{Ll}_]/u.test(word) ? null : "atom";
    }
    stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.standard(tags.variableName), class: "token-built-in" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.atom, class: "token-word" },
  { tag: tags.string, class: "token-title" },
  { tag: tags.comment, class: "token-comment" },
]);

export const puzzleSyntax = [language, syntaxHighlighting(colours)];
