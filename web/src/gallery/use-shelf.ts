// The visitor's own puzzles while the gallery is open, and how far each has been played.

import { useEffect, useState } from "preact/hooks";
import type { Answer, Question, Topic } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";
import { listOf } from "../play/position";
import { discard, shelve, type Shelved, shelved } from "../state/shelf";
import type { Words } from "../words";

export type Shelf = ReturnType<typeof useShelf>;

export const isBegun = ({ progress }: Shelved) =>
  Object.keys(progress.entries).length + Object.keys(progress.marks).length > 0;

/** One at a time, since each question under way takes a worker. */
export function useAnswersInTurn<T extends Topic>(pieces: Shelved[], about: (piece: Shelved) => Question<T>) {
  const [answers, setAnswers] = useState(new Map<Shelved, Answer<T> | undefined>());
  const next = pieces.find((piece) => !answers.has(piece));
  useEffect(() => {
    if (!next) return;
    void ask(about(next), { seconds: BUDGET_SECONDS }).then((reply) => {
      setAnswers((old) => new Map(old).set(next, reply.state === "done" ? reply.value : undefined));
    });
  }, [next]);
  return answers;
}

export function useShelf(onDiscard: () => void) {
  const [pieces] = useState(shelved);
  // A deleted puzzle keeps its card until the gallery closes, so that it can be brought back.
  const [deleted, setDeleted] = useState<Shelved[]>([]);
  const standings = useAnswersInTurn<"standing">(pieces.filter(isBegun), ({ source, progress }) => ({
    topic: "standing",
    source,
    entries: listOf(progress.entries),
  }));

  function toggle(piece: Shelved) {
    const isDeleted = deleted.includes(piece);
    if (isDeleted) shelve(piece.id, piece, piece.mode, piece.changed);
    else discard(piece);
    setDeleted(isDeleted ? deleted.filter((it) => it !== piece) : [...deleted, piece]);
    onDiscard();
  }

  function progressOf(piece: Shelved, words: Words) {
    const standing = standings.get(piece);
    if (!standing) return undefined;
    return standing.isSolved ? words.wasSolved : words.entered(standing.filled, standing.open);
  }

  const isSolved = (piece: Shelved) => standings.get(piece)?.isSolved ?? false;
  return { pieces, deleted, toggle, progressOf, isSolved };
}
