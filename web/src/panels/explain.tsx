import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button, Pending, Quoting } from "../controls";
import type { Placement, Source, Step, Verdict } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { byIndex, byName } from "../figure/cells";
import type { Change } from "../state/work";
import { useWords } from "../words";
import { Stepper } from "./stepper";
import { EXPLAINING_SECONDS, factsIn, hintOf, storyOf, useScene } from "./story";
import type { ToolProps } from "./tool";

/** The closing words name the givens that would leave one solution, so the figure shows those. */
function endingInSettling(story: Step[], settling: Placement[]): Step[] {
  const last = story.at(-1);
  return last && settling.length > 0 ? story.with(-1, { ...last, placed: settling }) : story;
}

/** Opens the step that answers "Why?": a clash comes first, and where solutions differ comes last. */
export function whyOf(verdict: Verdict): Parameters<Change>[0] {
  return {
    tab: "explain",
    help: "whole",
    hinted: {},
    step: verdict === "several" ? Number.MAX_SAFE_INTEGER : 0,
  };
}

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
    return whole ? endingInSettling(storyOf(told), told.settling) : hintOf(told, cells, words);
  }, [told]);
  const at = Math.min(work.step, steps.length - 1);
  const scene = useScene(source, cells, steps, at);
  const walk = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const placed = new Map([...byIndex(cells, hinted), ...(scene.placed ?? [])]);
    onOverlay({ ...scene, placed, tone: told?.verdict === "none" ? "cut" : undefined });
  }, [scene, findings.sound]);

  useLayoutEffect(() => {
    if (isHidden) return;
    walk.current?.querySelector('[aria-current="step"]')?.scrollIntoView({ block: "nearest" });
    // The buttons stay in view with the step.
    walk.current?.scrollIntoView({ block: "nearest" });
  }, [steps, at]);

  const found = whole ? {} : byName(cells, factsIn(steps));
  const gained = { ...hinted, ...found };
  const hasNext = Object.keys(found).length > 0;
  const isSymmetric = (findings.count.exact?.classes ?? null) !== null && told?.verdict === "several";
  const settling = whole && told ? told.settling : [];
  const settlers = byName(
    cells,
    settling.map(({ cell, value }) => [cell, value]),
  );
  const canSettle = settling.length > 0 && Object.keys(settlers).length === settling.length;
  const add = (givens: Source["givens"]) => () => {
    desk.edit({ source: { text: source.text, givens: { ...source.givens, ...givens } } });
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
        {Object.keys(gained).length > 0 && <Button label={words.fillIn} onClick={add(gained)} />}
      </div>
      {!help && <p class="aside">{words.explainIntro}</p>}
      <Pending inquiry={explanation} />
      <p class="unseen" role="status">
        {steps[at]?.text.replaceAll("`", "")}
      </p>
      {steps.length > 0 && (
        <div ref={walk} class="walk">
          <div class="row">
            {steps.length > 1 && <Stepper at={at} steps={steps.length} onStep={(step) => change({ step })} />}
            {steps.length > 1 && told?.level && <span class="tag">{words.levels[told.level]}</span>}
            {canSettle && (
              <Button primary label={words.addSettling(settling.length)} onClick={add(settlers)} />
            )}
          </div>
          <ol class="steps" aria-label={words.steps}>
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
        </div>
      )}
      {isSymmetric && <p class="note">{words.symmetryApart}</p>}
    </>
  );
}
