import { useEffect, useState } from "preact/hooks";
import type { Reading, Source } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";

/** Reads puzzles for their cards: one at a time, since each question under way takes a worker. */
export function useReadings(sources: Source[]): (source: Source) => Reading | undefined {
  const [readings, setReadings] = useState(new Map<string, Reading | undefined>());
  const source = sources.find((each) => !readings.has(JSON.stringify(each)));
  const unread = source && JSON.stringify(source);
  useEffect(() => {
    if (!source || !unread) return;
    void ask({ topic: "read", source }, { seconds: BUDGET_SECONDS }).then((reply) => {
      setReadings((old) => new Map(old).set(unread, reply.state === "done" ? reply.value : undefined));
    });
  }, [unread]);
  return (each) => readings.get(JSON.stringify(each));
}
