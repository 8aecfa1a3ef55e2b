// The library makes each edit of the rules, which takes a moment. Edits wait their turn, so that none is lost.

import { useRef } from "preact/hooks";
import type { Reply, Source } from "../engine/protocol";
import type { Desk } from "../state/desk";

/** Stores what `make` makes of the source, as one step to undo. A refusal is for the caller to show. */
export type Rewrite = (make: (source: Source) => Promise<Reply<Source>>) => Promise<Reply<Source>>;

/** `made` is the source that the latest edit gave. */
export function useRewriter(desk: Desk) {
  const made = useRef<Source>(undefined);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const opened = useRef(desk.opened);

  const apply: Rewrite = async (make) => {
    while (desk.opened === opened.current) {
      const { source } = desk.work;
      const reply = await make(source);
      // A given was typed meanwhile.
      if (desk.work.source !== source) continue;
      if (reply.state !== "done") return reply;
      made.current = reply.value;
      desk.edit({ source: reply.value });
      return reply;
    }
    return { state: "stopped" };
  };

  const rewrite: Rewrite = (make) => {
    const reply = queue.current.then(() => apply(make));
    queue.current = reply;
    return reply;
  };
  return { rewrite, made: made.current };
}
