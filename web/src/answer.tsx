// The verdict and the count. Only a finished count of the present puzzle is ever set in large figures.

import { Button, Pending, Quoting, Trouble } from "./controls";
import { WORKERS } from "./engine/long-count";
import type { Verdict } from "./engine/protocol";
import { type Counting, headline } from "./engine/use-count";
import type { Findings } from "./engine/use-findings";
import { duration, useWords } from "./words";
import { figures } from "./words/numbers";

interface Props {
  findings: Findings;
  isEmpty: boolean;
  /** How many of the givens were typed into the figure. */
  typed: number;
  onShowFault: () => void;
  onWhy: (verdict: Verdict) => void;
}

export function Answer({ findings, isEmpty, typed, onShowFault, onWhy }: Props) {
  const words = useWords();
  const { read } = findings;
  return (
    <section class="answer" aria-label={words.answer}>
      {isEmpty ? (
        <p class="answer-line" role="status">
          {words.empty}
        </p>
      ) : read.state === "refused" ? (
        <div class="answer-line">
          <span class="verdict" data-verdict="faulty" role="status">
            {words.faulty}
          </span>
          <Button label={words.showMistake} onClick={onShowFault} />
          <p class="cause">
            <Quoting text={read.fault.message[words.language]} />
          </p>
        </div>
      ) : read.state === "stopped" || read.state === "failed" || (read.insisted && !read.value) ? (
        <Pending inquiry={read} />
      ) : (
        <Results {...{ findings, typed, onWhy }} />
      )}
    </section>
  );
}

export function verdictOf({ check, count }: Findings): Verdict | undefined {
  if (check.value) return check.value.verdict;
  if (!count.exact) return (count.atLeast ?? 0n) > 1n ? "several" : undefined;
  const found = headline(count.exact);
  if (found === 0n) return "none";
  return found === 1n ? "unique" : "several";
}

function Results({ findings, typed, onWhy }: Pick<Props, "findings" | "typed" | "onWhy">) {
  const words = useWords();
  const { check, count, best, bestCount } = findings;
  const verdict = verdictOf(findings);
  const isChecking = check.state === "working" || check.state === "unasked";
  const exact = count.exact && headline(count.exact);
  const total = count.exact?.classes && BigInt(count.exact.total);

  return (
    <>
      <div class="answer-line" role="status">
        {exact !== undefined ? (
          <span class="count">
            <strong data-long={exact > 10n ** 15n}>{figures(exact)}</strong> {words.solutionsAfter(exact)}
          </span>
        ) : count.state === "unfinished" ? (
          <span class="unfinished">{words.unfinished}</span>
        ) : (
          <span class={count.state === "long" ? "spinning" : "spinning belated"}>{words.counting}</span>
        )}
        {verdict && verdict !== "unique" && <Button quiet label={words.why} onClick={() => onWhy(verdict)} />}
        {verdict ? (
          <span class="verdict" data-verdict={verdict}>
            {verdict === "unique" && total && total > 1n ? words.uniqueUpToSymmetry : words.verdicts[verdict]}
          </span>
        ) : (
          <span class={isChecking ? "verdict belated" : "verdict"}>
            {isChecking ? words.searching : words.undecided}
          </span>
        )}
      </div>
      {verdict === "none" && typed > 0 && <p class="aside">{words.withTyped(typed)}</p>}
      {total ? <p class="aside">{words.classes(total)}</p> : null}
      {(count.state === "long" || count.state === "unfinished") && <LongCount count={count} />}
      {!verdict && (!isChecking || check.insisted) && <Pending inquiry={check} label={words.searching} />}
      {best.value?.value ? (
        <p class="best">{words.best(best.value.value)}</p>
      ) : (
        <Pending inquiry={best} label={words.bestPending} />
      )}
      {bestCount.value ? (
        <p class="aside">{words.bestCount(headline(bestCount.value))}</p>
      ) : (
        <Pending inquiry={bestCount} label={words.bestCountPending} />
      )}
    </>
  );
}

function LongCount({ count }: { count: Counting }) {
  const words = useWords();
  const { progress, trouble, atLeast } = count;
  const left = progress?.secondsLeft;
  const timeLeft =
    left === undefined ? words.timeLeftUnknown : words.timeLeft(duration(words, Math.ceil(left)));
  return (
    <div class="long-count">
      {progress ? (
        <div>
          <progress value={progress.share} aria-label={words.progress} />
          <p class="aside">
            {[`${Math.floor(100 * progress.share)}%`, timeLeft, words.onCores(WORKERS)].join(" · ")}
          </p>
        </div>
      ) : (
        <p class="aside">
          {trouble && <Trouble reply={trouble} />} {atLeast ? words.atLeast(atLeast) : ""}
        </p>
      )}
      <Button
        single
        {...(progress
          ? { icon: "stop", label: words.stop, onClick: count.stop }
          : { primary: true, label: count.isBegun ? words.countOn : words.countAll, onClick: count.start })}
      />
    </div>
  );
}
