// The worksheet that is shown. A new order replaces it only once that has made a puzzle.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Order, Question } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import type { Desk } from "../state/desk";
import type { Words } from "../words";

export const GENERATING_SECONDS = 120;
const TERMS = { seconds: GENERATING_SECONDS };

export function useSheet(desk: Desk, words: Words) {
  const { order, exercises: stored, sheetLayout: layout } = desk.work;
  const [wanted, setWanted] = useState<Question<"generate"> | null>(null);
  const attempt = useAnswer(wanted, TERMS);
  useLayoutEffect(() => {
    if (wanted && attempt.value?.exercises.length) {
      desk.keep({ order: wanted.order, exercises: attempt.value.exercises });
    }
  }, [attempt.value]);

  // Earlier releases stored only the order, and their seeds may now give other puzzles.
  const isRemade = order !== null && stored.length === 0;
  const remade = useAnswer(isRemade ? { topic: "generate", order } : null, TERMS);
  const exercises = remade.value?.exercises ?? stored;
  const puzzles = exercises.map(({ source, level, rating }) => ({
    source,
    caption: words.sheetCaption(words.levels[level], rating),
  }));
  const { language } = words;
  const sheet = useAnswer(
    puzzles.length > 0 ? { topic: "worksheet", puzzles, layout, language } : null,
    TERMS,
  );

  const latest = wanted ? attempt : remade;
  return {
    sheet: sheet.value,
    exercises,
    isRemade,
    /** What there is to wait for, if anything. */
    inquiry: latest.state === "done" || latest.state === "unasked" ? sheet : latest,
    latest: latest.value,
    isKeptBack: wanted !== null && attempt.state !== "working" && !attempt.value?.exercises.length,
    make: (next: Order) => setWanted({ topic: "generate", order: next }),
  };
}
