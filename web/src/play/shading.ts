// Shading, as in a nonogram: a tap goes from empty to shaded to crossed, and a mouse drags that along.

import { useRef } from "preact/hooks";
import type { Cell } from "../engine/protocol";

type Fill = (changes: Record<string, string | null>, run?: object) => void;

interface Stroke {
  name: string;
  value: string | null;
  hasMoved: boolean;
}

/** Handlers for an element that holds the figure. */
export function useShading(cells: Cell[], values: Map<number, string>, fill: Fill) {
  const stroke = useRef<Stroke | null>(null);

  function strokeFrom(field: EventTarget | null): Stroke | null {
    const at = field instanceof HTMLElement ? Number(field.dataset.for) : -1;
    const cell = cells[at];
    if (!cell?.shades || !cell.typable) return null;
    if (!values.has(at)) return { name: cell.name, value: "1", hasMoved: false };
    return { name: cell.name, value: values.get(at) === "1" ? "0" : null, hasMoved: false };
  }

  return {
    onPointerDown({ target }: PointerEvent) {
      stroke.current = strokeFrom(target);
    },
    onPointerMove({ pointerType, buttons, clientX, clientY }: PointerEvent) {
      const begun = stroke.current;
      // A finger that moves scrolls the page.
      if (!begun || buttons !== 1 || pointerType === "touch") return;
      const passed = strokeFrom(document.elementFromPoint(clientX, clientY));
      if (!passed || passed.name === begun.name) return;
      begun.hasMoved = true;
      fill({ [begun.name]: begun.value, [passed.name]: begun.value }, begun);
    },
    onClick({ target }: MouseEvent) {
      const tapped = stroke.current?.hasMoved ? null : strokeFrom(target);
      stroke.current = null;
      if (tapped) fill({ [tapped.name]: tapped.value });
    },
  };
}
