// Sets a new puzzle on the rules of the one being played.

import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Pending } from "../controls";
import type { Level, Question } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { useCatalogue } from "../gallery/catalogue";
import { LevelChooser } from "../panels/level";
import { GENERATING_SECONDS } from "../panels/use-sheet";
import type { Desk } from "../state/desk";
import { newSeed, untouched } from "../state/work";
import { useWords } from "../words";

export function Another({ desk, isDue }: { desk: Desk; isDue: boolean }) {
  const words = useWords();
  const { source, sheetRules, sheetRulesFor } = desk.work;
  const rules = useCatalogue().rulesFor(source.text, words);
  const [level, setLevel] = useState<Level | null>(null);
  const [question, setQuestion] = useState<Question<"another"> | null>(null);
  const made = useAnswer(question, { seconds: GENERATING_SECONDS });

  useLayoutEffect(() => {
    if (made.value) desk.open({ ...untouched(made.value), sheetRules, sheetRulesFor }, "play");
  }, [made.value]);

  return (
    <div class="another">
      <div class="row">
        <Button
          single
          primary={isDue}
          icon="plus"
          label={words.another}
          onClick={() => setQuestion({ topic: "another", source, rules, level, seed: newSeed() })}
        />
        <LevelChooser level={level} unset={words.sameLevel} onChoose={setLevel} />
      </div>
      <Pending inquiry={made} />
      {made.value === null && (
        <p class="note" role="status">
          {question?.level ? words.noOtherOfLevel : words.noOther}
        </p>
      )}
    </div>
  );
}
