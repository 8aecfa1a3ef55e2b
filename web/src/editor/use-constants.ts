// The library makes each change of a constant, which takes a moment. Changes wait their turn, and the
// controls show them at once, so that two quick clicks are two steps.

import { useRef, useState } from "preact/hooks";
import type { Constant } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";
import { explained, type Notice } from "../notice";
import type { Desk } from "../state/desk";
import { asEdited, difference } from "../state/pins";

interface Wishes {
  /** By the constants' names. */
  numbers: Map<string, string[]>;
  /** The text that has them all, or null while it is being made. */
  text: string | null;
}

export function useConstants(desk: Desk, onNotice: (say: Notice) => void) {
  const [wishes, setWishes] = useState<Wishes | null>(null);
  const queue = useRef(Promise.resolve());
  const areCurrent = wishes?.text === null || wishes?.text === desk.work.source.text;
  const wished = areCurrent ? wishes.numbers : undefined;

  /** The new text, if the change could be made. */
  async function rewrite(name: string, value: string) {
    const { text } = desk.work.source;
    const reply = await ask({ topic: "setConstant", text, name, value }, { seconds: BUDGET_SECONDS });
    if (desk.work.source.text !== text) return undefined;
    if (reply.state !== "done") {
      onNotice((words) => explained(words.constantStays(name), reply, words));
      return undefined;
    }
    desk.rewrite(reply.value, [difference(asEdited(text), asEdited(reply.value))]);
    return reply.value;
  }

  function set({ name, isList }: Constant, numbers: string[]) {
    const made: Wishes = { numbers: new Map(wished).set(name, numbers), text: null };
    setWishes(made);
    queue.current = queue.current.then(async () => {
      const text = await rewrite(name, isList ? `[${numbers.join(", ")}]` : numbers.join());
      const outcome = text === undefined ? null : { ...made, text };
      setWishes((latest) => (latest === made ? outcome : latest));
    });
  }

  return { numbersOf: (constant: Constant) => wished?.get(constant.name) ?? constant.numbers, set };
}
