// What the page knows about a player's position: its clashes always, and its mistakes when asked.

import { useMemo, useState } from "preact/hooks";
import type { Cell, Source } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { byIndex, byName } from "../figure/cells";
import { EXPLAINING_SECONDS, factsIn, hintOf, useScene } from "../panels/story";
import type { Progress } from "../state/work";
import { useWords } from "../words";

type Entries = Progress["entries"];

export type Position = ReturnType<typeof usePosition>;

/** Here a cell is `typable` if the player fills it. */
export function usePosition(source: Source, cells: Cell[], entries: Entries) {
  const words = useWords();
  const values = useMemo(() => byIndex(cells, entries), [cells, entries]);
  const open = cells.filter((cell) => cell.typable).length;
  const isFull = values.size === open;
  const reached = { text: source.text, givens: { ...byName(cells, values), ...source.givens } };

  // A request is about one position, and lapses with the next entry.
  const [request, setRequest] = useState<{ entries: Entries; kind: "check" | "hint"; step?: number } | null>(
    null,
  );
  const asked = request?.entries === entries ? request : null;

  const clashes = useAnswer({ topic: "clashes", source: reached }).value;
  const written = Object.entries(entries).map(([name, value]) => ({ name, value }));
  const judgement = useAnswer(asked || isFull ? { topic: "judge", source, entries: written } : null, {
    seconds: EXPLAINING_SECONDS,
  });
  const mistakes = judgement.value?.wrong;
  const isSound = mistakes?.length === 0;
  const hint = useAnswer(
    asked?.kind === "hint" && isSound && !isFull
      ? { topic: "explain", source: reached, language: words.language, whole: false }
      : null,
    { seconds: EXPLAINING_SECONDS },
  );
  const steps = useMemo(() => (hint.value ? hintOf(hint.value, cells, words) : []), [hint.value]);
  const at = Math.min(asked?.step ?? 0, steps.length - 1);

  return {
    values,
    left: open - values.size,
    isSolved: isFull && isSound,
    asked: asked?.kind,
    clashes,
    judgement,
    /** The wrong entries, once the player has asked. */
    wrong: asked ? cells.flatMap(({ name }, cell) => (mistakes?.includes(name) ? [cell] : [])) : [],
    hint,
    steps,
    at,
    scene: useScene(reached, cells, steps, at),
    /** What the hint comes to. */
    found: byName(cells, factsIn(steps)),
    ask: (kind: "check" | "hint", about = entries) => setRequest({ entries: about, kind }),
    goTo: (step: number) => setRequest(asked && { ...asked, step }),
  };
}
