import { useLayoutEffect } from "preact/hooks";
import { Button, NumberField, Pending, Thumbnail } from "../controls";
import { useAnswer } from "../engine/use-answer";
import { headline } from "../engine/use-count";
import { LAST_SOLUTION } from "../state/work";
import { useWords } from "../words";
import { figures } from "../words/numbers";
import type { ToolProps } from "./tool";

const PAGE = 12;

export function Solutions({ work, change, findings, onOverlay }: ToolProps) {
  const words = useWords();
  const { sorted, solution } = work;
  const source = findings.sound;
  const skip = solution - (solution % PAGE);
  const page = useAnswer(source && { topic: "list", source, sorted, skip, take: PAGE });
  const pictures = page.value?.pictures ?? [];
  const count = findings.count.exact && headline(findings.count.exact);
  const last = count !== undefined && count <= LAST_SOLUTION ? Math.max(0, Number(count) - 1) : undefined;
  const picture = pictures[solution - skip];

  useLayoutEffect(() => {
    onOverlay({ picture });
  }, [picture, source]);

  const goTo = (wanted: number) => {
    change({ solution: Math.max(0, Math.min(wanted, last ?? LAST_SOLUTION)) });
  };
  const pager = (icon: keyof typeof words.pages, target: number, enabled: boolean) => (
    <Button
      bare
      icon={icon}
      label={words.pages[icon]}
      disabled={!enabled}
      onClick={() => {
        goTo(target);
      }}
    />
  );

  return (
    <>
      <div class="row spread">
        <div class="row">
          {pager("first", 0, skip > 0)}
          {pager("previous", skip - PAGE, skip > 0)}
          {pager("next", skip + PAGE, page.value?.more === true)}
          {pager("last", last ?? 0, last !== undefined && last >= skip + PAGE)}
        </div>
        <span role="status">
          {pictures.length > 0 && words.range(skip + 1, skip + pictures.length, count)}
        </span>
      </div>
      <div class="cards solutions">
        {pictures.map((each, at) => (
          <button
            type="button"
            class="card"
            aria-label={words.solution(skip + at + 1)}
            aria-pressed={skip + at === solution}
            onClick={() => {
              goTo(skip + at);
            }}
          >
            <Thumbnail picture={each} />
            <span class="caption">{figures(skip + at + 1)}</span>
          </button>
        ))}
        <Pending inquiry={page} label={words.searching} />
        {page.value && pictures.length === 0 && (
          <p class="aside">{skip ? words.pastTheEnd : words.noSolutions}</p>
        )}
      </div>
      <div class="row spread">
        <label class="inline">
          <input
            type="checkbox"
            checked={sorted}
            onChange={() => {
              change({ sorted: !sorted, solution: 0 });
            }}
          />
          {words.inOrder}
        </label>
        <label class="inline">
          {words.goTo}
          <NumberField
            value=""
            placeholder={String(solution + 1)}
            onNumber={(number) => goTo(Number(number) - 1)}
          />
        </label>
      </div>
    </>
  );
}
