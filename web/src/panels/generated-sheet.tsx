// A worksheet of new puzzles on the open rules, with the visitor's own words in it.

import { useMemo, useState } from "preact/hooks";
import { Button, Pending } from "../controls";
import { useCatalogue } from "../gallery/catalogue";
import { sameSource } from "../state/shapes";
import { newSeed } from "../state/work";
import { useWords } from "../words";
import { OrderForm } from "./order-form";
import { coverage, parseSheet, retitle, reword, toHtml, unwordedRules, usePrinting } from "./paper";
import { SheetButtons, SheetLook, SheetNotes, SheetPreview } from "./sheet-parts";
import type { ToolProps } from "./tool";
import { useSheet } from "./use-sheet";

export function GeneratedSheet({ desk, work, change, findings, reading, isHidden }: ToolProps) {
  const words = useWords();
  const catalogue = useCatalogue();
  const { source, levels, sizes, amount, order, sheetTitle, sheetRules, sheetRulesFor } = work;
  const [afresh, setAfresh] = useState(order?.afresh ?? reading.hasClues);
  const { sheet, exercises, isRemade, inquiry, latest, isKeptBack, make } = useSheet(desk, words);

  const ownTitle = catalogue.title(source.text, reading.title, words) ?? words.sheetHeading;
  const title = sheetTitle.trim() || ownTitle;
  const ownRules = catalogue.rulesInWords((order ?? work).source.text, words);
  const { html, unworded = [] } = useMemo(() => {
    if (!sheet?.html) return {};
    const page = parseSheet(sheet.html);
    const unworded = unwordedRules(page);
    retitle(page, title);
    reword(page, work, ownRules);
    return { html: toHtml(page), unworded };
  }, [sheet, title, sheetRules, sheetRulesFor, ownRules]);
  usePrinting(isHidden ? undefined : html);

  const hasGivens =
    reading.hasClues ||
    reading.cells.some(({ name, stated }) => stated !== null || Object.hasOwn(source.givens, name));
  const hasSizes =
    afresh && reading.clues.some(({ kind }) => ["cage", "line", "region"].includes(kind.shape));
  const covered = coverage(work, unworded);
  const isOutdated = order?.afresh
    ? order.source.text !== source.text
    : order !== null && !sameSource(order.source, source);
  const notes = [
    latest?.soughtLevel
      ? words.levelFellShort(words.levels[latest.soughtLevel], latest.exercises.length)
      : latest?.shortfall && words.shortfalls[latest.shortfall](latest.exercises.length),
    sheet && isKeptBack && words.sheetStays,
    ...(sheet?.flaws ?? []).map((flaw, at) => flaw && words.leftOut(words.puzzleNumbered(at + 1), flaw)),
    sheet?.hasOneAnswer && words.oneAnswer(hasGivens && !order?.afresh),
    sheet && isRemade && words.remadeSheet,
    sheet && isOutdated && words.earlierSheet,
  ];

  /** Mending the words for some rules does not make them stand for others. */
  function onWords(text: string) {
    desk.keep({ sheetRules: text, sheetRulesFor: covered === "none" ? unworded : sheetRulesFor });
  }

  function onMake() {
    const seed = newSeed();
    make({ source, afresh: afresh && hasGivens, levels, sizes: hasSizes ? sizes : null, amount, seed });
  }

  return (
    <>
      {exercises.length === 0 && <p class="aside">{words.worksheetIntro}</p>}
      <OrderForm {...{ work, change, hasSizes }} />
      {hasGivens && (
        <label class="inline">
          <input type="checkbox" checked={afresh} onChange={() => setAfresh(!afresh)} />
          {reading.hasClues ? words.newClues : words.afresh}
        </label>
      )}
      <div class="row">
        <Button
          primary={exercises.length === 0}
          label={exercises.length > 0 ? words.generateAgain : words.generate}
          disabled={!findings.read.value}
          onClick={onMake}
        />
        {html && <SheetButtons {...{ title, html }} />}
      </div>
      <Pending inquiry={inquiry} />
      <SheetNotes notes={notes} />
      {exercises.length > 0 && (
        <SheetLook
          title={sheetTitle}
          usualTitle={ownTitle}
          layout={work.sheetLayout}
          onTitle={(typed) => desk.keep({ sheetTitle: typed })}
          onLayout={(sheetLayout) => desk.keep({ sheetLayout })}
        />
      )}
      {unworded.length > 0 && (
        <div class="form">
          <label>
            {words.sheetRules}
            <textarea
              rows={2}
              value={sheetRules}
              placeholder={ownRules || words.ownWordsReplace}
              onInput={({ currentTarget }) => onWords(currentTarget.value)}
            />
          </label>
        </div>
      )}
      {unworded.length > 0 && (covered === "some" || covered === "others") && (
        <div class="note row spread" role="status">
          <p>{words.wordsCover[covered]}</p>
          <Button label={words.wordsCoverAll} onClick={() => desk.keep({ sheetRulesFor: unworded })} />
        </div>
      )}
      {html && <SheetPreview html={html} />}
    </>
  );
}
