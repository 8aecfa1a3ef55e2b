// The puzzle on the page and what the visitor is doing with it: all that a reload must bring back.

import type { Exercise, Level, Order, SheetLayout, Source } from "../engine/protocol";
import { asSource, asText, fields, fieldsThat, isWholeNumber, oneOf, wholeIn } from "./shapes";

export const MODES = ["play", "make"] as const;
export const TABS = ["rules", "solutions", "explain", "search", "worksheet"] as const;
export const VIEWS = ["puzzle", "possible", "solution"] as const;
export const LEVELS = ["easy", "medium", "hard"] as const;
export const SHEET_KINDS = ["generated", "collected"] as const;
export const MOST_ON_A_SHEET = 60;
/** The library invents no larger clue. */
export const MOST_IN_A_CLUE = 25;
/** Solutions are reached by counting up to them, so later ones would take too long anyway. */
export const LAST_SOLUTION = 1_000_000_000;
const SEEDS = 2 ** 32;

export const newSeed = () => Math.floor(Math.random() * SEEDS);

/** What a player has written, by the names of the cells. */
export interface Progress {
  entries: Record<string, string>;
  marks: Record<string, string[]>;
}

export const NO_PROGRESS: Progress = { entries: {}, marks: {} };

/** Puzzles that were each asked for as another like the one before. */
interface Series {
  first: Source;
  /** The text that was set last. Once that is edited, the series is over. */
  latest: string;
}

/** What a visitor writes or waits for, and so what the shelf keeps. */
export interface Piece {
  source: Source;
  progress: Progress;
  series: Series | undefined;
  /** What was asked of the last worksheet, and the puzzles that are on it. */
  order: Order | null;
  exercises: Exercise[];
  sheetTitle: string;
  sheetLayout: SheetLayout;
  /** Plain words for the rules that a worksheet would otherwise write out as formulas. */
  sheetRules: string;
  /** The statements for which those words were written. */
  sheetRulesFor: string[];
}

/** A worksheet of the visitor's own puzzles. It stays whichever of them is open. */
export interface Collection {
  /** Each by its place on the shelf, and as it was chosen, for when that place is empty. */
  puzzles: { id: string; source: Source }[];
  title: string;
  layout: SheetLayout;
}

export interface Work extends Piece {
  /** Its place on the shelf. */
  id: string;
  mode: (typeof MODES)[number];
  tab: (typeof TABS)[number];
  /** Null until it is chosen: the possible values, unless they would give away the only solution. */
  view: (typeof VIEWS)[number] | null;
  sorted: boolean;
  /** The chosen solution, from 0. */
  solution: number;
  help: "hint" | "whole" | null;
  /** What earlier hints have found. */
  hinted: Source["givens"];
  step: number;
  way: string;
  levels: Level[];
  sizes: Order["sizes"];
  amount: number;
  sheetKind: (typeof SHEET_KINDS)[number];
  collection: Collection;
}

export type Change = (change: Partial<Omit<Work, keyof Piece | "id">>) => void;

/** What no longer applies once the puzzle has changed. */
export const AFRESH = { solution: 0, help: null, hinted: {}, step: 0 } satisfies Partial<Work>;

export function untouched(source: Source): Piece {
  return {
    source,
    progress: NO_PROGRESS,
    series: undefined,
    order: null,
    exercises: [],
    sheetTitle: "",
    sheetLayout: { perPage: 0, nameLine: false },
    sheetRules: "",
    sheetRulesFor: [],
  };
}

export function pieceOf(piece: Piece): Piece {
  const { source, progress, series, order, exercises, sheetTitle, sheetLayout, sheetRules, sheetRulesFor } =
    piece;
  return { source, progress, series, order, exercises, sheetTitle, sheetLayout, sheetRules, sheetRulesFor };
}

/** Text that is equal for equal pieces. */
export const signature = (piece: Piece) => JSON.stringify(asPiece(piece));

function asOrder(value: unknown): Order | undefined {
  const saved = fields(value);
  const source = asSource(saved.source);
  const seed = wholeIn(0, SEEDS - 1, saved.seed);
  if (!source || seed === undefined) return undefined;
  return { source, afresh: saved.afresh === true, ...asSheetSettings(saved), seed };
}

function asSeries(value: unknown): Series | undefined {
  const saved = fields(value);
  const first = asSource(saved.first);
  return first && { first, latest: asText(saved.latest) };
}

function asExercise(value: unknown): Exercise | undefined {
  const saved = fields(value);
  const source = asSource(saved.source);
  const level = oneOf(LEVELS, saved.level);
  return source && level && { source, level, rating: wholeIn(0, Infinity, saved.rating) ?? null };
}

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Earlier releases stored one `level`. */
function asSheetSettings({ level, levels = [level], sizes, amount }: Record<string, unknown>) {
  const [fewest, most] = asList(sizes).map((size) => wholeIn(1, MOST_IN_A_CLUE, size));
  return {
    levels: LEVELS.filter((each) => asList(levels).includes(each)),
    sizes: fewest && most && fewest <= most ? ([fewest, most] satisfies Order["sizes"]) : null,
    amount: wholeIn(1, MOST_ON_A_SHEET, amount) ?? 6,
  };
}

function asSheetLayout(value: unknown): SheetLayout {
  const { perPage, nameLine } = fields(value);
  return { perPage: wholeIn(1, MOST_ON_A_SHEET, perPage) ?? 0, nameLine: nameLine === true };
}

function asCollection(value: unknown): Collection {
  const { puzzles, title, layout } = fields(value);
  const chosen = asList(puzzles).flatMap((item) => {
    const source = asSource(fields(item).source);
    return source ? [{ id: asText(fields(item).id), source }] : [];
  });
  return { puzzles: chosen.slice(0, MOST_ON_A_SHEET), title: asText(title), layout: asSheetLayout(layout) };
}

export function asPiece(value: unknown): Piece | undefined {
  const saved = fields(value);
  const source = asSource(saved.source);
  if (!source) return undefined;
  const { entries, marks } = fields(saved.progress);
  const areNumbers = (list: unknown): list is string[] => Array.isArray(list) && list.every(isWholeNumber);
  // The first release had the order's fields beside the source.
  const order = asOrder(saved.order ?? saved) ?? null;
  return {
    source,
    progress: { entries: fieldsThat(isWholeNumber, entries), marks: fieldsThat(areNumbers, marks) },
    series: asSeries(saved.series),
    order,
    exercises: Array.isArray(saved.exercises)
      ? saved.exercises.flatMap((item) => asExercise(item) ?? [])
      : [],
    sheetTitle: asText(saved.sheetTitle),
    // Every worksheet of the earlier releases had a line for a name.
    sheetLayout: asSheetLayout(saved.sheetLayout ?? { nameLine: order !== null }),
    sheetRules: asText(saved.sheetRules),
    sheetRulesFor: Array.isArray(saved.sheetRulesFor) ? saved.sheetRulesFor.map(asText) : [],
  };
}

export function asWork(value: unknown, fallback: Source): Work {
  const saved = fields(value);
  return {
    ...(asPiece(saved) ?? untouched(fallback)),
    id: asText(saved.id),
    mode: oneOf(MODES, saved.mode) ?? "make",
    tab: oneOf(TABS, saved.tab) ?? "rules",
    view: oneOf(VIEWS, saved.view) ?? null,
    sorted: saved.sorted !== false,
    solution: wholeIn(0, LAST_SOLUTION, saved.solution) ?? 0,
    help: oneOf(["hint", "whole"], saved.help) ?? null,
    hinted: fieldsThat(isWholeNumber, saved.hinted),
    step: wholeIn(0, Infinity, saved.step) ?? 0,
    way: asText(saved.way) || "rules",
    ...asSheetSettings(saved),
    sheetKind: oneOf(SHEET_KINDS, saved.sheetKind) ?? "generated",
    collection: asCollection(saved.collection),
  };
}
