// For each run that may be bracketed in any way: the ways, written round the numbers and signs that are in it.

import { useRef } from "preact/hooks";
import type { Cell, Source } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { useWords } from "../words";
import { byName, isBracketing } from "./cells";
import type { Entry } from "./entry";
import type { Overlay } from "./overlay";

interface Props {
  source: Source;
  cells: Cell[];
  values: Map<number, string>;
  overlay: Overlay;
  entry: Entry;
}

export function Brackets({ source, cells, values, overlay, entry }: Props) {
  const words = useWords();
  const shown = new Map([...values, ...(overlay.placed ?? [])]);
  const typed = { text: source.text, givens: { ...byName(cells, shown), ...source.givens } };
  const answer = useAnswer(cells.some(isBracketing) ? { topic: "bracketings", source: typed } : null);
  // The last words stay until the next are there, so that they do not flicker.
  const runs = useRef<string[][]>([]);
  if (answer.value) runs.current = answer.value;

  function chooser(cell: Cell, at: number) {
    const way = (shape: string, nth: number) => {
      const value = String(nth + 1);
      return (
        <button
          type="button"
          aria-pressed={value === (shown.get(at) ?? cell.stated)}
          aria-disabled={!cell.typable}
          onClick={() => entry.put(at, values.get(at) === value ? null : value)}
        >
          {runs.current[at]?.[nth] ?? shape}
        </button>
      );
    };
    return (
      <div
        class="brackets"
        role="group"
        aria-label={words.brackets}
        data-hinted={overlay.sought?.includes(at)}
        data-wrong={overlay.wrong?.includes(at)}
      >
        <span aria-hidden="true">{words.brackets}</span>
        <div>{cell.labels.map(way)}</div>
      </div>
    );
  }
  return <>{cells.map((cell, at) => isBracketing(cell) && chooser(cell, at))}</>;
}
