// The figure of a puzzle that is being made, with its controls: what it shows, the chosen cell's numbers,
// drawing clues, undoing, clearing and saving.

import { useMemo, useRef } from "preact/hooks";
import { verdictOf } from "../answer";
import { Button, Pending, Segments } from "../controls";
import { download } from "../download";
import { Bar } from "../drawing/bar";
import { ClueRow } from "../drawing/clue-chips";
import { ShapeRow } from "../drawing/shape-tools";
import { useHeld, useSteadyHeights } from "../drawing/steady";
import { useDrawing } from "../drawing/use-drawing";
import { useNeedless } from "../drawing/use-needless";
import type { Cell, Ranges, Reading } from "../engine/protocol";
import type { Findings } from "../engine/use-findings";
import type { Notice } from "../notice";
import type { Desk } from "../state/desk";
import { Undoing } from "../undoing";
import { cellLabel, useWords } from "../words";
import { useBracketed } from "./bracketed";
import { Brackets } from "./brackets";
import { amended, byIndex, listed, shownIn } from "./cells";
import { cellsOf, describeClash } from "./clashes";
import { useEntry } from "./entry";
import { Figure } from "./figure";
import { type Overlay, toSvgFile } from "./overlay";
import { Pad } from "./pad";
import { useView } from "./use-view";

const MOST_RANGES = 40;
const touch = matchMedia("(any-pointer: coarse)");

interface Props {
  desk: Desk;
  title: string;
  findings: Findings;
  reading: Reading;
  overlay: Overlay | null;
  onNotice: (say: Notice) => void;
}

export function Board({ desk, title, findings, reading, overlay, onNotice }: Props) {
  const words = useWords();
  const drawing = useRef<HTMLDivElement>(null);
  const { read, check, possible } = findings;
  const { cells } = reading;
  const { text, givens } = desk.work.source;
  const entry = useEntry(cells, ({ name }, value, run) => {
    desk.edit({ source: { text, givens: amended(desk.work.source.givens, { [name]: value }) } }, { run });
  });
  const clashes = read.value?.clashes;
  const bracketed = useBracketed(desk.work.source, cells, overlay?.placed);
  const entered = bracketed?.entered;

  const refocus = () =>
    drawing.current?.parentElement
      ?.querySelector<HTMLElement>('.fields [tabindex="0"]')
      ?.focus({ preventScroll: true });
  const drawn = useDrawing(desk, reading, onNotice, refocus);
  const { selection } = drawn.pointing;
  // A drag leaves the tools as they were, since a change of their height could move the figure.
  const hasBar = useRef(false);
  if (!selection.isDragging) hasBar.current = selection.cells.length > 0;
  useSteadyHeights(drawing, selection.cells.length > 0, cells.length);

  const verdict = verdictOf(findings);
  const needless = useNeedless(findings);
  // A clue outside the grid reaches beyond the cells that were selected for it.
  const reach = drawn.planned?.offer.cells;
  const lit = reach && reach.length > selection.cells.length ? reach : needless.cells;
  const marked = useMemo(
    () => ({ wrong: cellsOf(clashes ?? []), lit, ...overlay, entered }),
    [clashes, lit, overlay, entered],
  );

  const { view, answer, isComing } = useView(desk.work.view, findings);
  const present = bracketed?.picture ?? (overlay ? overlay.picture : answer) ?? reading.picture;
  const awaitsAnswer = isComing && !overlay && desk.work.source === drawn.made;
  const held = useHeld({ picture: present, cellCount: cells.length }, awaitsAnswer);
  const picture = held.cellCount === cells.length ? held.picture : present;
  if (!picture) return <p class="aside centred">{words.tooLargeToDraw}</p>;

  const save = () => {
    const file = drawing.current && toSvgFile(drawing.current);
    if (file) download(title, "svg", file);
  };

  const outdated = read.state !== "done" && read.state !== "working";
  const values = byIndex(cells, givens);
  const at = entry.chosen ?? -1;
  const showsChoices = !overlay && view === "possible";
  const ranges = showsChoices && !values.has(at) ? possible.value?.cells[at] : undefined;

  function help() {
    const isOverdue = possible.state === "stopped" || possible.state === "failed" || possible.insisted;
    const clash = describeClash(words, clashes ?? [], cells, values, entry.chosen);
    if (clash) return <span class="bad">{clash}</span>;
    if (showsChoices && isOverdue && !possible.value)
      return <Pending inquiry={possible} label={words.possiblePending} />;
    if (!overlay && view === "solution" && verdict === "several") {
      return check.value?.hasObjective ? words.bestOfSeveral : words.oneOfSeveral;
    }
    if (selection.isDrawing)
      return reading.layout?.grid === null ? words.shaping.howToCurves : words.drawing.howTo;
    if (!cells[at]) return reading.hasFigure && !touch.matches ? words.drawing.invitation : words.typeHere;
    return <Choices cell={cells[at]} ranges={ranges} onPick={(value) => entry.put(at, value)} />;
  }

  return (
    <>
      <Figure
        advances
        overlay={marked}
        pointing={reading.hasFigure && !outdated ? drawn.pointing : undefined}
        {...{ picture, cells, values, entry, outdated, drawing }}
      />
      {!outdated && <Brackets source={desk.work.source} overlay={marked} {...{ cells, values, entry }} />}
      <div class="drawing" inert={outdated}>
        {hasBar.current ? (
          <Bar drawing={drawn} hasPad={touch.matches} />
        ) : (
          <>
            <div class="cell-row">
              <div class="cell-help" role="status">
                {help()}
              </div>
              {reading.hasFigure &&
                (entry.chosen !== null || reading.clues.length > 0 || selection.isDrawing) && (
                  <Button
                    quiet
                    icon="lasso"
                    label={words.drawing.draw}
                    pressed={selection.isDrawing}
                    onClick={() => selection.setDrawing(!selection.isDrawing)}
                  />
                )}
            </div>
            {touch.matches && !outdated && !selection.isDrawing && (
              <Pad {...{ cells, entry }} possible={ranges} />
            )}
            <ShapeRow tools={drawn.tools} onDone={refocus} />
            {reading.clues.length > 0 && (
              <ClueRow chosen={entry.chosen} onPick={drawn.pick} {...{ reading, needless }} />
            )}
          </>
        )}
      </div>
      <div class="board-tools">
        <Segments
          label={words.show}
          names={words.views}
          chosen={overlay ? null : view}
          onChoose={(chosen) => desk.change(overlay ? { view: chosen, tab: "rules" } : { view: chosen })}
        />
        <Undoing desk={desk} />
        <Button
          quiet
          bare
          icon="bin"
          label={words.clearGivens}
          disabled={Object.keys(givens).length === 0}
          onClick={() => desk.edit({ source: { text, givens: {} } }, { sweeping: true })}
        />
        <Button quiet bare icon="download" label={words.saveSvg} disabled={outdated} onClick={save} />
      </div>
    </>
  );
}

interface ChoicesProps {
  cell: Cell;
  ranges: Ranges | undefined;
  onPick: (value: string) => void;
}

function Choices({ cell, ranges, onPick }: ChoicesProps) {
  const words = useWords();
  const label = cellLabel(words, cell);
  if (!cell.typable) return <>{words.fixed(label)}</>;
  if (!ranges?.length) return <>{label}</>;

  // On a touch screen the pad has the buttons.
  const chips = listed(ranges)?.map((value) => (
    <button
      type="button"
      class="chip"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => onPick(value)}
    >
      {shownIn(cell, value)}
    </button>
  ));
  const signs = cell.labels.length > 0 ? listed(ranges)?.map((value) => shownIn(cell, value)) : undefined;
  const spans = ranges.slice(0, MOST_RANGES).map(([low, high]) => (low === high ? low : `${low}..${high}`));
  return (
    <>
      <span>{words.canTake(label)}</span>
      {chips && !touch.matches ? chips : (signs ?? spans).join(", ")}
      {ranges.length > MOST_RANGES && ", …"}
    </>
  );
}
