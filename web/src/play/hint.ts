// A hint as a walk through its reasons. Those that an earlier hint gave are passed over.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Cell, Source, Step } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { byName } from "../figure/cells";
import { EXPLAINING_SECONDS, factsIn, hintOf, useScene } from "../panels/story";
import { useWords } from "../words";

export type Hint = ReturnType<typeof useHint>;

/** `reached` has the player's entries among its givens. */
export function useHint(reached: Source, cells: Cell[], isWanted: boolean) {
  const words = useWords();
  const inquiry = useAnswer(
    isWanted ? { topic: "explain", source: reached, language: words.language, whole: false } : null,
    { seconds: EXPLAINING_SECONDS },
  );
  const steps = useMemo(() => (inquiry.value ? hintOf(inquiry.value, cells, words) : []), [inquiry.value]);
  const last = steps.length - 1;

  const isFilled = (cell?: Cell) => !cell?.typable || Object.hasOwn(reached.givens, cell.name);
  /** What is only read off filled cells, as a common sum is, comes in other words from each full line. */
  function gistOf(step: Step) {
    const isReadOff = step.cells.length > 0 && step.cells.every((cell) => isFilled(cells[cell]));
    return isReadOff ? "read off" : step.text;
  }
  const told = useRef(new Set<string>()).current;
  const areNew = useMemo(() => {
    // What comes before a free choice is no reason for it, and is much the same each time.
    const isChoice = factsIn(inquiry.value?.steps ?? []).size === 0;
    return steps.map((step, at) => {
      if (at === last) return true;
      if (isChoice) return told.size === 0;
      // A case makes sense only as a whole.
      return step.depth > 0 || step.supposes || !told.has(gistOf(step));
    });
  }, [steps]);

  const [walk, setWalk] = useState<{ steps: Step[]; at: number } | null>(null);
  const at = walk?.steps === steps ? walk.at : areNew.indexOf(true);
  const step = steps[at];
  useLayoutEffect(() => {
    if (step?.depth === 0) told.add(gistOf(step));
  }, [step]);

  const goTo = (next: number) => setWalk({ steps, at: next });
  return {
    inquiry,
    step,
    at,
    last,
    scene: useScene(reached, cells, steps, at),
    /** What it comes to. */
    found: byName(cells, factsIn(steps)),
    goTo,
    goOn: () => goTo(areNew.indexOf(true, Math.min(at + 1, last))),
  };
}
