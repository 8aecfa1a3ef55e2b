// Marks that a tool lays over the library's picture, through the hooks that each cell has.

import type { Cell, Picture } from "../engine/protocol";
import { SHADED, shownIn } from "./cells";

export interface Overlay {
  /** Shown in place of the puzzle. */
  picture?: Picture;
  placed?: Map<number, string>;
  /** The evidence for a step. */
  lit?: number[];
  /** The cells that a step fills. */
  sought?: number[];
  /** The cells whose numbers are only a hint's. */
  hinted?: number[];
  wrong?: number[];
  /** Cells that the picture draws as givens, though they are placed. */
  entered?: number[];
  tone?: "cut" | "found";
}

/** Brings every cell into line with the overlay, undoing any earlier one. */
export function paint(
  figure: Element,
  all: Cell[],
  { placed, lit, sought, hinted, wrong, entered }: Overlay,
) {
  const classes = Object.entries({ lit, sought, hinted, wrong }).map(
    ([name, cells]) => [name, new Set(cells)] as const,
  );
  for (const cell of figure.querySelectorAll<SVGGElement>("g.cell")) {
    const index = Number(cell.dataset.cell);
    for (const [name, cells] of classes) cell.classList.toggle(name, cells.has(index));
    if (entered?.includes(index)) reopen(cell);
    const text = cell.querySelector(".value");
    if (!text || !cell.classList.contains("open")) continue;
    const value = shownIn(all[index], placed?.get(index) ?? "");
    if (text.textContent !== value) text.textContent = value;
    cell.classList.toggle("solved", value !== "");
    cell.classList.toggle("shaded", value === SHADED);
  }
}

function reopen(cell: SVGGElement) {
  cell.classList.replace("given", "open");
  cell.removeAttribute("font-weight");
  cell.querySelector(".shape")?.setAttribute("fill", "var(--loshu-paper, #fff)");
  cell.querySelector(".value")?.setAttribute("fill", "var(--loshu-solved, #1558c0)");
}

/** The figure as it stands, as a file. */
export function toSvgFile(figure: Element): string | undefined {
  const svg = figure.querySelector("svg");
  return svg ? new XMLSerializer().serializeToString(svg) : undefined;
}
