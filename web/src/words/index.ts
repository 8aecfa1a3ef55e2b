import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Cell } from "../engine/protocol";
import { en, type Words } from "./en";
import { zh } from "./zh";

export type { Words };
export const WORDS = { en, zh };
export const WordsContext = createContext(en);
export const useWords = () => useContext(WordsContext);

/** A length of time, in the largest unit that suits it. */
export function duration(words: Words, seconds: number): string {
  const units = [
    ["year", 31_557_600],
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
    ["second", 1],
  ] as const;
  const [unit, length] = units.find(([, size]) => seconds >= size) ?? ["millisecond", 0.001];
  return words.duration(seconds / length, unit);
}

/** What people call the cell that the library calls `board[2, 3]`, `□4` or `x`. */
export function cellLabel(words: Words, cell: Cell | undefined): string {
  switch (cell?.address.kind) {
    case "grid":
      return words.gridCell(cell.address.row, cell.address.column);
    case "numbered":
      return words.cell(cell.address.number);
    case "box":
      return words.box(cell.address.number);
    case "sign":
      return words.sign(cell.address.number);
    case "bracketing":
      return words.brackets;
    default:
      return cell?.name ?? "";
  }
}
