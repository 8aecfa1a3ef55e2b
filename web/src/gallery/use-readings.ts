import { useEffect, useState } from "preact/hooks";
import type { Answer, Question, Source, Topic } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";

/** Asks about the puzzles on cards: one at a time, since each question under way takes a worker. */
export function useAnswersInTurn<Item, T extends Topic>(items: Item[], about: (item: Item) => Question<T>) {
  const [answers, setAnswers] = useState(new Map<string, Answer<T> | undefined>());
  const question = items.map(about).find((each) => !answers.has(JSON.stringify(each)));
  const key = question && JSON.stringify(question);
  useEffect(() => {
    if (!question || !key) return;
    void ask(question, { seconds: BUDGET_SECONDS }).then((reply) => {
      setAnswers((old) => new Map(old).set(key, reply.state === "done" ? reply.value : undefined));
    });
  }, [key]);
  return (item: Item) => answers.get(JSON.stringify(about(item)));
}

export const useReadings = (sources: Source[]) =>
  useAnswersInTurn(sources, (source): Question<"read"> => ({ topic: "read", source }));
