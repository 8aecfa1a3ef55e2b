// An explanation as a list of steps to walk through, and what the figure shows at each.

import { useMemo } from "preact/hooks";
import type { Cell, Explanation, Source, Step } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { byName, shownIn } from "../figure/cells";
import type { Overlay } from "../figure/overlay";
import { cellLabel, type Words } from "../words";

export const EXPLAINING_SECONDS = 20;

const remark = (text: string, cells: number[], depth = 0): Step => ({
  text,
  cells,
  depth,
  supposes: false,
  placed: [],
});

/** The clashing rules, the steps and the closing words. */
export function storyOf({ steps, clash, summary, differing, verdict }: Explanation): Step[] {
  if (verdict !== "none") return summary ? [...steps, remark(summary, differing)] : steps;
  // The rules of a clash often cover the whole figure; its givens are what can be changed.
  const givens = clash.flatMap(({ cells }) => (cells.length === 1 ? cells : []));
  return [remark(summary, givens), ...clash.map(({ text, cells }) => remark(text, cells, 1)), ...steps];
}

/** The steps up to a number. Where nothing is forced, it names one that leads to a solution. */
export function hintOf(explanation: Explanation, cells: Cell[], words: Words): Step[] {
  const { steps, verdict, settling, settlesOnBest } = explanation;
  if (verdict === "none") return storyOf(explanation);
  if (factsIn(steps).size > 0) return steps;
  const choice = settling.find(({ cell }) => cells[cell]?.typable);
  if (!choice) return storyOf(explanation);
  const cell = cells[choice.cell];
  const say = settlesOnBest ? words.bestChoice : words.freeChoice;
  const text = say(cellLabel(words, cell), shownIn(cell, choice.value));
  return [...steps, { ...remark(text, []), placed: [choice] }];
}

export const factsIn = (steps: Step[]) => placedBy(steps.filter((step) => step.depth === 0));

/** What stands in the figure after these steps. A supposition's numbers go when it is left. */
function placedBy(steps: Step[]): Map<number, string> {
  const standing: Step[] = [];
  for (const step of steps) {
    const deepest = step.supposes ? Math.max(0, step.depth - 1) : step.depth;
    while ((standing.at(-1)?.depth ?? 0) > deepest) standing.pop();
    standing.push(step);
  }
  return new Map(standing.flatMap((step) => step.placed).map(({ cell, value }) => [cell, value]));
}

/** The figure at one step from `source`: its numbers, the cell that it fills, and the evidence. */
export function useScene(source: Source, cells: Cell[], steps: Step[], at: number): Overlay {
  const step = steps[at];
  const before = placedBy(steps.slice(0, at + 1));
  const sought = step?.placed.map(({ cell }) => cell) ?? [];
  for (const cell of sought) before.delete(cell);
  const value = step?.placed.length === 1 ? step.placed[0]?.value : undefined;
  const position = { text: source.text, givens: { ...byName(cells, before), ...source.givens } };
  const others = step?.cells.filter((cell) => !sought.includes(cell)) ?? [];
  const blockers = useAnswer(
    value ? { topic: "blockers", source: position, cells: others, value } : null,
  ).value;
  return useMemo(
    () => ({ placed: placedBy(steps.slice(0, at + 1)), sought, lit: [...others, ...(blockers ?? [])] }),
    [steps, at, blockers],
  );
}
