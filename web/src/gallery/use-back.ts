// A view that covers the page has an entry in the browser's history, so that Back closes it.

import { useLayoutEffect, useRef } from "preact/hooks";

const COVERED = "covered";

/** Going back takes a moment, and the next entry must wait for it. */
let leaving = Promise.resolve();

function leave() {
  leaving = new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
  history.back();
}

export function useBack(onBack: () => void) {
  const latest = useRef(onBack);
  latest.current = onBack;
  useLayoutEffect(() => {
    const closing = new AbortController();
    void leaving.then(() => {
      if (closing.signal.aborted) return;
      // After a reload, the entry is there already.
      if (history.state !== COVERED) history.pushState(COVERED, "");
      addEventListener("popstate", () => latest.current(), { signal: closing.signal });
    });
    return () => {
      closing.abort();
      void leaving.then(() => {
        if (history.state === COVERED) leave();
      });
    };
  }, []);
}
