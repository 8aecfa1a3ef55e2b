// How a mouse, a finger and the keys select cells in the figure.

import { useRef } from "preact/hooks";
import { ARROWS, neighbour, type Point, rayFrom, type Spot, spotAt } from "../figure/spots";
import type { Selection } from "./selection";

/** A drag takes a cell only this near to its middle, so that it can pass diagonally between two others. */
const REACH = 0.45;
/** A quick drag is followed in steps of this share of a cell. */
const STRIDE = 0.2;

/** What a figure needs for its cells to be selected. */
export interface Pointing {
  selection: Selection;
  /** Whether their order matters, and so is shown. */
  isOrdered: boolean;
  /** Takes what is typed while cells are selected: text, or the name of a key such as `Enter`. */
  onKey: (key: string) => void;
  /** A double click on a cell. */
  onOpen: (cell: number) => void;
  /** A click in the margin or a hole, with any line of cells that leads away from it. */
  onBeside: (ray: number[] | undefined) => void;
}

interface Layout {
  spots: Spot[];
  /** The chosen cell. */
  chosen: number | null;
  frame: () => DOMRect | undefined;
  focus: (spot: number) => void;
}

interface Press {
  /** The selection that it adds to, if it does. */
  before: number[] | undefined;
  /** The spots that it has passed through. */
  path: number[];
  point: Point;
  /** A finger that scrolls the page selects nothing. */
  scrolls: boolean;
}

const joined = (...lists: number[][]) => [...new Set(lists.flat())];
const toggled = (cells: number[], cell: number) =>
  cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell];

export function useGestures(pointing: Pointing | undefined, { spots, chosen, frame, focus }: Layout) {
  const press = useRef<Press | null>(null);
  /** Whether the chosen cell is only where an earlier selection ended, and so no start for the next. */
  const isLeftOver = useRef(false);
  if (!pointing) return undefined;
  const { selection } = pointing;
  const isOpen = selection.cells.length > 0;
  if (isOpen) isLeftOver.current = true;

  const cellsOn = (path: number[]) => path.flatMap((at) => spots[at]?.cell ?? []);

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { x, y, width, height } = frame() ?? new DOMRect();
    return { x: (clientX - x) / width, y: (clientY - y) / height };
  }

  function addsTo(event: PointerEvent): number[] | undefined {
    // A finger has no Shift key.
    if (selection.isDrawing || (isOpen && event.pointerType === "touch")) return selection.cells;
    if (!event.shiftKey && !event.ctrlKey && !event.metaKey) return undefined;
    return chosen === null || isLeftOver.current ? selection.cells : [chosen];
  }

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0 || !event.isPrimary) return;
    const point = pointOf(event);
    const at = spotAt(spots, point);
    const scrolls = event.pointerType === "touch" && !selection.isDrawing && spots[at]?.cell !== chosen;
    press.current = { before: addsTo(event), path: at < 0 ? [] : [at], point, scrolls };
  }

  function onPointerMove(event: PointerEvent) {
    const held = press.current;
    const first = spots[held?.path[0] ?? -1];
    if (!held || held.scrolls || !first || !event.isPrimary || event.buttons === 0) return;
    const from = held.point;
    const to = pointOf(event);
    const passed = held.path.length;
    const steps = Math.ceil(
      Math.hypot((to.x - from.x) / first.width, (to.y - from.y) / first.height) / STRIDE,
    );
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const at = spotAt(
        spots,
        { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) },
        REACH,
      );
      if (at >= 0 && at !== held.path.at(-1)) held.path.push(at);
    }
    held.point = to;
    if (held.path.length === passed) return;

    // So the drag ends wherever the pointer is let go.
    if (event.currentTarget instanceof Element) event.currentTarget.setPointerCapture(event.pointerId);
    selection.setDragging(true);
    if (held.before) selection.amend(joined(held.before, cellsOn(held.path)));
    else selection.select(joined(cellsOn(held.path)));
  }

  function onPointerUp(event: PointerEvent) {
    const held = press.current;
    if (!held || !event.isPrimary) return;
    endPress();
    const [cell] = cellsOn(held.path);
    if (cell === undefined) {
      pointing?.onBeside(rayFrom(spots, held.point));
    } else if (held.path.length > 1) {
      focus(held.path.at(-1) ?? -1);
    } else if (held.before) {
      selection.amend(!isOpen && held.before.includes(cell) ? [cell] : toggled(held.before, cell));
    } else {
      letGo();
    }
  }

  function endPress() {
    press.current = null;
    selection.setDragging(false);
  }

  function letGo() {
    selection.clear();
    isLeftOver.current = false;
  }

  function onDblClick(event: MouseEvent) {
    const spot = spots[spotAt(spots, pointOf(event))];
    if (spot && !isOpen && !selection.isDrawing) pointing?.onOpen(spot.cell);
  }

  /** True if the key was for the selection. */
  function onKey(event: KeyboardEvent, spot: Spot): boolean {
    const { key, shiftKey } = event;
    const isHeld = event.ctrlKey || event.metaKey;
    const arrow = ARROWS[key];
    if (event.altKey || event.isComposing) return false;
    if (arrow && (shiftKey || isHeld)) {
      const next = neighbour(spots, spot, arrow);
      if (!isHeld) selection.amend(joined(selection.cells, [spot.cell], cellsOn([next])));
      focus(next);
    } else if (arrow) {
      letGo();
      return false;
    } else if ((key === " " || key === "Enter") && (shiftKey || isHeld)) {
      selection.amend(toggled(selection.cells, spot.cell));
    } else if (key === "Escape" && (isOpen || selection.isDrawing)) {
      if (isOpen) letGo();
      else selection.setDrawing(false);
    } else if (isOpen && !isHeld && (key.length === 1 || ["Enter", "Backspace", "Delete"].includes(key))) {
      pointing?.onKey(key);
    } else {
      return false;
    }
    return true;
  }

  // A field's hidden text is not to be dragged away.
  const onDragStart = (event: DragEvent) => event.preventDefault();
  return {
    onKey,
    handlers: {
      onPointerDown,
      onPointerMove,
      onPointerUp,
      onPointerCancel: endPress,
      onDblClick,
      onDragStart,
    },
  };
}
