// What the figure of a puzzle in the making shows: the puzzle, its possible values or a solution.

import { verdictOf } from "../answer";
import { useHeld } from "../drawing/steady";
import type { Findings } from "../engine/use-findings";
import type { Work } from "../state/work";

/** The view, with its picture unless that is the bare puzzle's or `isComing`. */
export function useView(chosen: Work["view"], findings: Findings) {
  const { read, check, possible, best } = findings;
  const verdict = verdictOf(findings);
  const awaitsVerdict = !chosen && !verdict && (read.state === "working" || check.state === "working");
  const view = useHeld(chosen ?? (verdict === "several" ? "possible" : "puzzle"), awaitsVerdict);
  if (view === "puzzle" || verdict === "none") return { view, answer: null, isComing: false };

  const solved = check.value?.hasObjective ? best : check;
  // Until the verdict is known, the possible values might give away the only solution.
  const answer = awaitsVerdict ? null : (view === "possible" ? possible : solved).value?.picture;
  return { view, answer, isComing: !answer };
}
