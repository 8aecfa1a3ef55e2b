// Keys for the chosen cell: each number where there are few, and else the digits; then any signs.

import { Icon } from "../controls";
import type { Cell, Ranges } from "../engine/protocol";
import { useWords } from "../words";
import { hasNegatives, includes, isSign, listed, openRanges, shownIn } from "./cells";
import type { Entry } from "./entry";

const DIGITS = Array.from("1234567890");
const MOST_IN_A_ROW = 11;

interface Props {
  cells: Cell[];
  entry: Entry;
  /** The other numbers are faint. */
  possible?: Ranges;
}

export function Pad({ cells, entry, possible }: Props) {
  const words = useWords();
  const at = entry.chosen ?? -1;
  const ranges = openRanges(cells);
  const numbers = listed(ranges);
  const keys = numbers ?? [...DIGITS, ...(hasNegatives(ranges) ? ["-"] : [])];
  const firstNumber = cells.find((cell) => cell.typable && cell.labels.length === 0);
  const signs = cells.find(isSign)?.labels ?? [];
  const all = keys.length + signs.length + 1;
  const isIdle = !cells[at]?.typable;
  const wantsSign = cells[at] !== undefined && isSign(cells[at]);
  return (
    <div
      class="pad"
      role="group"
      aria-label={words.pad}
      style={{ "--keys": Math.ceil(all / Math.ceil(all / MOST_IN_A_ROW)) }}
      // The focus stays in the figure.
      onMouseDown={(event) => event.preventDefault()}
    >
      {keys.map((key) => (
        <button
          type="button"
          tabIndex={-1}
          aria-disabled={isIdle || wantsSign}
          data-unlikely={numbers && possible && !includes(possible, key)}
          onClick={() => {
            if (wantsSign) return;
            if (numbers) entry.put(at, key);
            else entry.press(at, key);
          }}
        >
          {shownIn(firstNumber, key)}
        </button>
      ))}
      {signs.map((sign, nth) => (
        <button
          type="button"
          tabIndex={-1}
          aria-disabled={isIdle || !wantsSign}
          data-unlikely={possible && !includes(possible, String(nth + 1))}
          onClick={() => wantsSign && entry.press(at, sign)}
        >
          {sign}
        </button>
      ))}
      <button
        type="button"
        tabIndex={-1}
        aria-disabled={isIdle}
        aria-label={words.erase}
        title={words.erase}
        onClick={() => entry.put(at, null)}
      >
        <Icon name="erase" />
      </button>
    </div>
  );
}
