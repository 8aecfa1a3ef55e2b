// Clues as buttons that pick them: those on the chosen cell, or those that the puzzle does not need.

import { Button, Pending } from "../controls";
import type { ClueKind, Reading, StatedClue } from "../engine/protocol";
import type { Inquiry } from "../engine/use-answer";
import { cellLabel, useWords, type Words } from "../words";
import { cluesAt } from "./use-drawing";

/** Such as "cage +", or with a label "cage 12+". */
export function kindName(words: Words, { called, sign }: ClueKind, label = "") {
  const name = called[words.language];
  return `${name} ${label}${sign === name ? "" : sign}`.trim();
}

interface ChipsProps {
  clues: StatedClue[];
  /** Says where each one is. */
  place?: (clue: StatedClue) => string;
  onPick: (clue: StatedClue) => void;
}

export function ClueChips({ clues, place, onPick }: ChipsProps) {
  const words = useWords();
  return (
    <>
      {clues.map((clue) => (
        <button type="button" class="chip" title={place?.(clue)} onClick={() => onPick(clue)}>
          {kindName(words, clue.kind, clue.label)}
        </button>
      ))}
    </>
  );
}

interface Props {
  reading: Reading;
  chosen: number | null;
  /** Null until the needless clues are asked for. */
  needless: Inquiry<number[]> | null;
  hasNoSolution: boolean;
  onNeedless: () => void;
  onPick: (clue: StatedClue) => void;
}

export function ClueRow({ reading, chosen, needless, hasNoSolution, onNeedless, onPick }: Props) {
  const words = useWords();
  const { clues, cells } = reading;

  function findings({ value, ...inquiry }: Inquiry<number[]>) {
    if (hasNoSolution) return words.drawing.needlessWithoutSolution;
    if (!value)
      return <Pending inquiry={inquiry as Inquiry<unknown>} label={words.drawing.needlessPending} />;
    return words.drawing.needlessFound(value.length);
  }

  const place = (clue: StatedClue) => cellLabel(words, cells[clue.cells[0] ?? -1]?.name ?? "");
  const spare = needless?.value?.flatMap((at) => clues[at] ?? []) ?? [];
  return (
    <>
      <div class="clue-row">
        <div class="chips" role="group" aria-label={words.drawing.cluesHere}>
          <ClueChips clues={cluesAt(clues, chosen ?? -1)} onPick={onPick} />
        </div>
        <Button quiet label={words.drawing.needless} pressed={needless !== null} onClick={onNeedless} />
      </div>
      {needless && (
        <div class="needless">
          <div role="status">{findings(needless)}</div>
          <div class="chips">
            <ClueChips clues={spare} {...{ place, onPick }} />
          </div>
        </div>
      )}
    </>
  );
}
