// A box or a blank for a sign is named by its place among the others, so an edit may rename it. From an
// edit until the new text has been read, a number in such a cell is pinned to the cell's symbol instead.

import type { Cell } from "../engine/protocol";
import type { Piece } from "./work";

/** Offsets count as the editor's do: in UTF-16 units, with one for each line break. */
export interface Edit {
  /** What is removed from the old text. */
  from: number;
  to: number;
  insert: string;
  /** Where the insertion stands in the new text. */
  at: number;
}

interface Pin {
  offset: number;
  /** The sign or bracketing that the number stands for, since an edit may renumber those too. */
  label: string;
  /** Set while its symbol is cut out of the text: what was cut, in which the offset then counts. */
  cut?: string;
}

/** One number that the visitor has put in the figure. Its `place` is its cell's name, or a pin. */
export interface Jotting {
  kind: "given" | "entry" | "mark";
  place: string | Pin;
  value: string;
}

export type Numbers = Pick<Piece, "source" | "progress">;

/** A lone symbol that is rubbed out is gone. The next one typed is not the same. */
const SHORTEST_CUT = 2;

function placeOf(key: string): Jotting["place"] {
  const [, offset, label = ""] = /^@(\d+)(?: (.+))?$/.exec(key) ?? [];
  return offset === undefined ? key : { offset: Number(offset), label };
}

function keyOf(place: Jotting["place"]): string {
  return typeof place === "string" ? place : `@${place.offset} ${place.label}`.trimEnd();
}

export function jottingsIn({ source, progress }: Numbers): Jotting[] {
  const jottings: Jotting[] = [];
  const add = (kind: Jotting["kind"], key: string, value: string) =>
    jottings.push({ kind, place: placeOf(key), value });
  for (const [key, value] of Object.entries(source.givens)) add("given", key, value);
  for (const [key, value] of Object.entries(progress.entries)) add("entry", key, value);
  for (const [key, marks] of Object.entries(progress.marks)) {
    for (const mark of marks) add("mark", key, mark);
  }
  return jottings;
}

export function numbersOf(text: string, jottings: Jotting[]): Numbers {
  const givens = new Map<string, string>();
  const entries = new Map<string, string>();
  const marks = new Map<string, string[]>();
  for (const { kind, place, value } of jottings) {
    const key = keyOf(place);
    if (kind === "given") givens.set(key, value);
    else if (kind === "entry") entries.set(key, value);
    else marks.set(key, [...new Set(marks.get(key)).add(value)]);
  }
  return {
    source: { text, givens: Object.fromEntries(givens) },
    progress: { entries: Object.fromEntries(entries), marks: Object.fromEntries(marks) },
  };
}

export const isCut = ({ place }: Jotting) => typeof place !== "string" && place.cut !== undefined;

export function pinned(jotting: Jotting, cells: Cell[]): Jotting {
  const cell = cells.find(({ name }) => name === jotting.place);
  if (!cell || cell.offset === null) return jotting;
  return { ...jotting, place: { offset: cell.offset, label: cell.labels[Number(jotting.value) - 1] ?? "" } };
}

/** Back under its cell's name. It is the same jotting if it has no pin, or no cell stands there. */
export function unpinned(jotting: Jotting, cells: Cell[]): Jotting {
  const { place } = jotting;
  if (typeof place === "string") return jotting;
  const takesIt = ({ labels }: Cell) => (place.label ? labels.includes(place.label) : labels.length === 0);
  const cell = cells.find((cell) => cell.offset === place.offset && takesIt(cell));
  if (!cell) return jotting;
  const value = place.label ? String(cell.labels.indexOf(place.label) + 1) : jotting.value;
  return { ...jotting, place: cell.name, value };
}

/** Whether any of the numbers is pinned where one of these cells stands. */
export function canSettle(numbers: Numbers, cells: Cell[]): boolean {
  return jottingsIn(numbers).some((jotting) => unpinned(jotting, cells) !== jotting);
}

/** Where the jotting is after these edits of the `old` text. */
export function followed(jotting: Jotting, old: string, edits: Edit[]): Jotting {
  const { place } = jotting;
  if (typeof place === "string") return jotting;
  const shiftedPin = place.cut === undefined ? shifted(place, old, edits) : place;
  return { ...jotting, place: landed(shiftedPin, edits) };
}

function shifted({ offset, label }: Pin, old: string, edits: Edit[]): Pin {
  let shift = 0;
  for (const { from, to, insert } of edits) {
    if (to <= offset) shift += insert.length - (to - from);
    else if (from <= offset) return { offset: offset - from, label, cut: old.slice(from, to) };
  }
  return { offset: offset + shift, label };
}

/** A pin that was cut out comes back with its text. */
function landed(pin: Pin, edits: Edit[]): Pin {
  const { offset, label, cut } = pin;
  if (cut === undefined || cut.trim().length < SHORTEST_CUT) return pin;
  for (const { insert, at } of edits) {
    const found = findByLine(cut, offset, insert) ?? findWhole(cut, offset, insert);
    if (found !== undefined) return { offset: at + found, label };
  }
  return pin;
}

/** Whether `insert` has all that was cut, in one piece or line by line. */
export function bringsBack(cut: string, insert: string): boolean {
  const inserted = new Set(linesOf(insert).map((line) => line.text));
  return insert.includes(cut.trim()) || linesOf(cut).every((line) => inserted.has(line.text));
}

/** Of lines that are alike, the first goes to the first, and so on. */
function findByLine(cut: string, offset: number, insert: string): number | undefined {
  const soFar = linesOf(cut).filter((line) => line.start <= offset);
  const own = soFar.at(-1);
  if (!own) return undefined;
  const isAlike = (line: Line) => line.text === own.text;
  const twin = linesOf(insert).filter(isAlike)[soFar.filter(isAlike).length - 1];
  return twin && twin.start + offset - own.start;
}

function findWhole(cut: string, offset: number, insert: string): number | undefined {
  const start = insert.indexOf(cut.trim());
  if (start < 0) return undefined;
  const indent = cut.length - cut.trimStart().length;
  return start + offset - indent;
}

interface Line {
  text: string;
  start: number;
}

/** Those that are not blank, without the space at their ends. */
function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/\S.*/g), (match) => ({ text: match[0].trimEnd(), start: match.index }));
}

/** The one edit between two texts. */
export function difference(old: string, text: string): Edit {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end), at: start };
}

/** With line breaks as the editor has them. */
export const asEdited = (text: string) => text.replace(/\r\n?/g, "\n");
