import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/**
 * Keeps an element where it is on the screen while it has the focus, though the figure above it comes, goes
 * or grows. The browser's own anchoring does not act at the top of the page, and Safari has none.
 */
export function useSteadyWhileTyping(element: RefObject<HTMLElement | null>) {
  useLayoutEffect(() => {
    const placeOnPage = () => (element.current?.getBoundingClientRect().top ?? 0) + scrollY;
    let place = placeOnPage();
    const note = () => (place = placeOnPage());
    const observer = new ResizeObserver(() => {
      const before = place;
      note();
      if (element.current?.contains(document.activeElement)) scrollBy(0, place - before);
    });
    observer.observe(document.body);
    element.current?.addEventListener("focusin", note);
    return () => observer.disconnect();
  }, []);
}
