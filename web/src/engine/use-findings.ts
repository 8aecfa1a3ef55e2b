import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Reading, Source } from "./protocol";
import { useAnswer } from "./use-answer";
import { useCount } from "./use-count";

/** Searches wait for this pause in the editor, so that each key does not start and end workers. */
const TYPING_PAUSE_MS = 250;

export type Findings = ReturnType<typeof useFindings>;

/**
 * All that the page works out about a puzzle without being asked. Each question has a time budget.
 * A puzzle that is being played is only read.
 */
export function useFindings(source: Source, isBeingTyped: boolean, isPlayed: boolean) {
  const read = useAnswer({ topic: "read", source });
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
  const count = useCount(searched, last.current, early);
  // A short count is not made to share its core.
  const isCalm =
    (check.state !== "working" || check.insisted) && (count.state !== "quick" || rested === source);
  const drawn = sound && read.value?.picture && isCalm;
  const possible = useAnswer(drawn ? { topic: "possible", source: sound } : null);
  const best = useAnswer(sound && check.value?.hasObjective ? { topic: "best", source: sound } : null);
  return { read, lastReading: last.current, sound, check, count, possible, best };
}
