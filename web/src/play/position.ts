// What the page knows about a player's position: its clashes always, and its mistakes when asked.

import { useMemo, useState } from "preact/hooks";
import type { Cell, Source } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { byIndex, byName, isBracketing } from "../figure/cells";
import { EXPLAINING_SECONDS } from "../panels/story";
import type { Progress } from "../state/work";
import { useHint } from "./hint";

type Entries = Progress["entries"];

export type Position = ReturnType<typeof usePosition>;

/** In the order in which they were written. */
export const listOf = (entries: Entries) => Object.entries(entries).map(([name, value]) => ({ name, value }));

/** Here a cell is `typable` if the player fills it. */
export function usePosition(source: Source, cells: Cell[], entries: Entries) {
  const values = useMemo(() => byIndex(cells, entries), [cells, entries]);
  const empty = cells.filter((cell, at) => cell.typable && !values.has(at));
  const blanks = empty.filter((cell) => !isBracketing(cell));
  const reached = { text: source.text, givens: { ...byName(cells, values), ...source.givens } };

  // A request is about one position, and lapses with the next entry.
  const [request, setRequest] = useState<{ entries: Entries; kind: "check" | "hint" } | null>(null);
  const asked = request?.entries === entries ? request.kind : undefined;

  const clashes = useAnswer({ topic: "clashes", source: reached }).value;
  const written = { source, entries: listOf(entries) };
  const patience = { seconds: EXPLAINING_SECONDS };
  const mayBeSolved = blanks.every((cell) => cell.shades);
  const standing = useAnswer(mayBeSolved ? { topic: "standing", ...written } : null, patience);
  const isSolved = standing.value?.isSolved ?? false;
  const isAmiss = blanks.length === 0 && standing.value?.isSolved === false;
  const judgement = useAnswer(asked || isAmiss ? { topic: "judge", ...written } : null, patience);
  const mistakes = judgement.value?.wrong;
  const wantsHint = asked === "hint" && mistakes?.length === 0 && !isSolved;

  return {
    values,
    left: blanks.length,
    lacksBrackets: empty.some(isBracketing),
    isSolved,
    asked,
    clashes,
    standing,
    judgement,
    /** The wrong entries, once the player has asked. */
    wrong: asked ? cells.flatMap(({ name }, cell) => (mistakes?.includes(name) ? [cell] : [])) : [],
    hint: useHint(reached, cells, wantsHint),
    ask: (kind: "check" | "hint") => setRequest({ entries, kind }),
  };
}
