// The numbers by which hints name rows, columns and cells, and any names that the picture has too small.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell } from "../engine/protocol";
import { percent, type Spot } from "./spots";

/** As a share of the picture: centres that are closer than this are in line. */
const IN_LINE = 0.002;
/** In pixels. In a narrower cell, the picture's own name for it is under 10 px high. */
const NARROWEST_NAMED = 40;

const across = (spot: Spot) => spot.left + spot.width / 2;
const down = (spot: Spot) => spot.top + spot.height / 2;

/** Each index with its position, if all its cells are in line. */
function inLine(positions: [index: number, position: number][]) {
  const byIndex = new Map(positions);
  const isInLine = positions.every(([index, at]) => Math.abs(at - (byIndex.get(index) ?? 0)) < IN_LINE);
  return isInLine ? [...byIndex] : [];
}

export function Numbering({ spots, cells }: { spots: Spot[]; cells: Cell[] }) {
  const layer = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(Infinity);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? Infinity));
    if (layer.current) observer.observe(layer.current);
    return () => observer.disconnect();
  }, []);

  const rows: [number, number][] = [];
  const columns: [number, number][] = [];
  const labels: { spot: Spot; text: string | number; isName: boolean }[] = [];
  for (const spot of spots) {
    const cell = cells[spot.cell];
    if (cell?.address.kind === "grid") {
      rows.push([cell.address.row, down(spot)]);
      columns.push([cell.address.column, across(spot)]);
    } else if (cell?.address.kind === "numbered") {
      labels.push({ spot, text: cell.address.number, isName: false });
    } else if (cell?.address.kind === "named" && spot.round && spot.width * width < NARROWEST_NAMED) {
      labels.push({ spot, text: cell.name, isName: true });
    }
  }

  return (
    <div ref={layer} class="numbering" aria-hidden="true">
      {inLine(rows).map(([row, top]) => (
        <span class="of-row" style={{ top: percent(top) }}>
          {row}
        </span>
      ))}
      {inLine(columns).map(([column, left]) => (
        <span class="of-column" style={{ left: percent(left) }}>
          {column}
        </span>
      ))}
      {labels.map(({ spot, text, isName }) => (
        <span
          class={isName ? "of-cell cell-name" : "of-cell"}
          style={{ left: percent(spot.round && !isName ? spot.left : across(spot)), top: percent(spot.top) }}
        >
          {text}
        </span>
      ))}
    </div>
  );
}
