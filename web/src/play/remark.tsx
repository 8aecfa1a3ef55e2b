// The one thing that the page has to say about a player's position.

import { Button, Pending, Quoting } from "../controls";
import { useWords } from "../words";
import type { Hint } from "./hint";
import type { Position } from "./position";

/** With more reasons than this still to come, they may be skipped. */
const FEW_REASONS = 3;

interface Props {
  position: Position;
  clash: string | undefined;
  onFillIn: () => void;
  onRubOut: () => void;
}

export function Remark({ position, clash, onFillIn, onRubOut }: Props) {
  const words = useWords();
  const { asked, standing, judgement, hint, wrong, left } = position;
  const outdone = judgement.value?.outdone;
  const said = (tone: "good" | "bad" | null, text: string) => (
    <p class="remark" data-tone={tone}>
      {text}
    </p>
  );

  if (position.isSolved)
    return (
      <p class="remark finish" data-tone="good">
        {words.finished}
      </p>
    );
  if (judgement.value === null) return said("bad", words.unsolvable);
  if (asked && !judgement.value) return <Pending inquiry={judgement} />;
  if (wrong.length > 0) {
    return (
      <div class="remark row spread" data-tone="bad">
        <p>{outdone ? words.offTheBest(wrong.length) : words.mistakes(wrong.length)}</p>
        <Button label={words.rubOut} onClick={onRubOut} />
      </div>
    );
  }
  if (asked === "check")
    return said("good", left > 0 ? words.soFarRight(position.values.size, left) : words.onlyBrackets);
  if (asked) return <Reason {...{ hint, onFillIn }} />;
  if (clash) return said("bad", clash);
  if (!standing.value) return <Pending inquiry={standing} />;
  if (left > 0) return null;
  if (position.lacksBrackets) return said(null, words.notWithoutBrackets);
  if (outdone) return said("bad", words.outdone[outdone]);
  return judgement.value ? said("bad", words.notYet) : <Pending inquiry={judgement} />;
}

function Reason({ hint, onFillIn }: { hint: Hint; onFillIn: () => void }) {
  const words = useWords();
  const { step, at, last } = hint;
  if (!step) return <Pending inquiry={hint.inquiry} />;
  const isLast = at === last;
  const fills = isLast && Object.keys(hint.found).length > 0;
  return (
    <div class="remark reason">
      <p>
        <Quoting text={step.text} />
      </p>
      <div class="row">
        {/* One button for both, so that it keeps the focus. */}
        <Button
          primary
          single
          label={fills ? words.fillIn : words.nextReason}
          disabled={isLast && !fills}
          onClick={fills ? onFillIn : hint.goOn}
        />
        {last > 0 && (
          <>
            <Button
              quiet
              label={words.previousReason}
              disabled={at === 0}
              onClick={() => hint.goTo(at - 1)}
            />
            {last > FEW_REASONS && (
              <Button quiet label={words.lastReason} disabled={isLast} onClick={() => hint.goTo(last)} />
            )}
            <span class="aside">{words.reasonOf(at + 1, last + 1)}</span>
          </>
        )}
      </div>
    </div>
  );
}
