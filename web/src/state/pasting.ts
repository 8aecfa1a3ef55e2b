// Recognises a board, wherever it is pasted.

import type { Fault, Pasted, Source } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";

const FEWEST_ENTRIES = 4;
/** Comments, and the blanks of programming languages. */
const NOT_WORDS = /^\s*(#|\/\/).*|None|null|NaN/gm;
const TERMS = { seconds: BUDGET_SECONDS };

/** Nearly all numbers and blanks. The library has the last word. */
export function looksLikeBoard(text: string): boolean {
  const plain = text.normalize("NFKC").replace(NOT_WORDS, "");
  const count = (pattern: RegExp) => plain.match(pattern)?.length ?? 0;
  const entries = count(/[\d.?_*□口○\t,;]/g);
  return entries >= FEWEST_ENTRIES && count(/\p{L}/gu) < entries / 4 && !/[=<>]/.test(plain);
}

/** A large drawing outweighs its rules, but they still make it a puzzle and not a board. */
export async function isWholePuzzle(text: string): Promise<boolean> {
  const hasWords = /\p{L}{3}/u.test(text.replace(NOT_WORDS, ""));
  return hasWords && (await isPuzzle(text));
}

/** The board as the givens of these rules, or why it is not. Rules that cannot be read give no reason. */
export async function fitBoard(board: string, text: string): Promise<{ pasted?: Pasted; fault?: Fault }> {
  if (!(await isPuzzle(text))) return {};
  const reply = await ask({ topic: "paste", text, board }, TERMS);
  if (reply.state === "done") return { pasted: reply.value };
  return reply.state === "refused" ? { fault: reply.fault } : {};
}

export async function hasNoSolution(source: Source): Promise<boolean> {
  const check = await ask({ topic: "check", source }, TERMS);
  return check.state === "done" && check.value.verdict === "none";
}

export async function isPuzzle(text: string): Promise<boolean> {
  const reply = await ask({ topic: "clashes", source: { text, givens: {} } }, TERMS);
  return text.trim() !== "" && reply.state === "done";
}
