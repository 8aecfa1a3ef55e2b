// While a setter draws, the figure must neither blink nor move under their pointer.

import type { RefObject } from "preact";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";

/** How long the last picture may wait for the next one's possible values. */
const MOST_HELD_MS = 500;

/** What is to be `shown`, or for a moment what was shown last if that `isIncomplete`. */
export function useHeld<T>(shown: T, isIncomplete: boolean): T {
  const held = useRef<{ shown: T } | null>(null);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  if (!isIncomplete) held.current = { shown };
  useLayoutEffect(() => {
    if (!isIncomplete) return undefined;
    const timer = setTimeout(() => {
      held.current = null;
      redraw(undefined);
    }, MOST_HELD_MS);
    return () => clearTimeout(timer);
  }, [isIncomplete]);
  return held.current ? held.current.shown : shown;
}

/**
 * From the first selection on, the answer and the figure's stage keep their room, until the window or
 * the number of cells changes. `inBoard` is any element of their sheet.
 */
export function useSteadyHeights(
  inBoard: RefObject<HTMLElement | null>,
  isSelecting: boolean,
  cellCount: number,
) {
  const hasBegun = useRef(false);
  const parts = () =>
    inBoard.current?.closest(".board")?.querySelectorAll<HTMLElement>(".answer, .stage") ?? [];

  // They are measured before the page changes, which is when they might shrink.
  hasBegun.current ||= isSelecting;
  for (const part of hasBegun.current ? parts() : []) {
    part.style.minHeight = `${part.getBoundingClientRect().height}px`;
    part.style.flex = "none";
  }

  useLayoutEffect(() => {
    function release() {
      hasBegun.current = false;
      for (const part of parts()) part.removeAttribute("style");
    }
    addEventListener("resize", release);
    return () => {
      removeEventListener("resize", release);
      release();
    };
  }, [cellCount]);
}
