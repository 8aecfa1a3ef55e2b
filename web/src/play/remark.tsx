// The one thing that the page has to say about a player's position.

import { Button, Pending, Quoting } from "../controls";
import { Stepper } from "../panels/stepper";
import { useWords } from "../words";
import type { Position } from "./position";

interface Props {
  position: Position;
  clash: string | undefined;
  onFillIn: () => void;
  onRubOut: () => void;
}

export function Remark({ position, clash, onFillIn, onRubOut }: Props) {
  const words = useWords();
  const { asked, judgement, hint, steps, at, wrong, left } = position;
  const outdone = judgement.value?.outdone;
  const said = (tone: "good" | "bad", text: string) => (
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
  if (asked === "check") return said("good", words.soFarRight(position.values.size, left));
  if (steps[at]) {
    return (
      <div class="remark">
        <p>
          <Quoting text={steps[at].text} />
        </p>
        <div class="row">
          {steps.length > 1 && <Stepper at={at} steps={steps.length} onStep={position.goTo} />}
          {Object.keys(position.found).length > 0 && <Button label={words.fillIn} onClick={onFillIn} />}
        </div>
      </div>
    );
  }
  if (asked) return <Pending inquiry={hint} />;
  if (clash) return said("bad", clash);
  if (left > 0) return null;
  if (outdone) return said("bad", words.outdone[outdone]);
  return judgement.value ? said("bad", words.notYet) : <Pending inquiry={judgement} />;
}
