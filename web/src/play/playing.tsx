// A puzzle that is being played: the answer is hidden, and the player's numbers are not givens.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../controls";
import type { Reading } from "../engine/protocol";
import { useBracketed } from "../figure/bracketed";
import { amended, byIndex } from "../figure/cells";
import { cellsOf, describeClash } from "../figure/clashes";
import { type Enter, useEntry } from "../figure/entry";
import { Figure } from "../figure/figure";
import type { Overlay } from "../figure/overlay";
import { Pad } from "../figure/pad";
import type { Desk } from "../state/desk";
import { NO_PROGRESS, type Progress } from "../state/work";
import { Undoing } from "../undoing";
import { useWords } from "../words";
import { Another } from "./another";
import { Instructions } from "./instructions";
import { usePosition } from "./position";
import { Remark } from "./remark";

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
  const remarks = useRef<HTMLDivElement>(null);
  const [isPencil, setPencil] = useState(false);
  const cells = useMemo(() => {
    const givens = byIndex(reading.cells, source.givens);
    return reading.cells.map((cell, at) =>
      givens.has(at) ? { ...cell, typable: false, stated: givens.get(at) ?? null } : cell,
    );
  }, [reading, source]);
  const position = usePosition(source, cells, progress.entries);
  const { values, clashes = [], scene, wrong, isSolved } = position;

  function write(changes: Partial<Progress>, run?: object) {
    desk.edit({ progress: { ...desk.work.progress, ...changes } }, { run });
  }
  const fill = (changes: Record<string, string | null>, run?: object) =>
    write({ entries: amended(desk.work.progress.entries, changes) }, run);

  /** Marks lie under an entry, and are there again once it is rubbed out. */
  const enter: Enter = ({ name }, value, run) => {
    const { entries, marks } = desk.work.progress;
    const isEntered = Object.hasOwn(entries, name);
    const isForEntry = value === null ? isEntered : !isPencil;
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
  const entry = useEntry(cells, enter);

  const placed = new Map([...values, ...(scene.placed ?? [])]);
  const bracketed = useBracketed(source, cells, placed);
  const overlay: Overlay = {
    ...scene,
    placed,
    entered: bracketed?.entered,
    wrong: wrong.length > 0 ? wrong : cellsOf(clashes),
    tone: isSolved ? "found" : undefined,
  };

  const hasNext = Object.keys(position.found).length > 0;
  function hint() {
    if (hasNext) fill(position.found);
    position.ask("hint", desk.work.progress.entries);
  }

  useLayoutEffect(() => {
    if (position.asked || isSolved) remarks.current?.scrollIntoView({ block: "nearest" });
  }, [position.steps, position.judgement.value, position.at]);

  function onKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) {
    if (key.toLowerCase() === "p" && !ctrlKey && !metaKey && !altKey) setPencil(!isPencil);
  }

  return (
    <div class="workbench playing" data-pencil={isPencil}>
      <div class="sheet board" onKeyDown={onKey}>
        {heading}
        <Figure
          marks={byIndex(cells, progress.marks)}
          picture={bracketed?.picture ?? picture}
          {...{ overlay, cells, values, entry, drawing }}
        />
      </div>
      <div class="sheet aids">
        <Pad {...{ cells, entry }} />
        {/* The focus stays in the figure, so that typing can go on. */}
        <div class="row play-tools" onMouseDown={(event) => event.preventDefault()}>
          <Undoing desk={desk} />
          <Button
            compact
            icon="pencil"
            label={words.pencil}
            pressed={isPencil}
            onClick={() => setPencil(!isPencil)}
          />
          <Button icon="tick" label={words.check} disabled={isSolved} onClick={() => position.ask("check")} />
          <Button
            single
            icon="bulb"
            label={hasNext ? words.nextHint : words.shortHint}
            disabled={isSolved}
            onClick={hint}
          />
        </div>
        <div ref={remarks} class="remarks" role="status">
          <Remark
            position={position}
            clash={describeClash(words, clashes, cells, values, entry.chosen)}
            onFillIn={() => fill(position.found)}
            onRubOut={() => fill(Object.fromEntries(wrong.map((at) => [cells[at]?.name ?? "", null])))}
          />
        </div>
        {isSolved && <Another isDue desk={desk} />}
        <Instructions piece={desk.work} />
        <p class="aside keys">{words.playKeys}</p>
        <div class="afterwards">
          {!isSolved && <Another isDue={false} desk={desk} />}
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
