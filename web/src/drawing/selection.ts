// The cells that a setter has selected, in the order of choosing them, which is the order of a line.

import { useMemo, useState } from "preact/hooks";
import type { Cell } from "../engine/protocol";

interface Selected {
  /** The names of all cells at the time, since an index means nothing once those change. */
  figure: string;
  cells: number[];
  /** Stays the same while cells are added or taken away. */
  id: object;
}

const NOTHING: Selected = { figure: "", cells: [], id: {} };

export type Selection = ReturnType<typeof useSelection>;

/** One chosen cell is no selection: keys type givens until cells are selected, and then a label. */
export function useSelection(all: Cell[]) {
  const figure = useMemo(() => all.map(({ name }) => name).join(), [all]);
  const [selected, setSelected] = useState(NOTHING);
  /** In this mode a tap selects, and a finger draws where it would have scrolled. */
  const [isDrawing, setDrawing] = useState(false);
  const [isDragging, setDragging] = useState(false);
  const { cells, id } = selected.figure === figure ? selected : NOTHING;

  /** Begins another selection, and gives its id. */
  function select(first: number[]) {
    const next = { figure, cells: first, id: {} };
    setSelected(next);
    return next.id;
  }

  /** Goes on with this one. */
  function amend(amended: number[]) {
    if (cells.length === 0) select(amended);
    else setSelected({ figure, cells: amended, id });
  }

  const clear = () => setSelected(NOTHING);
  return { cells, id, select, amend, clear, isDrawing, setDrawing, isDragging, setDragging };
}
