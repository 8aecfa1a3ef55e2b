// What the keys do in a figure, whether they are a keyboard's or the pad's.

import { useMemo, useRef, useState } from "preact/hooks";
import type { Cell } from "../engine/protocol";
import { hasNegatives, includes, isSign, largest, openRanges } from "./cells";

const BLANKS = /[.?_*。□]/;
/** After this pause a digit starts a new number. Long numbers get it once for each digit after the first. */
const PAUSE_MS = 1200;
/** The signs that a keyboard lacks, by the keys that stand for them. */
const SIGNS: Partial<Record<string, string>> = {
  "-": "−",
  "*": "×",
  x: "×",
  "/": "÷",
  ":": "÷",
  "、": "÷",
  "&": "⌒",
  j: "⌒",
};

/** The keys that make one number. `digits` is what they came to before the latest. */
export interface Run {
  cell: Cell;
  digits: string;
}

/** A null value empties the cell. */
export type Enter = (cell: Cell, value: string | null, run: Run) => void;

export type Entry = ReturnType<typeof useEntry>;

/** While it `isMarking`, one cell takes several numbers. */
export function useEntry(cells: Cell[], enter: Enter, isMarking = false) {
  const [chosen, setChosen] = useState<number | null>(null);
  // A minus sign that waits for its digits.
  const [isSigned, setSigned] = useState(false);
  const run = useRef<Run | null>(null);
  const lastDigitTime = useRef(0);
  const { limit, maySign } = useMemo(() => {
    const ranges = openRanges(cells);
    return { limit: largest(ranges), maySign: hasNegatives(ranges) };
  }, [cells]);

  function breakOff() {
    run.current = null;
    setSigned(false);
  }

  /** Puts a whole value in a cell. */
  function put(at: number, value: string | null) {
    const cell = cells[at];
    breakOff();
    if (cell?.typable) enter(cell, value, { cell, digits: "" });
  }

  /** The run that a digit goes on the end of: none after a pause, or if no cell takes a number so large. */
  function runBefore(cell: Cell, digit: string): Run | undefined {
    const earlier = run.current;
    if (earlier?.cell.name !== cell.name) return undefined;
    const canStart = includes(cell.values, digit);
    const isLate = Date.now() - lastDigitTime.current > PAUSE_MS * Math.max(1, String(limit).length - 1);
    if (isLate && canStart && earlier.digits !== "-" && includes(cell.values, earlier.digits))
      return undefined;
    if (BigInt((earlier.digits + digit).replace("-", "")) <= limit) return earlier;

    // 1, 1, 0 is 1 and 10, where there is no 110 and no 0.
    const [, head, tail] = /^(-?\d+)(\d)$/.exec(earlier.digits) ?? [];
    if (canStart || !head || !tail || !includes(cell.values, tail + digit)) return undefined;
    enter(cell, head, earlier);
    enter(cell, tail, { cell, digits: "" });
    return { cell, digits: tail };
  }

  function pressDigit(cell: Cell, digit: string) {
    const present = runBefore(cell, digit) ?? { cell, digits: "" };
    const value = String(BigInt(present.digits + digit));
    // In a drawing, too, 0 is a blank unless the cell may take it.
    const isBlank = value === "0" && !includes(cell.values, value);
    if (isBlank && isMarking) {
      breakOff();
      return;
    }
    enter(cell, isBlank ? null : value, present);
    // It stays the same run, so that one undo takes back the whole number.
    present.digits = value;
    run.current = present;
    lastDigitTime.current = Date.now();
    setSigned(false);
  }

  /** True if the key is all that the cell needs, so that the next may go to the next cell. */
  function press(at: number, key: string): boolean {
    const cell = cells[at];
    // A star is a sign where there can be one, and else a blank.
    const sign = cell && isSign(cell) ? cell.labels.indexOf(SIGNS[key] ?? key) : -1;
    if (sign >= 0) {
      put(at, String(sign + 1));
      return true;
    }
    if (cell?.shades && /[xX]/.test(key)) {
      put(at, "0");
      return true;
    }
    if (BLANKS.test(key)) {
      put(at, null);
      return true;
    }
    if (cell && isSign(cell)) return false;

    const isDigit = /\d/.test(key);
    if (cell?.typable && isDigit) {
      pressDigit(cell, key);
    } else if (cell?.typable && maySign && /[-−–]/.test(key)) {
      run.current = { cell, digits: "-" };
      setSigned(true);
    } else {
      breakOff();
    }
    return isDigit && limit < 10n;
  }

  function choose(at: number) {
    breakOff();
    setChosen(at);
  }

  /** Whether pasted text is one number for one cell. */
  const isOneNumber = (text: string) =>
    /^[-−–]?\d+$/.test(text) && text.replace(/\D/, "").length <= String(limit).length;

  return { chosen, isSigned, breakOff, choose, put, press, isOneNumber };
}
