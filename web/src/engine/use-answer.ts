import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer, Question, Reply, Topic } from "./protocol";
import { ask } from "./workers";

/** The budget of a question that nobody has asked to be waited for. */
export const BUDGET_SECONDS = 5;

export type Outcome<Value> = Reply<Value> | { state: "unasked" } | { state: "working"; share?: number };

export type Inquiry<Value> = Outcome<Value> & {
  /** Only ever the finished answer to the present question. */
  value?: Value;
  /** Whether the visitor has lifted the time budget. */
  insisted: boolean;
  stop: () => void;
  /** Asks again with no time budget. */
  insist: () => void;
};

/**
 * Keeps a question answered. An outcome is filed under its question, so that from the moment the
 * question changes, nothing can show the old answer. One that is `early` is worked on, but seems unasked.
 */
export function useAnswer<T extends Topic>(
  question: Question<T> | null,
  { seconds = BUDGET_SECONDS, early = false } = {},
): Inquiry<Answer<T>> {
  const key = question && JSON.stringify(question);
  const [filed, file] = useState<{ key: string; budget: number; outcome: Outcome<Answer<T>> } | null>(null);
  const running = useRef<AbortController | null>(null);

  function run(budget: number) {
    running.current?.abort();
    if (!question || !key) return;
    const controller = new AbortController();
    running.current = controller;
    const note = (outcome: Outcome<Answer<T>>) => {
      if (running.current === controller) file({ key, budget, outcome });
    };
    const onProgress = (share: number) => {
      note({ state: "working", share });
    };
    note({ state: "working" });
    void ask(question, { seconds: budget, signal: controller.signal, onProgress }).then(note);
  }

  useLayoutEffect(() => {
    if (filed?.key !== key || filed.outcome.state !== "done") run(seconds);
    return () => {
      running.current?.abort();
      running.current = null;
    };
  }, [key]);

  function outcome(): Outcome<Answer<T>> {
    if (!key || early) return { state: "unasked" };
    return filed?.key === key ? filed.outcome : { state: "working" };
  }

  return {
    ...outcome(),
    insisted: filed?.key === key && filed.budget === Infinity,
    stop: () => running.current?.abort(),
    insist: () => {
      run(Infinity);
    },
  };
}
