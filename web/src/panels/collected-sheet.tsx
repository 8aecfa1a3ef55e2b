// A worksheet of the visitor's own puzzles, of any kinds, in the order in which they were chosen.

import { useMemo, useState } from "preact/hooks";
import { Button, Pending, Thumbnail } from "../controls";
import type { Source } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { useCatalogue } from "../gallery/catalogue";
import { useReadings } from "../gallery/use-readings";
import { sameSource } from "../state/shapes";
import { shelved } from "../state/shelf";
import { type Collection, MOST_ON_A_SHEET, type Work } from "../state/work";
import { useWords } from "../words";
import { instructionsIn, parseSheet, retitle, reword, toHtml, usePrinting, type Wording } from "./paper";
import { SheetButtons, SheetLook, SheetNotes, SheetPreview } from "./sheet-parts";
import type { ToolProps } from "./tool";
import { GENERATING_SECONDS } from "./use-sheet";

const FIRST_SHOWN = 8;

type Candidate = Wording & { id: string; source: Source };

/** Each chosen puzzle as it is now, so that mending it mends the sheet; and all that could be chosen. */
function candidatesOf(work: Work) {
  const present: Candidate[] = [work, ...shelved()];
  const chosen = eachOnce(
    work.collection.puzzles.map(
      (puzzle) =>
        present.find(({ id }) => id === puzzle.id) ??
        present.find(({ source }) => sameSource(source, puzzle.source)) ?? {
          ...puzzle,
          sheetRules: "",
          sheetRulesFor: [],
        },
    ),
  );
  return { chosen, all: eachOnce([...present, ...chosen]) };
}

function eachOnce(candidates: Candidate[]) {
  return candidates.filter(
    (one, at) => candidates.findIndex((it) => sameSource(it.source, one.source)) === at,
  );
}

export function CollectedSheet({ work, change, isHidden }: ToolProps) {
  const words = useWords();
  const catalogue = useCatalogue();
  const { collection } = work;
  const amend = (changes: Partial<Collection>) => change({ collection: { ...collection, ...changes } });
  const { chosen, all } = useMemo(
    () => candidatesOf(work),
    [collection.puzzles, work.source, work.sheetRules],
  );
  const placeOf = ({ source }: Candidate) => chosen.findIndex((it) => sameSource(it.source, source));

  const [showsAll, setShowsAll] = useState(false);
  const shown = all.filter((candidate, at) => showsAll || at < FIRST_SHOWN || placeOf(candidate) >= 0);
  const readingOf = useReadings(isHidden ? [] : shown.map(({ source }) => source));
  const nameOf = ({ source }: Candidate) =>
    catalogue.title(source.text, readingOf(source)?.title, words) ?? words.untitled;

  const puzzles = chosen.map(({ source }) => ({
    source,
    caption: catalogue.title(source.text, null, words) ?? null,
  }));
  const { layout } = collection;
  const sheet = useAnswer(
    puzzles.length > 0 && !isHidden
      ? { topic: "worksheet", puzzles, layout, language: words.language }
      : null,
    { seconds: GENERATING_SECONDS },
  );
  const flaws = sheet.value?.flaws ?? [];
  const printed = chosen.filter((_, at) => !flaws[at]);
  const title = collection.title.trim() || words.sheetHeading;
  const html = useMemo(() => {
    if (!sheet.value?.html) return undefined;
    const page = parseSheet(sheet.value.html);
    retitle(page, title);
    for (const { list, first } of instructionsIn(page)) {
      const puzzle = printed[first];
      if (puzzle) reword(list, puzzle, catalogue.rulesInWords(puzzle.source.text, words));
    }
    return toHtml(page);
  }, [sheet.value, title, chosen]);
  usePrinting(html);

  function toggle(candidate: Candidate) {
    const at = placeOf(candidate);
    const next = at < 0 ? [...chosen, candidate] : chosen.toSpliced(at, 1);
    if (next.length <= MOST_ON_A_SHEET) amend({ puzzles: next.map(({ id, source }) => ({ id, source })) });
  }

  const card = (candidate: Candidate) => {
    const at = placeOf(candidate);
    const number = printed.findIndex((it) => it === chosen[at]) + 1;
    return (
      <button type="button" class="card" aria-pressed={at >= 0} onClick={() => toggle(candidate)}>
        <Thumbnail picture={readingOf(candidate.source)?.picture} />
        <span class="caption">{nameOf(candidate)}</span>
        {at >= 0 && (
          <span class="place" data-left-out={number === 0} aria-hidden="true">
            {number || "!"}
          </span>
        )}
      </button>
    );
  };

  const leftOut = chosen.map(
    (puzzle, at) => flaws[at] && words.leftOut(words.quotedTitle(nameOf(puzzle)), flaws[at]),
  );
  return (
    <>
      {chosen.length === 0 && <p class="aside">{words.collectionIntro}</p>}
      <div class="cards collection" role="group" aria-label={words.ownPuzzles}>
        {shown.map(card)}
      </div>
      {shown.length < all.length && (
        <Button quiet label={words.showAll(all.length)} onClick={() => setShowsAll(true)} />
      )}
      <SheetNotes notes={[...leftOut, chosen.length === MOST_ON_A_SHEET && words.sheetIsFull]} />
      {chosen.length > 0 && (
        <SheetLook
          title={collection.title}
          usualTitle={words.sheetHeading}
          layout={layout}
          onTitle={(typed) => amend({ title: typed })}
          onLayout={(next) => amend({ layout: next })}
        />
      )}
      <Pending inquiry={sheet} />
      {html && (
        <div class="row">
          <SheetButtons {...{ title, html }} />
        </div>
      )}
      {html && <SheetPreview html={html} />}
    </>
  );
}
