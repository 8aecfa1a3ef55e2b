import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button, Pending, Quoting } from "../controls";
import { useAnswer } from "../engine/use-answer";
import { byIndex, byName } from "../figure/cells";
import { useWords } from "../words";
import { Stepper } from "./stepper";
import { EXPLAINING_SECONDS, factsIn, hintOf, storyOf, useScene } from "./story";
import type { ToolProps } from "./tool";

export function Explain({ desk, work, change, findings, reading, isHidden, onOverlay }: ToolProps) {
  const words = useWords();
  const { help, hinted } = work;
  const { cells } = reading;
  const source = { text: work.source.text, givens: { ...hinted, ...work.source.givens } };
  // A hint about a clash would lack the steps that show it.
  const whole = help === "whole" || findings.check.value?.verdict === "none";
  const explanation = useAnswer(
    findings.sound && help && { topic: "explain", source, language: words.language, whole },
    { seconds: EXPLAINING_SECONDS },
  );
  const told = explanation.value;
  const steps = useMemo(() => {
    if (!told) return [];
    return whole ? storyOf(told) : hintOf(told, cells, words);
  }, [told]);
  const at = Math.min(work.step, steps.length - 1);
  const scene = useScene(source, cells, steps, at);
  const list = useRef<HTMLOListElement>(null);

  useLayoutEffect(() => {
    const placed = new Map([...byIndex(cells, hinted), ...(scene.placed ?? [])]);
    onOverlay({ ...scene, placed, tone: told?.verdict === "none" ? "cut" : undefined });
  }, [scene, findings.sound]);

  useLayoutEffect(() => {
    if (!isHidden) list.current?.children[at]?.scrollIntoView({ block: "nearest" });
  }, [steps, at]);

  const found = whole ? {} : byName(cells, factsIn(steps));
  const gained = { ...hinted, ...found };
  const hasNext = Object.keys(found).length > 0;
  const isSymmetric = (findings.count.exact?.classes ?? null) !== null && told?.verdict === "several";
  const fillIn = () => {
    desk.edit({ source: { text: source.text, givens: { ...source.givens, ...gained } } });
    document.querySelector<HTMLElement>(".helping button")?.focus({ preventScroll: true });
  };

  return (
    <>
      <div class="row helping">
        <Button
          single
          primary={!help}
          icon="bulb"
          label={hasNext ? words.nextHint : words.hint}
          onClick={() => change({ help: "hint", hinted: gained, step: 0 })}
        />
        <Button
          label={words.explainAll}
          pressed={help === "whole"}
          onClick={() => change({ help: "whole", hinted: {}, step: 0 })}
        />
        {Object.keys(gained).length > 0 && <Button label={words.fillIn} onClick={fillIn} />}
      </div>
      {!help && <p class="aside">{words.explainIntro}</p>}
      <Pending inquiry={explanation} />
      {steps.length > 1 && (
        <div class="row">
          <Stepper at={at} steps={steps.length} onStep={(step) => change({ step })} />
          {told?.level && <span class="tag">{words.levels[told.level]}</span>}
        </div>
      )}
      <p class="unseen" role="status">
        {steps[at]?.text.replaceAll("`", "")}
      </p>
      {steps.length > 0 && (
        <ol ref={list} class="steps" aria-label={words.steps}>
          {steps.map((step, index) => (
            <li style={{ "--depth": Math.min(step.depth, 6) }}>
              <button
                type="button"
                aria-current={index === at && "step"}
                tabIndex={index === at ? 0 : -1}
                onClick={() => change({ step: index })}
              >
                <span>
                  <Quoting text={step.text} />
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
      {isSymmetric && <p class="note">{words.symmetryApart}</p>}
    </>
  );
}
