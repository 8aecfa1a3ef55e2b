// The visitor's own puzzles while the gallery is open, and how far each has been played.

import { useState } from "preact/hooks";
import type { Question } from "../engine/protocol";
import { listOf } from "../play/position";
import { discard, shelve, type Shelved, shelved } from "../state/shelf";
import type { Words } from "../words";
import { useAnswersInTurn } from "./use-readings";

export type Shelf = ReturnType<typeof useShelf>;

export const isBegun = ({ progress }: Shelved) =>
  Object.keys(progress.entries).length + Object.keys(progress.marks).length > 0;

const howFar = ({ source, progress }: Shelved): Question<"standing"> => ({
  topic: "standing",
  source,
  entries: listOf(progress.entries),
});

export function useShelf(onDiscard: () => void) {
  const [pieces] = useState(shelved);
  // A deleted puzzle keeps its card until the gallery closes, so that it can be brought back.
  const [deleted, setDeleted] = useState<Shelved[]>([]);
  const standingOf = useAnswersInTurn(pieces.filter(isBegun), howFar);

  function toggle(piece: Shelved) {
    const isDeleted = deleted.includes(piece);
    if (isDeleted) shelve(piece.id, piece, piece.mode, piece.changed);
    else discard(piece);
    setDeleted(isDeleted ? deleted.filter((it) => it !== piece) : [...deleted, piece]);
    onDiscard();
  }

  function progressOf(piece: Shelved, words: Words) {
    const standing = standingOf(piece);
    if (!standing) return undefined;
    return standing.isSolved ? words.wasSolved : words.entered(standing.filled, standing.open);
  }

  const isSolved = (piece: Shelved) => standingOf(piece)?.isSolved ?? false;
  return { pieces, deleted, toggle, progressOf, isSolved };
}
