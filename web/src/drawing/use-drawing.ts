// Drawing clues on the figure: picking one, typing its label, and having the library edit the rules.

import { useRef, useState } from "preact/hooks";
import type { Reading, Reply, Source, StatedClue } from "../engine/protocol";
import { BUDGET_SECONDS, useAnswer } from "../engine/use-answer";
import { ask } from "../engine/workers";
import { describe, explained, type Notice } from "../notice";
import type { Desk } from "../state/desk";
import { asClue, type Draft, isOrdered, type Plan, plan } from "./draft";
import type { Pointing } from "./gestures";
import { type Rewrite, useRewriter } from "./rewriter";
import { type Selection, useSelection } from "./selection";

const TERMS = { seconds: BUDGET_SECONDS };

/** What any action on the selection is given. */
export interface Tools {
  desk: Desk;
  reading: Reading;
  selection: Selection;
  rewrite: Rewrite;
  onNotice: (say: Notice) => void;
}

export type Drawing = ReturnType<typeof useDrawing>;

/** `refocus` hands the keyboard back to the figure. */
export function useDrawing(desk: Desk, reading: Reading, onNotice: Tools["onNotice"], refocus: () => void) {
  const { clues } = reading;
  const selection = useSelection(reading.cells);
  const { rewrite, made } = useRewriter(desk);
  const { cells, id, isDragging } = selection;
  const [filed, file] = useState<{ id: object; draft: Draft; fault?: Notice }>();
  const { draft, fault } = filed?.id === id ? filed : { draft: {} as Draft, fault: undefined };
  const latestKind = useRef<string>(undefined);
  const isSelecting = useRef(false);
  isSelecting.current = cells.length > 0;

  const { text } = desk.work.source;
  const asked = useAnswer(cells.length > 0 && !isDragging ? { topic: "clueOffers", text, cells } : null);
  // The last offers stay until the next come, so that the bar does not blink as the selection grows.
  const shown = useRef(asked.value);
  if (asked.value || cells.length === 0) shown.current = asked.value;
  const offers = shown.current;
  const planned = offers && plan(draft, offers, clues, latestKind.current);

  const revise = (changes: Draft) => file({ id, draft: { ...draft, ...changes } });

  function begin(first: number[], begun: Draft, why?: Notice) {
    file({ id: selection.select(first), draft: begun, fault: why });
    refocus();
  }

  const pick = (clue: StatedClue) => begin(clue.cells, { picked: clue });

  function cancel() {
    selection.clear();
    refocus();
  }

  /** The selection goes at once, so that a quick setter can start on the next. A refusal brings it back. */
  async function finish(isRemoval: boolean) {
    if (asked.value && !isAllowed(planned, isRemoval)) return;
    cancel();
    const reply = await rewrite(async (source): Promise<Reply<Source>> => {
      const offered =
        asked.state === "done" ? asked : await ask({ topic: "clueOffers", text: source.text, cells }, TERMS);
      if (offered.state !== "done") return offered;
      const final = plan(draft, offered.value, clues, latestKind.current);
      if (!final || !isAllowed(final, isRemoval)) return { state: "stopped" };
      if (!isRemoval) latestKind.current = final.clue.kind;
      const old = final.old ? asClue(final.old) : null;
      return ask({ topic: "editClue", source, old, new: isRemoval ? null : final.clue }, TERMS);
    });
    if (reply.state === "done") return;
    const failure: Notice = (words) => explained(words.drawing.notDrawn(draft.label ?? ""), reply, words);
    if (isSelecting.current) onNotice(failure);
    else begin(cells, draft, reply.state === "refused" ? (words) => describe(reply.fault, words) : failure);
  }

  /** The first key replaces the label that a clue had. Backspace deletes a clue that has none. */
  function onKey(key: string) {
    const isBare = draft.label === undefined && planned?.typed === "";
    if (key === "Enter") void finish(false);
    else if (key === "Delete" || (key === "Backspace" && isBare)) void finish(true);
    else if (key === "Backspace") revise({ label: (draft.label ?? planned?.typed ?? "").slice(0, -1) });
    else revise({ label: (draft.label ?? "") + key.normalize("NFKC") });
  }

  function onOpen(cell: number) {
    const clue = cluesAt(clues, cell)[0];
    if (clue) pick(clue);
    else begin([cell], {});
  }

  function onBeside(ray: number[] | undefined) {
    const outside = clues.filter(({ kind }) => kind.shape === "outside");
    const clue = outside.find((it) => it.cells.join() === ray?.join());
    if (clue) pick(clue);
    else if (ray && (selection.isDrawing || outside.length > 0)) begin(ray, { shape: "outside" });
    else selection.clear();
  }

  const shape = planned?.offer.kind.shape;
  const pointing: Pointing = {
    selection,
    isOrdered: shape ? isOrdered(shape) : offers !== undefined,
    onKey,
    onOpen,
    onBeside,
  };
  const tools: Tools = { desk, reading, selection, rewrite, onNotice };
  return { pointing, tools, made, offers, planned, draft, fault, revise, pick, cancel, finish };
}

function isAllowed(planned: Plan | undefined, isRemoval: boolean) {
  return planned !== undefined && !planned.old?.loopLine && (!isRemoval || planned.old !== undefined);
}

/** The smallest first, since a cage is more often meant than the row that passes through it. */
export function cluesAt(clues: StatedClue[], cell: number) {
  const size = ({ kind, cells }: StatedClue) => (kind.shape === "cage" ? 0 : cells.length);
  return clues.filter(({ cells }) => cells.includes(cell)).toSorted((one, other) => size(one) - size(other));
}
