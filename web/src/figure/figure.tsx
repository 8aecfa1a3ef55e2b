// The library's picture, with a text field lying on each cell. Real fields bring labels and focus with
// them, and take what an input method types.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Pointing, useGestures } from "../drawing/gestures";
import type { Cell } from "../engine/protocol";
import { cellLabel, useWords } from "../words";
import { listed, shownIn } from "./cells";
import type { Entry } from "./entry";
import { Numbering } from "./numbering";
import { type Overlay, paint } from "./overlay";
import { type Area, ARROWS, findSpots, neighbour, placement, type Spot } from "./spots";

/** How much a picture may be enlarged, and shrunk before it scrolls instead. */
const MOST_ZOOM = 2;
const LEAST_ZOOM = 0.5;
/** With up to this many numbers, each pencil mark has its own place in the cell. */
const MOST_PLACED_MARKS = 9;

/** Safari sends the key that ends a composition afterwards, and only its code tells it apart. */
// eslint-disable-next-line @typescript-eslint/no-deprecated
const isForInputMethod = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

interface Props {
  picture: string;
  overlay: Overlay;
  cells: Cell[];
  /** What has been typed, by the cell's index. */
  values: Map<number, string>;
  marks?: Map<number, string[]>;
  entry: Entry;
  /** Whether a key that fills a cell moves on to the next. */
  advances?: boolean;
  /** It is the last picture that could be drawn, and no longer the puzzle's. */
  outdated?: boolean;
  drawing: RefObject<HTMLDivElement | null>;
  /** Set where cells can be selected. */
  pointing?: Pointing;
}

export function Figure({
  picture,
  overlay,
  cells,
  values,
  marks,
  entry,
  advances,
  outdated,
  drawing,
  pointing,
}: Props) {
  const words = useWords();
  const fields = useRef<HTMLDivElement>(null);
  const [spots, setSpots] = useState<Spot[]>([]);
  const [current, setCurrent] = useState(0);
  /** Whether the last key moved on by itself. A space after it only parts two numbers, as in `0 7 2`. */
  const hasAdvanced = useRef(false);
  /** The field in which an input method is at work. */
  const composing = useRef<number | null>(null);

  function valueOf(cell: number) {
    const value = values.get(cell) ?? cells[cell]?.stated ?? "";
    return cells[cell]?.labels[Number(value) - 1] ?? value;
  }

  useLayoutEffect(() => {
    const holder = drawing.current?.parentElement;
    const svg = drawing.current?.querySelector("svg");
    if (!holder || !svg) return;
    const { width, height } = svg.viewBox.baseVal;
    holder.style.setProperty("--most", `${MOST_ZOOM * width}px`);
    holder.style.setProperty("--least", `${LEAST_ZOOM * width}px`);
    holder.style.setProperty("--shape", String(width / height));
    setSpots(findSpots(svg));
  }, [picture]);

  useLayoutEffect(() => {
    if (drawing.current) paint(drawing.current, cells, overlay);
  }, [picture, overlay]);

  const focus = (at: number) => fields.current?.querySelectorAll("input")[at]?.focus();

  const frame = () => drawing.current?.getBoundingClientRect();
  const gestures = useGestures(pointing, { spots, chosen: entry.chosen, frame, focus });
  const selected = pointing?.selection.cells ?? [];

  function onKey(event: KeyboardEvent, at: number, spot: Spot) {
    if (isForInputMethod(event)) return;
    if (gestures?.onKey(event, spot)) {
      event.preventDefault();
      return;
    }
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const arrow = ARROWS[key];
    if (arrow) focus(neighbour(spots, spot, arrow));
    else if (key === "Enter" || key === " ") moveOn(at);
    else if (key === "Backspace") rubOutBackwards(at, spot);
    else if (key === "Delete") entry.put(spot.cell, null);
    else if (key.length === 1) type(key, at);
    else return;
    event.preventDefault();
  }

  function moveOn(at: number): number {
    const next = hasAdvanced.current ? at : (at + 1) % spots.length;
    focus(next);
    hasAdvanced.current = false;
    return next;
  }

  /** Where typing moves on, rubbing out an empty cell moves back. */
  function rubOutBackwards(at: number, spot: Spot) {
    const isEmpty = cells[spot.cell]?.typable && !values.has(spot.cell);
    const previous = spots[at - 1];
    if (advances && isEmpty && previous) {
      focus(at - 1);
      entry.put(previous.cell, null);
    } else {
      entry.put(spot.cell, null);
    }
  }

  function type(keys: string, from: number) {
    let at = from;
    for (const key of keys.normalize("NFKC")) {
      if (key === " ") {
        at = moveOn(at);
        continue;
      }
      const isFilled = entry.press(spots[at]?.cell ?? -1, key);
      const movesOn = isFilled && advances === true && at + 1 < spots.length;
      if (movesOn) {
        at += 1;
        focus(at);
      }
      hasAdvanced.current = movesOn;
    }
  }

  /** For text that comes with no key of its own. */
  function onText(field: HTMLInputElement, text: string | null, at: number, spot: Spot) {
    field.value = valueOf(spot.cell);
    if (selected.length > 0) pointing?.onKey(text ?? "Backspace");
    else if (text) type(text, at);
    else entry.put(spot.cell, null);
  }

  const field = (spot: Spot, at: number) => {
    const cell = cells[spot.cell];
    if (!cell) return null;
    const isChosen = spot.cell === entry.chosen;
    const order = selected.indexOf(spot.cell) + 1;
    const pencilled =
      valueOf(spot.cell) || overlay.placed?.has(spot.cell) ? undefined : marks?.get(spot.cell);
    const choose = () => {
      hasAdvanced.current = false;
      setCurrent(at);
      entry.choose(spot.cell);
    };
    return (
      <div
        class="spot"
        data-round={spot.round}
        data-named={spot.named}
        data-chosen={isChosen}
        data-order={order || undefined}
        style={placement(spot)}
      >
        {pencilled && <Marks cell={cell} marks={pencilled} room={spot.room} />}
        {isChosen && entry.isSigned && <span class="signed">−</span>}
        <input
          data-for={spot.cell}
          aria-label={cellLabel(words, cell)}
          aria-description={
            order
              ? words.drawing.nthSelected(order)
              : pencilled && words.pencilled(pencilled.map((mark) => shownIn(cell, mark)))
          }
          aria-invalid={overlay.wrong?.includes(spot.cell)}
          // To set it would break off a composition.
          value={composing.current === at ? undefined : valueOf(spot.cell)}
          readOnly={!cell.typable}
          tabIndex={at === Math.min(current, spots.length - 1) ? 0 : -1}
          // The pad stands in for a phone's keyboard, which would cover the figure.
          inputMode="none"
          autocomplete="off"
          onFocus={choose}
          onClick={choose}
          onKeyDown={(event) => onKey(event, at, spot)}
          onInput={(event) => {
            // Firefox and Safari also report a finished composition as input.
            const isComposed = event.isComposing || event.inputType.includes("Composition");
            if (!isComposed) onText(event.currentTarget, event.data, at, spot);
          }}
          onCompositionStart={() => (composing.current = at)}
          onCompositionEnd={(event) => {
            composing.current = null;
            if (event.data) onText(event.currentTarget, event.data, at, spot);
            else event.currentTarget.value = valueOf(spot.cell);
          }}
          onPaste={(event) => {
            // Anything more than a number is left to the page, which reads it as a board.
            event.preventDefault();
            const text = event.clipboardData?.getData("text").trim().normalize("NFKC") ?? "";
            if (!entry.isOneNumber(text)) return;
            event.stopPropagation();
            entry.choose(spot.cell);
            onText(event.currentTarget, text, at, spot);
          }}
        />
      </div>
    );
  };

  return (
    <div
      class="stage"
      data-drawing={pointing?.selection.isDrawing}
      data-ordered={pointing?.isOrdered}
      {...gestures?.handlers}
    >
      <div class="figure" data-tone={overlay.tone} inert={outdated}>
        {/* The library escapes all text in its pictures. */}
        <div ref={drawing} aria-hidden="true" dangerouslySetInnerHTML={{ __html: picture }} />
        <Numbering {...{ spots, cells }} />
        <div ref={fields} class="fields" role="group" aria-label={words.figure}>
          {spots.map(field)}
        </div>
      </div>
    </div>
  );
}

function Marks({ cell, marks, room }: { cell: Cell; marks: string[]; room: Area | undefined }) {
  const all = listed([...cell.values, ...marks.map((mark): [string, string] => [mark, mark])]);
  const places = all && all.length <= MOST_PLACED_MARKS ? all : marks.toSorted((one, other) => +one - +other);
  const across = Math.max(3, Math.ceil(Math.sqrt(places.length)));
  const fitted = room && { ...placement(room), "--room": Math.min(room.width, room.height) };
  return (
    <span class="marks" data-fitted={room !== undefined} style={{ "--across": across, ...fitted }}>
      {places.map((value) => (
        <span>{marks.includes(value) && shownIn(cell, value)}</span>
      ))}
    </span>
  );
}
