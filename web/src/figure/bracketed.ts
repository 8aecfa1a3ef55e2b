// Numbers are written into the library's picture as it stands. Brackets need room, and so a new picture.

import { useRef } from "preact/hooks";
import type { Cell, Source } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { byName, isBracketing } from "./cells";

interface Drawn {
  picture: string;
  /** The cells that it draws as givens, though they are not. */
  entered: number[];
}

/** The picture with the brackets that `placed` chooses, or that the source does for the signs placed. */
export function useBracketed(source: Source, cells: Cell[], placed = new Map<number, string>()) {
  const choices = [...placed].filter(([at]) => cells[at]?.typable && cells[at].labels.length > 0);
  const givens = { ...byName(cells, choices), ...source.givens };
  const isChosen = (cell: Cell) => cell.stated !== null || Object.hasOwn(givens, cell.name);
  const isWanted = choices.length > 0 && cells.filter(isBracketing).some(isChosen);
  const picture = useAnswer(isWanted ? { topic: "draw", source: { ...source, givens } } : null).value;

  // The last picture stays until the next is there, so that the brackets do not flicker.
  const last = useRef<Drawn & { source: Source }>(undefined);
  if (picture && picture !== last.current?.picture)
    last.current = { source, picture, entered: choices.map(([at]) => at) };
  if (!isWanted || last.current?.source !== source) last.current = undefined;
  return last.current;
}
