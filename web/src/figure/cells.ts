// What can be told about cells from their places and the numbers that they may take.

import type { Cell, Ranges } from "../engine/protocol";

/** More numbers than this are not offered one by one. */
const MOST_OFFERED = 36;

/** With a proper minus sign. */
export const written = (value: string) => value.replace("-", "−");

export const SHADED = "■";
const SHADES: Partial<Record<string, string>> = { "0": "×", "1": SHADED };

/** A value as this cell shows it. */
export function shownIn(cell: Cell | undefined, value: string) {
  const label = cell?.shades ? SHADES[value] : cell?.labels[Number(value) - 1];
  return label ?? written(value);
}

/** A bracketing has no place in the picture, and is chosen from a list. */
export const isBracketing = (cell: Cell) => cell.labels.some((label) => label.length > 1);

export const isSign = (cell: Cell) => cell.labels.length > 0 && !isBracketing(cell);

export function areTouching(cells: (Cell | undefined)[]): boolean {
  const [one, other] = cells.map((cell) => cell?.address);
  if (cells.length !== 2 || !one || !other) return false;
  if (one.kind === "numbered" && other.kind === "numbered") return Math.abs(one.number - other.number) <= 1;
  if (one.kind !== "grid" || other.kind !== "grid") return false;
  return Math.abs(one.row - other.row) <= 1 && Math.abs(one.column - other.column) <= 1;
}

export function includes(ranges: Ranges, value: string): boolean {
  return ranges.some(([low, high]) => BigInt(low) <= BigInt(value) && BigInt(value) <= BigInt(high));
}

/** Every number in the ranges, in order, unless there are too many. */
export function listed(ranges: Ranges): string[] | undefined {
  const values = new Set<bigint>();
  for (const [low, high] of ranges) {
    for (let value = BigInt(low); value <= BigInt(high); value++) {
      values.add(value);
      if (values.size > MOST_OFFERED) return undefined;
    }
  }
  return [...values].sort((one, other) => (one < other ? -1 : 1)).map(String);
}

/** All the numbers that the cells which are open to typing may take. */
export const openRanges = (cells: Cell[]): Ranges =>
  cells.flatMap((cell) => (cell.typable && cell.labels.length === 0 ? cell.values : []));

/** The greatest size of a number in the ranges, whatever its sign. */
export function largest(ranges: Ranges): bigint {
  return ranges.flat().reduce((most, end) => {
    const size = BigInt(end.replace("-", ""));
    return size > most ? size : most;
  }, 0n);
}

export const hasNegatives = (ranges: Ranges) => ranges.some(([low]) => low.startsWith("-"));

/** The cells' indices with their values, for those of `values` that are open to typing. */
export function byIndex<T>(cells: Cell[], values: Record<string, T>): Map<number, T> {
  return new Map(
    cells.flatMap(({ name, typable }, at) =>
      typable && Object.hasOwn(values, name) ? [[at, values[name] as T]] : [],
    ),
  );
}

/** Values by the names of their cells, for those that are open to typing. */
export function byName(cells: Cell[], values: Iterable<[number, string]>): Record<string, string> {
  return Object.fromEntries(
    [...values].flatMap(([at, value]) => (cells[at]?.typable ? [[cells[at].name, value]] : [])),
  );
}

/** With these values changed, and last; null removes one. */
export function amended<T>(values: Record<string, T>, changes: Record<string, T | null>): Record<string, T> {
  const kept = Object.entries(values).filter(([name]) => !Object.hasOwn(changes, name));
  return Object.fromEntries([
    ...kept,
    ...Object.entries(changes).filter((it): it is [string, T] => it[1] !== null),
  ]);
}
