// The tools that change the figure itself: holes, and the cells and curves of a figure of one's own.

import { useState } from "preact/hooks";
import { Button } from "../controls";
import type { CurveKind, Layout, Reshaping } from "../engine/protocol";
import { explained } from "../notice";
import { useWords } from "../words";
import { Lattice, reshape } from "./lattice";
import type { Tools } from "./use-drawing";

const FEWEST_CELLS: Record<CurveKind, number> = { line: 2, circle: 3, area: 2 };

async function apply({ rewrite, onNotice }: Tools, change: Reshaping) {
  const reply = await rewrite((source) => reshape(source, change));
  if (reply.state !== "done") onNotice((words) => explained(words.shaping.unchanged, reply, words));
}

/** Cells that lie on one straight line are meant in its order, however they were chosen. */
function alongLine(cells: number[], { spots }: Layout) {
  const [first, second, ...others] = cells.flatMap((cell) => spots.slice(cell, cell + 1));
  if (!first || !second) return cells;
  const [top, left] = first;
  const [row, column] = second;
  const isStraight = others.every(([y, x]) => (y - top) * (column - left) === (x - left) * (row - top));
  return isStraight ? cells.toSorted((one, other) => one - other) : cells;
}

/** For the selected cells. `onDone` lets go of them. */
export function ShapeActions({ tools, onDone }: { tools: Tools; onDone: () => void }) {
  const words = useWords();
  const { layout, cells: all } = tools.reading;
  const { cells } = tools.selection;
  if (!layout || cells.some((cell) => cell >= layout.spots.length)) return null;

  const action = (label: string, change: Reshaping, quiet = true) => (
    <Button
      quiet={quiet}
      label={label}
      onClick={() => {
        onDone();
        void apply(tools, change);
      }}
    />
  );
  if (layout.grid) return action(words.shaping.makeHoles(cells.length), { removeCells: cells });

  const through = layout.curves.filter((curve) => cells.every((cell) => curve.cells.includes(cell)));
  const isNew = (kind: CurveKind) =>
    cells.length >= FEWEST_CELLS[kind] &&
    !through.some((curve) => curve.kind === kind && curve.cells.length === cells.length);
  const nameOf = (cell: number) => {
    const name = all[cell]?.name ?? "";
    return name.includes("[") ? String(cell + 1) : name;
  };
  return (
    <>
      {(["line", "circle", "area"] as const).filter(isNew).map((kind) => {
        const curve = { kind, cells: kind === "line" ? alongLine(cells, layout) : cells };
        return action(words.shaping.addCurve[kind], { addCurve: curve }, false);
      })}
      {through.map((curve) =>
        action(words.shaping.removeCurve(curve.kind, curve.cells.map(nameOf).join(" ")), {
          removeCurve: layout.curves.indexOf(curve),
        }),
      )}
      {action(words.shaping.removeCells(cells.length), { removeCells: cells })}
    </>
  );
}

/** For what cannot be selected: an empty spot, and the rule that a new figure lacks. */
export function ShapeRow({ tools, onDone }: { tools: Tools; onDone: () => void }) {
  const words = useWords();
  const { reading, selection } = tools;
  const { layout } = reading;
  const [isOpen, setOpen] = useState(tools.desk.work.source.text === words.shaping.starter);
  if (!layout) return null;

  const { grid, spots, curves, lacksRule } = layout;
  const hasHoles = grid !== null && spots.length < grid[0] * grid[1];
  const isBare = !grid && curves.length === 0;
  function close() {
    setOpen(false);
    if (isBare) selection.setDrawing(true);
  }
  function equalSums() {
    selection.setDrawing(false);
    onDone();
    void apply(tools, "equalSums");
  }

  return (
    <>
      {(!grid || hasHoles || selection.isDrawing) && (
        <div class="row shape-row">
          {lacksRule && <Button label={words.shaping.equalSums} onClick={equalSums} />}
          <Button
            quiet
            icon="gallery"
            label={grid ? words.shaping.holes : words.shaping.cells}
            onClick={() => setOpen(true)}
          />
        </div>
      )}
      {isOpen && <Lattice layout={layout} rewrite={tools.rewrite} onClose={close} />}
    </>
  );
}
