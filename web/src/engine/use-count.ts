import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Subject } from "./ledger";
import { LongCount, type Progress } from "./long-count";
import type { Count, Reply, Source } from "./protocol";
import { useAnswer } from "./use-answer";

/** How long one worker tries, before the visitor is asked whether to use them all. */
const QUICK_SECONDS = 1.5;

export interface Counting {
  state: "unasked" | "quick" | "long" | "unfinished" | "done";
  /** Set only when the count is finished. */
  exact?: Count;
  /** A lower bound, when it is not. */
  atLeast?: bigint;
  /** Whether a long count has been broken off. */
  isBegun?: boolean;
  progress?: Progress;
  /** Why it is unfinished, if something went wrong. */
  trouble?: Reply<never>;
  start: () => void;
  stop: () => void;
}

/** The number that a count is given as: of classes, where there are any. */
export const headline = (count: Count) => BigInt(count.classes ?? count.total);

interface Run {
  progress?: Progress;
  known?: Count;
  trouble?: Reply<never>;
}

/**
 * Counts briefly by itself, and at length when told to. A long count belongs to `subject`, and goes on
 * for as long as its fingerprint is the same. Nothing is shown without a `source`, or while it is `early`.
 * While it `waits`, it seems to be counting but has not begun.
 */
export function useCount(
  source: Source | null,
  subject: Subject | undefined,
  early: boolean,
  waits: boolean,
): Counting {
  const quick = useAnswer(source && !waits ? { topic: "count", source } : null, {
    seconds: QUICK_SECONDS,
    early,
  });
  const job = useMemo(
    () =>
      subject && {
        count: new LongCount(subject),
        stopper: new AbortController(),
      },
    [subject?.fingerprint],
  );
  const [filed, file] = useState<{ job: typeof job; run: Run }>({ job: undefined, run: {} });
  const { progress, known, trouble } = filed.job === job ? filed.run : {};

  const life = useMemo(() => ({ ended: false }), [job]);
  const note = (run: Run) => {
    if (!life.ended) file((old) => ({ job, run: { ...(old.job === job && old.run), ...run } }));
  };

  useLayoutEffect(() => {
    void job?.count.soFar().then((saved) => {
      if (saved) note({ known: saved });
    });
    return () => {
      life.ended = true;
      job?.stopper.abort();
    };
  }, [job]);

  async function countAll() {
    if (!job || progress) return;
    job.stopper = new AbortController();
    note({ progress: { share: 0 }, trouble: undefined });
    const reply = await job.count.run(job.stopper.signal, (latest) => {
      note({ progress: latest });
    });
    if (reply.state === "done") note({ progress: undefined, known: reply.value });
    else note({ progress: undefined, known: await job.count.soFar(), trouble: reply });
  }

  const controls = { start: () => void countAll(), stop: () => job?.stopper.abort() };
  const counts = [quick.value, known].filter((count) => count !== undefined);
  const exact = counts.find((count) => count.exact);
  if (!source || early) return { state: "unasked", ...controls };
  if (exact) return { state: "done", exact, ...controls };
  if (progress) return { state: "long", progress, ...controls };
  if (waits || quick.state === "working") return { state: "quick", ...controls };
  const atLeast = counts.map(headline).reduce((most, bound) => (bound > most ? bound : most), 0n);
  return {
    state: "unfinished",
    atLeast,
    isBegun: known !== undefined || trouble !== undefined,
    trouble: trouble ?? (quick.state === "failed" ? quick : undefined),
    ...controls,
  };
}
