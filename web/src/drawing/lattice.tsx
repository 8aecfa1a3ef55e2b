// The places where a cell is or could be, each a button that adds or removes it. The figure's own picture will
// not do for this: it has no margin to add to, and it moves and shrinks as cells come.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Dialog, Quoting } from "../controls";
import type { Layout, Reply, Reshaping, Source } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";
import { ARROWS, neighbour, placement } from "../figure/spots";
import { explained } from "../notice";
import { useWords } from "../words";
import type { Rewrite } from "./rewriter";

/** Room for a star of six points. */
const FEWEST_ROWS = 11;
const FEWEST_COLUMNS = 9;
/** A larger sheet has buttons only near its cells. */
const MOST_PLACES = 1200;

/** In steps of the lattice. A cell that was typed may stand half way between two columns. */
interface Place {
  row: number;
  column: number;
}

interface Frame {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const reshape = (source: Source, change: Reshaping) =>
  ask({ topic: "reshape", source, change }, { seconds: BUDGET_SECONDS });

const inReadingOrder = (one: Place, other: Place) => one.row - other.row || one.column - other.column;
const keyOf = ({ row, column }: Place) => `${row} ${column}`;

function placesOf({ grid, spots }: Layout): Place[] {
  const first = spots[0]?.[1] ?? 0;
  return spots.map(([row, column]) => ({ row, column: grid ? column : (column - first) / 2 }));
}

/** The library counts a figure of one's own from its topmost and its leftmost cell. */
function spotOf({ row, column }: Place, cells: Place[]): [number, number] {
  const { top, left } = around(cells, 0);
  return [row - top + 1, 2 * (column - left) + 1];
}

function around(cells: Place[], margin: number): Frame {
  const rows = cells.map(({ row }) => row);
  const columns = cells.map(({ column }) => column);
  return {
    top: Math.min(...rows) - margin,
    left: Math.min(...columns) - margin,
    bottom: Math.max(...rows) + margin,
    right: Math.max(...columns) + margin,
  };
}

/** A free place on every side of the cells, and all that the `earlier` frame had. */
function grown(cells: Place[], earlier?: Frame): Frame {
  const { top, left, bottom, right } = around(cells, 1);
  const spare = Math.max(0, (FEWEST_COLUMNS - 1 - (right - left)) / 2);
  const least = earlier ?? { top, left: left - spare, bottom: top + FEWEST_ROWS - 1, right: right + spare };
  return {
    top: Math.min(top, least.top),
    left: Math.floor(Math.min(left, least.left)),
    bottom: Math.max(bottom, least.bottom),
    right: Math.ceil(Math.max(right, least.right)),
  };
}

/** The cells, and the places of the frame that have room for one. */
function placesIn({ top, left, bottom, right }: Frame, cells: Place[]): Place[] {
  const isCrowded = (bottom - top + 1) * (right - left + 1) > MOST_PLACES;
  const places = [...cells];
  for (let row = top; row <= bottom; row++) {
    const near = cells.filter((cell) => Math.abs(cell.row - row) <= 2);
    for (let column = left; column <= right; column++) {
      const isTaken = near.some((cell) => cell.row === row && Math.abs(cell.column - column) < 1);
      const isFar = isCrowded && !near.some((cell) => Math.abs(cell.column - column) <= 2);
      if (!isTaken && !isFar) places.push({ row, column });
    }
  }
  return places.sort(inReadingOrder);
}

interface Props {
  layout: Layout;
  rewrite: Rewrite;
  onClose: () => void;
}

export function Lattice({ layout, rewrite, onClose }: Props) {
  const words = useWords();
  const { grid } = layout;
  // Nothing else changes the figure while this is open, so it can follow its own edits without reading them.
  const [first] = useState(() => ({ cells: placesOf(layout), curves: layout.curves }));
  const latest = useRef(first.cells);
  const [cells, setCells] = useState(first.cells);
  const [frame, setFrame] = useState(() =>
    grid ? { top: 1, left: 1, bottom: grid[0], right: grid[1] } : grown(cells),
  );
  const [refusal, setRefusal] = useState<Reply<unknown>>();
  const [current, setCurrent] = useState(keyOf(cells[0] ?? { row: 1, column: 1 }));
  const sheet = useRef<HTMLDivElement>(null);

  async function toggle(place: Place) {
    let next = latest.current;
    const reply = await rewrite((source) => {
      const present = latest.current;
      const at = present.findIndex((cell) => keyOf(cell) === keyOf(place));
      next = at < 0 ? [...present, { ...place }].sort(inReadingOrder) : present.toSpliced(at, 1);
      const spot = grid ? ([place.row, place.column] satisfies [number, number]) : spotOf(place, present);
      return reshape(source, at < 0 ? { addCell: spot } : { removeCells: [at] });
    });
    setRefusal(reply.state === "done" ? undefined : reply);
    if (reply.state !== "done") return;
    latest.current = next;
    setCells(next);
    if (!grid) setFrame((earlier) => grown(next, earlier));
  }

  const rows = frame.bottom - frame.top + 1;
  const columns = frame.right - frame.left + 1;
  const places = placesIn(frame, cells);
  const taken = new Set(cells.map(keyOf));
  const areas = places.map(({ row, column }) => ({
    left: (column - frame.left) / columns,
    top: (row - frame.top) / rows,
    width: 1 / columns,
    height: 1 / rows,
  }));
  const found = places.findIndex((place) => keyOf(place) === current);
  const focus = (at: number) => sheet.current?.querySelectorAll("button")[at]?.focus();
  // The dialog opens after this has been laid out. A cell between two columns takes its button with it.
  useLayoutEffect(() => {
    queueMicrotask(() => focus(Math.max(found, 0)));
  }, [found < 0]);

  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    const from = areas[found];
    if (!arrow || !from) return;
    event.preventDefault();
    focus(neighbour(areas, from, arrow));
  }

  const curve = ({ kind, cells: own }: Layout["curves"][number]) => {
    const left = own.flatMap((cell) => cells.filter((it) => it === first.cells[cell]));
    const points = left.map(({ row, column }) => `${column - frame.left + 0.5},${row - frame.top + 0.5}`);
    if (kind === "area") return null;
    return kind === "line" ? <polyline points={points.join(" ")} /> : <polygon points={points.join(" ")} />;
  };

  return (
    <Dialog title={grid ? words.shaping.holes : words.shaping.cells} onClose={onClose}>
      <div class="lattice-holder">
        <div
          ref={sheet}
          class="lattice"
          role="group"
          aria-label={words.figure}
          data-grid={grid !== null}
          style={{ "--rows": rows, "--columns": columns }}
          onKeyDown={onKeyDown}
        >
          <svg viewBox={`0 0 ${columns} ${rows}`} aria-hidden="true">
            {first.curves.map(curve)}
          </svg>
          {places.map((place, at) => (
            <button
              key={keyOf(place)}
              type="button"
              aria-label={words.gridCell(place.row - frame.top + 1, place.column - frame.left + 1)}
              aria-pressed={taken.has(keyOf(place))}
              tabIndex={at === Math.max(found, 0) ? 0 : -1}
              style={areas[at] && placement(areas[at])}
              onFocus={() => setCurrent(keyOf(place))}
              onClick={() => void toggle(place)}
            />
          ))}
        </div>
      </div>
      <div class="lattice-foot">
        <p class="bar-note" role="status" data-bad={refusal !== undefined}>
          {refusal ? (
            <Quoting text={explained(words.shaping.unchanged, refusal, words)} />
          ) : grid ? (
            words.shaping.howToHoles
          ) : (
            words.shaping.howToCells
          )}
        </p>
        <Button primary label={words.shaping.done} onClick={onClose} />
      </div>
    </Dialog>
  );
}
