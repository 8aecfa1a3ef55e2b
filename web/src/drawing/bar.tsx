// What can be done with the selected cells: a clue's kind and label, and any other actions.

import { useId } from "preact/hooks";
import { Button, Icon, Quoting } from "../controls";
import type { ClueOffer } from "../engine/protocol";
import { useWords } from "../words";
import { ClueChips, kindName } from "./clue-chips";
import { isOrdered, type Plan } from "./draft";
import { ShapeActions } from "./shape-tools";
import { cluesAt, type Drawing } from "./use-drawing";

const LABEL_KEYS = Array.from("1234567890,?-");

/** `hasPad` on a touch screen, whose own keyboard would cover the figure. */
export function Bar({ drawing, hasPad }: { drawing: Drawing; hasPad: boolean }) {
  const words = useWords();
  const { tools, offers, planned, fault } = drawing;
  const { selection, reading } = tools;
  const noteId = useId();
  const [only, second] = selection.cells;
  const others = only === undefined || second !== undefined ? [] : cluesAt(reading.clues, only);
  const loopLine = planned?.old?.loopLine;

  function note() {
    if (loopLine) return words.drawing.madeByLoop(loopLine);
    if (fault) return fault(words);
    return planned?.offer.says[words.language] ?? "";
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !event.isComposing) drawing.cancel();
  }

  return (
    <div class="selection-bar" role="group" aria-label={words.drawing.bar} onKeyDown={onKeyDown}>
      <div class="bar-clue">
        {planned && offers ? (
          <ClueForm {...{ drawing, planned, offers, noteId, hasPad }} />
        ) : (
          <span class="aside">{words.drawing.selected(selection.cells.length)}</span>
        )}
        <Button quiet bare icon="close" label={words.drawing.cancel} onClick={drawing.cancel} />
      </div>
      {hasPad && planned && planned.offer.constants.length > 0 && !loopLine && (
        <LabelPad onKey={drawing.pointing.onKey} />
      )}
      <p id={noteId} class="bar-note" role="status" data-bad={Boolean(fault ?? loopLine)}>
        <Quoting text={note()} />
      </p>
      <div class="bar-actions">
        <ClueChips clues={others.filter((clue) => clue !== planned?.old)} onPick={drawing.pick} />
        {!planned?.old && <ShapeActions tools={tools} onDone={drawing.cancel} />}
      </div>
    </div>
  );
}

interface FormProps {
  drawing: Drawing;
  planned: Plan;
  offers: ClueOffer[];
  noteId: string;
  hasPad: boolean;
}

function ClueForm({ drawing, planned, offers, noteId, hasPad }: FormProps) {
  const words = useWords();
  const { offer, old, typed } = planned;
  const { selection } = drawing.tools;
  const isFixed = Boolean(old?.loopLine);
  const canReverse =
    isOrdered(offer.kind.shape) && (offer.kind.shape !== "edge" || /[<>]/.test(offer.kind.sign));

  function choose(kind: string) {
    const takesLabel = offers.some((it) => it.kind.name === kind && it.constants.length > 0);
    // A sign in the label would choose its own kind again.
    drawing.revise({ kind, label: takesLabel && drawing.draft.label ? planned.clue.label : undefined });
  }

  function reverse() {
    drawing.revise({ picked: old, kind: offer.kind.name });
    selection.amend(offer.cells.toReversed());
  }

  function onKeyDown(event: KeyboardEvent) {
    // An input method's Enter only ends its own text. Safari tells that by the code alone.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    void drawing.finish(false);
  }

  return (
    <>
      <select
        aria-label={words.drawing.kind}
        aria-describedby={noteId}
        value={offer.kind.name}
        disabled={isFixed}
        onChange={(event) => choose(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      >
        {offers.map(({ kind }) => (
          <option key={kind.name} value={kind.name}>
            {kindName(words, kind)}
          </option>
        ))}
      </select>
      {(offer.constants.length > 0 || typed !== "") && (
        <input
          type="text"
          aria-label={words.drawing.label}
          aria-describedby={noteId}
          aria-invalid={drawing.fault !== undefined}
          placeholder={example(offer) ?? words.drawing.label}
          value={typed}
          disabled={isFixed}
          inputMode={hasPad ? "none" : undefined}
          autocomplete="off"
          onInput={(event) => drawing.revise({ label: event.currentTarget.value })}
          onKeyDown={onKeyDown}
        />
      )}
      <Button
        primary
        compact
        icon="tick"
        label={old ? words.drawing.change : words.drawing.add}
        disabled={isFixed}
        onClick={() => void drawing.finish(false)}
      />
      {canReverse && (
        <Button
          quiet
          bare
          icon="reverse"
          label={words.drawing.reverse}
          disabled={isFixed}
          onClick={reverse}
        />
      )}
      {old && (
        <Button
          quiet
          bare
          icon="bin"
          label={words.drawing.remove}
          disabled={isFixed}
          onClick={() => void drawing.finish(true)}
        />
      )}
    </>
  );
}

function example({ constants, defaults, takesList }: ClueOffer) {
  if (takesList) return "1, 2, …";
  if (defaults.length === constants.length) return defaults.join(", ");
  return constants.length > 1 ? constants.join(", ") : undefined;
}

function LabelPad({ onKey }: { onKey: (key: string) => void }) {
  const words = useWords();
  return (
    <div
      class="pad"
      role="group"
      aria-label={words.pad}
      style={{ "--keys": (LABEL_KEYS.length + 1) / 2 }}
      onMouseDown={(event) => event.preventDefault()}
    >
      {LABEL_KEYS.map((key) => (
        <button type="button" tabIndex={-1} onClick={() => onKey(key)}>
          {key.replace("-", "−")}
        </button>
      ))}
      <button
        type="button"
        tabIndex={-1}
        aria-label={words.erase}
        title={words.erase}
        onClick={() => onKey("Backspace")}
      >
        <Icon name="erase" />
      </button>
    </div>
  );
}
