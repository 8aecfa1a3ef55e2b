// The clues that the puzzle can do without. They are sought only on request, and then after each change.

import { useMemo, useState } from "preact/hooks";
import { verdictOf } from "../answer";
import { useAnswer } from "../engine/use-answer";
import type { Findings } from "../engine/use-findings";

export type Needless = ReturnType<typeof useNeedless>;

export function useNeedless(findings: Findings) {
  const [isWanted, setWanted] = useState(false);
  const { sound, read, check } = findings;
  const stated = read.value?.clues ?? [];
  const hasNoSolution = verdictOf(findings) === "none";
  const isSought = isWanted && stated.length > 0 && !hasNoSolution && check.state !== "working";
  const inquiry = useAnswer(isSought && sound ? { topic: "needlessClues", source: sound } : null);
  const clues = useMemo(() => inquiry.value?.flatMap((at) => stated[at] ?? []), [inquiry.value]);
  const cells = useMemo(() => clues?.flatMap((clue) => clue.cells), [clues]);
  return { isWanted, setWanted, hasNoSolution, inquiry, clues, cells };
}
