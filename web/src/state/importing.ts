// The puzzles of other programs: Simon Tatham's game IDs, and f-puzzles links. The library tells which is which.

import type { Pasted, Reply } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";
import type { Words } from "../words";

const SHORTEST_ID = 10;
/** As in `Keen game ID: …`. */
const MOST_WORDS = 4;

/** The editor must decide at once whether to hold a paste back: it does for JSON, or for a long last word. */
export function mayBeForeign(text: string): boolean {
  const words = text.trim().split(/\s+/, MOST_WORDS + 1);
  if (words[0]?.startsWith("{")) return true;
  return words.length <= MOST_WORDS && (words.at(-1)?.length ?? 0) >= SHORTEST_ID;
}

/**
 * The puzzle in the language, or null if the text is no other program's. A title that only names its
 * game is put in the page's words.
 */
export function translate(text: string, words: Words): Promise<Reply<Pasted | null>> {
  return ask({ topic: "import", text, titles: [...words.games] }, { seconds: BUDGET_SECONDS });
}
