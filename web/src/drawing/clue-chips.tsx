// Clues as buttons that pick them: those on the chosen cell, or those that the puzzle does not need.

import { Button, Pending } from "../controls";
import type { ClueKind, Reading, StatedClue } from "../engine/protocol";
import { cellLabel, useWords, type Words } from "../words";
import { cluesAt } from "./use-drawing";
import type { Needless } from "./use-needless";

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
  needless: Needless;
  onPick: (clue: StatedClue) => void;
}

export function ClueRow({ reading, chosen, needless, onPick }: Props) {
  const words = useWords();
  const { clues, cells } = reading;
  const { isWanted } = needless;

  function finding() {
    if (needless.hasNoSolution) return words.drawing.needlessWithoutSolution;
    if (needless.clues) return words.drawing.needlessFound(needless.clues.length);
    return <Pending inquiry={needless.inquiry} label={words.drawing.needlessPending} />;
  }

  const place = (clue: StatedClue) => cellLabel(words, cells[clue.cells[0] ?? -1]);
  return (
    <>
      <div class="clue-row">
        <div class="chips" role="group" aria-label={words.drawing.cluesHere}>
          <ClueChips clues={cluesAt(clues, chosen ?? -1)} onPick={onPick} />
        </div>
        <Button
          quiet
          label={words.drawing.needless}
          pressed={isWanted}
          onClick={() => needless.setWanted(!isWanted)}
        />
      </div>
      {isWanted && (
        <div class="needless">
          <div role="status">{finding()}</div>
          <div class="chips">
            <ClueChips clues={needless.clues ?? []} {...{ place, onPick }} />
          </div>
        </div>
      )}
    </>
  );
}
