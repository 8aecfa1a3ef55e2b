// While a setter draws, the figure must neither blink nor move under their pointer.

import type { RefObject } from "preact";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";

/** How long the last picture may wait for the next one's possible values. */
const MOST_HELD_MS = 500;

/** The present `picture`, or for a moment the last one if the present one `isIncomplete`. */
export function useHeld<T>(picture: T, isIncomplete: boolean): T {
  const held = useRef<{ picture: T } | null>(null);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  if (!isIncomplete) held.current = { picture };
  useLayoutEffect(() => {
    if (!isIncomplete) return undefined;
    const timer = setTimeout(() => {
      held.current = null;
      redraw(undefined);
    }, MOST_HELD_MS);
    return () => clearTimeout(timer);
  }, [isIncomplete]);
  return held.current ? held.current.picture : picture;
}

/** From the first selection on, the answer above the figure and the `tools` below it grow but do not shrink. */
export function useSteadyHeights(tools: RefObject<HTMLElement | null>, isSelecting: boolean) {
  const hasBegun = useRef(false);
  hasBegun.current ||= isSelecting;
  useLayoutEffect(() => {
    if (!hasBegun.current) return;
    for (const part of tools.current?.closest(".board")?.querySelectorAll<HTMLElement>(".answer, .drawing") ??
      []) {
      part.style.minHeight = `${part.getBoundingClientRect().height}px`;
    }
  });
}
