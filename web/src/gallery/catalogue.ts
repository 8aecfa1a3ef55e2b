// The built-in puzzles: the library's and the page's own, sorted by whom they are for.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Example } from "../engine/protocol";
import { WORDS, type Words } from "../words";
import calcudoku from "./puzzles/calcudoku.loshu";
import easySudoku from "./puzzles/easy-sudoku.loshu";
import futoshiki from "./puzzles/futoshiki.loshu";
import hidato from "./puzzles/hidato.loshu";
import jigsaw from "./puzzles/jigsaw.loshu";
import kakuro from "./puzzles/kakuro.loshu";
import killer from "./puzzles/killer.loshu";
import lineSudoku from "./puzzles/line-sudoku.loshu";
import longDivision from "./puzzles/long-division.loshu";
import magic3 from "./puzzles/magic-3.loshu";
import magic4 from "./puzzles/magic-4.loshu";
import markedSudoku from "./puzzles/marked-sudoku.loshu";
import skyscrapers from "./puzzles/skyscrapers.loshu";
import smallSudoku from "./puzzles/small-sudoku.loshu";
import sumPyramid from "./puzzles/sum-pyramid.loshu";
import thermoSudoku from "./puzzles/thermo-sudoku.loshu";
import { GAP, Template } from "./template";

export const AUDIENCES = ["school", "newspaper", "contest", "research"] as const;
type Audience = (typeof AUDIENCES)[number];

const WITH_CLUES = {
  killer,
  calcudoku,
  futoshiki,
  skyscrapers,
  kakuro,
  jigsaw,
  "thermo-sudoku": thermoSudoku,
  "line-sudoku": lineSudoku,
  "marked-sudoku": markedSudoku,
};
const OWN = {
  "magic-3": magic3,
  "magic-4": magic4,
  "sum-pyramid": sumPyramid,
  "long-division": longDivision,
  hidato,
  "small-sudoku": smallSudoku,
  "easy-sudoku": easySudoku,
  ...WITH_CLUES,
};

/** These come first, in this order. Any other puzzle goes by the source that it names. */
const PLACED: Partial<Record<Audience, string[]>> = {
  school: [
    "nine-palaces",
    "magic-3",
    "magic-4",
    "sum-pyramid",
    "twenty-four",
    "long-division",
    "magic-triangle",
    "hexagram",
    "send-more-money",
    "auspicious-sheep",
  ],
  newspaper: [
    "small-sudoku",
    "easy-sudoku",
    "hard-sudoku",
    ...Object.keys(WITH_CLUES),
    "nonogram",
    "suguru",
    "binairo",
    "hidato",
    "signpost",
  ],
  contest: ["grid-fill", "homework"],
  research: ["magic", "sudoku"],
};
const SOURCES: [Audience, RegExp][] = [
  ["contest", /Lanqiao|NOIP|Project Euler/],
  ["research", /OEIS|MathWorld|CSPLib|Heterosquare/],
];

/** Their titles describe their givens, so other boards take the rules of the empty sudoku. */
const SUDOKUS = ["easy-sudoku", "hard-sudoku"];

export interface Entry {
  name: string;
  audience: Audience;
  title: string;
  text: string;
}

function audienceOf(name: string, text: string): Audience {
  const source = /^# Source:.*/m.exec(text)?.[0] ?? "";
  const placed = AUDIENCES.find((audience) => PLACED[audience]?.includes(name));
  return placed ?? SOURCES.find(([, pattern]) => pattern.test(source))?.[0] ?? "school";
}

/** With its title and its comments in this language. */
function worded(name: string, text: string, words: Words): Entry {
  const title = words.examples.title(name, /^title (.*)/.exec(text)?.[1] ?? name);
  const body = text
    .replace(/^title .*\n/, "")
    .replace(/ *# (.*)(\n?)/g, (whole, comment: string, end: string) => {
      const translated = words.examples.comment(comment);
      if (translated) return whole.replace(comment, translated);
      return whole.startsWith("#") ? "" : end;
    });
  return { name, audience: audienceOf(name, text), title, text: `title ${title}\n${body}` };
}

const rulesOf = (text: string) => text.replace(/^title .*|#.*|\s/gm, "");

/** One wording of a built-in puzzle: in a language of the page, or else as the library has it. */
interface Version {
  name: string;
  words: Words | null;
  text: string;
  whole: Template;
  /** Without title, comments and spacing. */
  rules: Template;
}

function version(name: string, words: Words | null, text: string, withGaps: string): Version {
  return { name, words, text, whole: new Template(withGaps), rules: new Template(rulesOf(withGaps)) };
}

export class Catalogue {
  private readonly entries = new Map<Words, Entry[]>();
  private readonly versions: Version[] = [];

  constructor(examples: Example[]) {
    const own = Object.entries(OWN).map(([name, text]) => ({ name, text, aroundConstants: [text] }));
    const order = Object.values(PLACED).flat();
    const rank = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
    const all = [...own, ...examples].sort((one, other) => rank(one.name) - rank(other.name));

    for (const { name, text, aroundConstants } of examples) {
      this.versions.push(version(name, null, text, aroundConstants.join(GAP)));
    }
    for (const words of Object.values(WORDS)) {
      const entries: Entry[] = [];
      for (const { name, text, aroundConstants } of all) {
        const entry = worded(name, text, words);
        const withGaps = worded(name, aroundConstants.join(GAP), words).text;
        entries.push(entry);
        this.versions.push(version(name, words, entry.text, withGaps));
      }
      this.entries.set(words, entries);
    }
  }

  all(words: Words): Entry[] {
    return this.entries.get(words) ?? [];
  }

  text(name: string, words: Words): string {
    return this.all(words).find((entry) => entry.name === name)?.text ?? "";
  }

  /** With other constants, it is the visitor's own. */
  isBuiltIn(text: string): boolean {
    return this.versions.some((version) => version.text === text);
  }

  /** The built-in puzzle that has just this text, perhaps with other constants. */
  private versionOf(text: string): Version | undefined {
    return this.versions.find(({ whole }) => whole.valuesIn(text));
  }

  nameOf(text: string): string | undefined {
    return this.versionOf(text)?.name;
  }

  isForPlaying(text: string): boolean {
    const entry = [...this.entries.values()].flat().find((it) => it.text === text);
    return entry?.audience === "school" || entry?.audience === "newspaper";
  }

  /** A built-in puzzle's text in this language, with the same constants, if that is another text. */
  translated(text: string, words: Words): string | undefined {
    const present = this.versionOf(text);
    const wanted = this.versions.find((version) => version.name === present?.name && version.words === words);
    const translated = wanted?.whole.filled(present?.whole.valuesIn(text) ?? []);
    return translated === text ? undefined : translated;
  }

  /** For the rules of a built-in puzzle, whatever its title and comments: what the library cannot word. */
  rulesInWords(text: string, words: Words): string {
    const rules = rulesOf(text);
    const name = this.versions.find((version) => version.rules.valuesIn(rules))?.name;
    return words.examples.rules[name ?? ""] ?? "";
  }

  /** A built-in puzzle's title follows the page's language. */
  title(text: string, title: string | null | undefined, words: Words): string | undefined {
    const name = this.nameOf(text);
    return this.all(words).find((entry) => entry.name === name)?.title ?? title ?? undefined;
  }

  /** The text on which to set other givens. */
  rulesFor(text: string, words: Words): string {
    return SUDOKUS.includes(this.nameOf(text) ?? "") ? this.text("sudoku", words) : text;
  }
}

export const CatalogueContext = createContext(new Catalogue([]));
export const useCatalogue = () => useContext(CatalogueContext);
