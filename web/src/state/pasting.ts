// Recognises a board, wherever it is pasted.

import type { Fault, Fitted, Source } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";

const FEWEST_ENTRIES = 4;
const SUDOKU_SIDE = 9;
/** Comments, and the blanks of programming languages. */
const NOT_WORDS = /^\s*(#|\/\/).*|None|null|NaN/gm;
const TERMS = { seconds: BUDGET_SECONDS };

/** Without comments, and with a `?` for each `x`. */
const plain = (text: string) => text.normalize("NFKC").replace(NOT_WORDS, "").replace(/x/gi, "?");

/** Nearly all numbers and blanks. The library has the last word. */
export function looksLikeBoard(text: string): boolean {
  const marks = plain(text);
  const count = (pattern: RegExp) => marks.match(pattern)?.length ?? 0;
  const entries = count(/[\d.?_*□口○\t,;–—−-]/g);
  return entries >= FEWEST_ENTRIES && count(/\p{L}/gu) < entries / 4 && !/[=<>]/.test(marks);
}

/** Whether it has a sudoku's cells, give or take a row. */
export function isAboutASudoku(board: string): boolean {
  const rows = plain(board)
    .split("\n")
    .filter((line) => /[\d.?]/.test(line) && !hasWords(line));
  const cells = rows.join("").match(/[\d.?_*□–—−-]/g)?.length ?? 0;
  const hasLongNumbers = /(^|[\s,;])\d\d([\s,;]|$)/.test(rows.join("\n"));
  return !hasLongNumbers && Math.abs(cells - SUDOKU_SIDE ** 2) <= SUDOKU_SIDE;
}

export const hasWords = (text: string) => /\p{L}{3}/u.test(plain(text));

/** Whether a text is meant as givens. Boxes that are drawn but empty are a figure, and any rules make a puzzle. */
export async function isGivens(text: string): Promise<boolean> {
  return /\d/.test(text.normalize("NFKC")) && !(hasWords(text) && (await isPuzzle(text)));
}

export interface Fitting {
  fitted?: Fitted;
  fault?: Fault;
}

/** The board as the givens of these rules, or why it is not. Rules that cannot be read give no reason. */
export async function fitBoard(board: string, text: string): Promise<Fitting> {
  if (!(await isPuzzle(text))) return {};
  const reply = await ask({ topic: "paste", text, board }, TERMS);
  if (reply.state === "done") return { fitted: reply.value };
  return reply.state === "refused" ? { fault: reply.fault } : {};
}

/** The first of these rules that takes the board with no clash. */
export async function firstToFit(board: string, rules: string[]): Promise<Fitted | undefined> {
  for (const text of rules) {
    const { fitted } = await fitBoard(board, text);
    if (fitted && !fitted.clashes) return fitted;
  }
  return undefined;
}

export async function hasNoSolution(source: Source): Promise<boolean> {
  const check = await ask({ topic: "check", source }, TERMS);
  return check.state === "done" && check.value.verdict === "none";
}

export async function isPuzzle(text: string): Promise<boolean> {
  const reply = await ask({ topic: "clashes", source: { text, givens: {} } }, TERMS);
  return text.trim() !== "" && reply.state === "done";
}
