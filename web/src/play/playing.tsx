// A puzzle that is being played: the answer is hidden, and the player's numbers are not givens.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../controls";
import type { Reading } from "../engine/protocol";
import { useBracketed } from "../figure/bracketed";
import { Brackets } from "../figure/brackets";
import { amended, byIndex, isBracketing, largest, openRanges } from "../figure/cells";
import { cellsOf, describeClash } from "../figure/clashes";
import { type Enter, useEntry } from "../figure/entry";
import { Figure } from "../figure/figure";
import type { Overlay } from "../figure/overlay";
import { Pad } from "../figure/pad";
import type { Desk } from "../state/desk";
import { NO_PROGRESS, type Progress } from "../state/work";
import { Undoing } from "../undoing";
import { useWords } from "../words";
import { Another, useOthers } from "./another";
import { Hand } from "./hand";
import { Instructions } from "./instructions";
import { usePosition } from "./position";
import { Remark } from "./remark";
import { useShading } from "./shading";

interface Props {
  desk: Desk;
  heading: ComponentChildren;
  reading: Reading;
  picture: string;
}

const toggled = (marks: string[], mark: string) =>
  marks.includes(mark) ? marks.filter((it) => it !== mark) : [...marks, mark];

export function Playing({ desk, heading, reading, picture }: Props) {
  const words = useWords();
  const { source, progress } = desk.work;
  const drawing = useRef<HTMLDivElement>(null);
  const board = useRef<HTMLDivElement>(null);
  const remarks = useRef<HTMLDivElement>(null);
  const [isPencil, setPencil] = useState(false);
  const cells = useMemo(() => {
    const givens = byIndex(reading.cells, source.givens);
    return reading.cells.map((cell, at) =>
      givens.has(at) ? { ...cell, typable: false, stated: givens.get(at) ?? null } : cell,
    );
  }, [reading, source]);
  const position = usePosition(source, cells, progress.entries);
  const { values, clashes = [], hint, wrong, isSolved } = position;
  const { scene } = hint;
  const others = useOthers(desk);
  const hasShading = cells.some((cell) => cell.shades);
  const isDealt = reading.hand.length > 0;

  function write(changes: Partial<Progress>, run?: object) {
    desk.edit({ progress: { ...desk.work.progress, ...changes } }, { run });
  }
  const fill = (changes: Record<string, string | null>, run?: object) =>
    write({ entries: amended(desk.work.progress.entries, changes) }, run);

  /** Marks lie under an entry, and are there again once it is rubbed out. */
  const enter: Enter = (cell, value, run) => {
    const { name } = cell;
    const { entries, marks } = desk.work.progress;
    const isEntered = Object.hasOwn(entries, name);
    const isForEntry = value === null ? isEntered : !isPencil || isBracketing(cell);
    if (isForEntry) {
      fill({ [name]: value }, run);
      return;
    }
    const earlier = Object.hasOwn(marks, name) ? (marks[name] ?? []) : [];
    // The first digit of a longer mark was not a mark of its own.
    const before = /\d/.test(run.digits) ? toggled(earlier, run.digits) : earlier;
    const after = value === null ? [] : toggled(before, value);
    write(
      {
        marks: amended(marks, { [name]: after.length > 0 ? after : null }),
        ...(isEntered && { entries: amended(entries, { [name]: null }) }),
      },
      run,
    );
  };
  const entry = useEntry(cells, enter, isPencil);
  const shading = useShading(cells, values, fill);

  const placed = new Map([...values, ...(scene.placed ?? [])]);
  const bracketed = useBracketed(source, cells, placed);
  const overlay: Overlay = {
    ...scene,
    placed,
    hinted: [...(scene.placed?.keys() ?? [])],
    entered: bracketed?.entered,
    wrong: wrong.length > 0 ? wrong : cellsOf(clashes),
    tone: isSolved ? "found" : undefined,
  };

  /** False if the cell has no field. */
  function focusOn(cell: number | undefined) {
    const field = board.current?.querySelector<HTMLElement>(`[data-for="${cell ?? ""}"]`);
    field?.focus({ preventScroll: true });
    return Boolean(field);
  }

  const focusOnFirst = () => focusOn(cells.findIndex((cell) => cell.typable));
  // The button that asked for this puzzle went with the one before. The fields come a moment later.
  const awaitsFocus = useRef(desk.work.series !== undefined && values.size === 0);
  useEffect(() => {
    if (awaitsFocus.current)
      awaitsFocus.current = document.activeElement === document.body && !focusOnFirst();
  });

  /** The button that makes such a change goes with it, and hands the focus to the figure. */
  function change(changes: Record<string, string | null>) {
    fill(changes);
    const changed = cells.findIndex(({ name }) => Object.hasOwn(changes, name));
    if (!focusOn(changed)) focusOnFirst();
  }

  /** A hint that has come to its end fills nothing, but points at the button that does. */
  function help() {
    if (!hint.step) position.ask("hint");
    else if (hint.at < hint.last) hint.goOn();
    else remarks.current?.querySelector("button")?.focus();
  }

  useLayoutEffect(() => {
    if (position.asked || isSolved) remarks.current?.scrollIntoView({ block: "nearest" });
  }, [hint.step, position.judgement.value, isSolved]);

  function togglePencil() {
    entry.breakOff();
    setPencil(!isPencil);
  }

  function onKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) {
    if (ctrlKey || metaKey || altKey) return;
    if (key.toLowerCase() === "p") togglePencil();
    if (key.toLowerCase() === "h" && !isSolved) help();
  }

  return (
    <div class="workbench playing" data-pencil={isPencil} data-shading={hasShading}>
      <div ref={board} class="sheet board" onKeyDown={onKey} {...shading}>
        {heading}
        <Figure
          advances={isDealt && !isPencil}
          marks={byIndex(cells, progress.marks)}
          picture={bracketed?.picture ?? picture}
          {...{ overlay, cells, values, entry, drawing }}
        />
        <Brackets {...{ source, cells, values, overlay, entry }} />
      </div>
      <div class="sheet aids">
        {isDealt ? (
          <Hand hand={reading.hand} onMove={focusOn} {...{ cells, values, entry }} />
        ) : (
          <Pad {...{ cells, entry }} />
        )}
        {/* The focus stays in the figure, so that typing can go on. */}
        <div class="row play-tools" onMouseDown={(event) => event.preventDefault()}>
          <Undoing desk={desk} />
          <Button compact icon="pencil" label={words.pencil} pressed={isPencil} onClick={togglePencil} />
          <Button icon="tick" label={words.check} disabled={isSolved} onClick={() => position.ask("check")} />
          <Button single icon="bulb" label={words.shortHint} disabled={isSolved} onClick={help} />
        </div>
        <div ref={remarks} class="remarks" role="status">
          <Remark
            position={position}
            clash={describeClash(words, clashes, cells, values, entry.chosen)}
            onFillIn={() => change(hint.found)}
            onRubOut={() => change(Object.fromEntries(wrong.map((at) => [cells[at]?.name ?? "", null])))}
          />
        </div>
        {isSolved && others && <Another isDue {...{ desk, others }} />}
        <Instructions piece={desk.work} />
        {hasShading && <p class="aside">{words.howToShade}</p>}
        <p class="aside keys">
          {words.playKeys} {isPencil && largest(openRanges(cells)) > 9n && words.partingMarks}
        </p>
        <div class="afterwards">
          {!isSolved && others && <Another isDue={false} {...{ desk, others }} />}
          <div class="row">
            <Button
              quiet
              icon="bin"
              label={words.restart}
              disabled={values.size === 0 && Object.keys(progress.marks).length === 0}
              onClick={() => desk.edit({ progress: NO_PROGRESS }, { sweeping: true })}
            />
            <Button quiet icon="print" label={words.print} onClick={() => print()} />
          </div>
        </div>
      </div>
    </div>
  );
}
