// Sets a new puzzle on the rules of the one being played, or deals a new hand.

import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Pending } from "../controls";
import type { Level, Others, Question } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { useCatalogue } from "../gallery/catalogue";
import { LevelChooser } from "../panels/level";
import { GENERATING_SECONDS } from "../panels/use-sheet";
import type { Desk } from "../state/desk";
import { LEVELS, newSeed, untouched } from "../state/work";
import { useWords } from "../words";

/** How other puzzles like this one are made, unless there are none. */
export function useOthers({ work: { source } }: Desk): Others | null | undefined {
  const rules = useCatalogue().rulesFor(source.text, useWords());
  const others = useAnswer({ topic: "others", source, rules });
  return others.state === "stopped" ? "set" : others.value;
}

interface Props {
  desk: Desk;
  others: Others;
  isDue: boolean;
}

export function Another({ desk, others, isDue }: Props) {
  const words = useWords();
  const { source, series, sheetRules, sheetRulesFor } = desk.work;
  // Each is modelled on the first, since one puzzle may happen to lack a kind of clue.
  const first = series?.latest === source.text ? series.first : source;
  const rules = useCatalogue().rulesFor(first.text, words);
  const [level, setLevel] = useState<Level | null>(null);
  const [question, setQuestion] = useState<Question<"another" | "deal"> | null>(null);
  const made = useAnswer(question, { seconds: GENERATING_SECONDS });

  useLayoutEffect(() => {
    if (!made.value) return;
    const next = typeof made.value === "string" ? { text: made.value, givens: {} } : made.value;
    desk.open(
      { ...untouched(next), series: { first, latest: next.text }, sheetRules, sheetRulesFor },
      "play",
    );
  }, [made.value]);

  const set = () => setQuestion({ topic: "another", source, first, rules, level, seed: newSeed() });
  const deal = (chosen: Level) =>
    setQuestion({ topic: "deal", text: source.text, first: first.text, level: chosen, seed: newSeed() });

  return (
    <div class="another">
      {others === "dealt" ? (
        <div class="row" role="group" aria-label={words.newHand}>
          <span aria-hidden="true">{words.newHand}</span>
          {LEVELS.map((each) => (
            <Button single primary={isDue} label={words.levels[each]} onClick={() => deal(each)} />
          ))}
        </div>
      ) : (
        <div class="row">
          <Button single primary={isDue} icon="plus" label={words.another} onClick={set} />
          <LevelChooser level={level} unset={words.sameLevel} onChoose={setLevel} />
        </div>
      )}
      <Pending inquiry={made} />
      {made.value === null && (
        <p class="note" role="status">
          {question?.level ? words.noOtherOfLevel : words.noOther}
        </p>
      )}
    </div>
  );
}
