import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Desk } from "../state/desk";
import { canSettle } from "../state/pins";
import type { Reading, Source } from "./protocol";
import { type Inquiry, useAnswer } from "./use-answer";
import { useCount } from "./use-count";

/** Searches wait for this pause in the editor, so that each key does not start and end workers. */
const TYPING_PAUSE_MS = 250;

export type Findings = ReturnType<typeof useFindings>;

/**
 * All that the page works out about a puzzle without being asked. Each question has a time budget.
 * A puzzle that is being played is only read.
 */
export function useFindings(desk: Desk) {
  const { isBeingTyped } = desk;
  const { source } = desk.work;
  const isPlayed = desk.work.mode === "play";
  const read = useReading(desk);
  const last = useRef<Reading & { source: Source }>(undefined);
  if (read.value && last.current?.source !== source) last.current = { ...read.value, source };

  const [rested, setRested] = useState<Source | null>(null);
  useLayoutEffect(() => {
    const timer = setTimeout(setRested, TYPING_PAUSE_MS, source);
    return () => {
      clearTimeout(timer);
    };
  }, [source]);

  const sound = read.value && !isPlayed && (!isBeingTyped || rested === source) ? source : null;
  // A puzzle that was not just typed is most likely sound, so its searches do not wait for the reading.
  const early = read.state === "working" && !isPlayed && !isBeingTyped && source.text.trim() !== "";
  const searched = early ? source : sound;
  const check = useAnswer(searched && { topic: "check", source: searched }, { early });
  // When a puzzle opens, a short count is not made to share its core. After a change it is the possible values
  // that a setter looks at, so the count waits a moment for them.
  const opened = useRef(source);
  const [valued, setValued] = useState<Source | null>(null);
  const isChanged = source !== opened.current && Boolean(last.current?.picture);
  const count = useCount(searched, last.current, early, isChanged && valued !== source && rested !== source);
  const isCalm =
    (check.state !== "working" || check.insisted) && (count.state !== "quick" || rested === source);
  const isDrawn = isChanged || (sound && read.value?.picture && isCalm);
  const possible = useAnswer(searched && isDrawn ? { topic: "possible", source: searched } : null, { early });
  const hasValues = possible.value !== undefined;
  useLayoutEffect(() => {
    if (hasValues) setValued(source);
  }, [hasValues, source]);
  const best = useAnswer(sound && check.value?.hasObjective ? { topic: "best", source: sound } : null);
  const bestCount = useAnswer(sound && best.value?.value ? { topic: "countBest", source: sound } : null);
  return { read, lastReading: last.current, sound, check, count, possible, best, bestCount };
}

/** A reading that tells pinned numbers their cells was made without them, and so is not shown. */
function useReading(desk: Desk): Inquiry<Reading> {
  const { source } = desk.work;
  const read = useAnswer({ topic: "read", source });
  const cells = read.value?.cells;
  useLayoutEffect(() => {
    if (cells) desk.settle(source.text, cells);
  }, [cells, desk.work]);
  if (cells && canSettle(desk.work, cells)) return { ...read, state: "working", value: undefined };
  return read;
}
