// The tool that makes a worksheet, and puts the visitor's own words in it.

import { useMemo, useState } from "preact/hooks";
import { Button, Pending } from "../controls";
import { download } from "../download";
import { useCatalogue } from "../gallery/catalogue";
import { sameSource } from "../state/shapes";
import { MOST_ON_A_SHEET, newSeed } from "../state/work";
import { useWords } from "../words";
import { LevelChooser } from "./level";
import { coverage, parseSheet, quotedRules, retitle, reword, toHtml, usePrinting } from "./paper";
import type { ToolProps } from "./tool";
import { useSheet } from "./use-sheet";

export function Worksheet({ desk, work, change, findings, reading, isHidden }: ToolProps) {
  const words = useWords();
  const catalogue = useCatalogue();
  const { level, amount, order, sheetTitle, sheetRules, sheetRulesFor } = work;
  const [afresh, setAfresh] = useState(order?.afresh ?? reading.hasClues);
  const { sheet, isRemade, inquiry, latest, isKeptBack, make } = useSheet(desk, words.language);

  const ownTitle = catalogue.title(work.source.text, reading.title, words) ?? words.sheetHeading;
  const title = sheetTitle.trim() || ownTitle;
  const ownRules = catalogue.rulesInWords((order ?? work).source.text, words);
  const { html, quoted = [] } = useMemo(() => {
    if (!sheet) return {};
    const page = parseSheet(sheet.html);
    const quoted = quotedRules(page);
    retitle(page, title);
    reword(page, work, ownRules);
    return { html: toHtml(page), quoted };
  }, [sheet, title, sheetRules, sheetRulesFor, ownRules]);
  usePrinting(isHidden ? undefined : html);

  const hasGivens =
    reading.hasClues ||
    reading.cells.some(({ name, stated }) => stated !== null || Object.hasOwn(work.source.givens, name));
  const isQuoting = quoted.length > 0;
  const covered = coverage(work, quoted);
  const isOutdated = order?.afresh
    ? order.source.text !== work.source.text
    : order !== null && !sameSource(order.source, work.source);
  const notes = [
    latest?.shortfall && words.shortfalls[latest.shortfall](latest.exercises.length),
    sheet && isKeptBack && words.sheetStays,
    sheet?.hasOneAnswer && words.oneAnswer(hasGivens && !order?.afresh),
    sheet && isRemade && words.remadeSheet,
    sheet && isOutdated && words.earlierSheet,
    isQuoting && covered === "none" && !ownRules && words.quotesRules,
  ];

  /** Mending the words for some rules does not make them stand for others. */
  function onWords(text: string) {
    desk.keep({ sheetRules: text, sheetRulesFor: covered === "none" ? quoted : sheetRulesFor });
  }

  return (
    <>
      {!html && <p class="aside">{words.worksheetIntro}</p>}
      <div class="form">
        <label>
          {words.sheetTitle}
          <input
            type="text"
            maxLength={200}
            value={sheetTitle}
            placeholder={ownTitle}
            onInput={({ currentTarget }) => desk.keep({ sheetTitle: currentTarget.value })}
          />
        </label>
        <label>
          {words.level}
          <LevelChooser
            level={level}
            unset={words.anyLevel}
            onChoose={(chosen) => change({ level: chosen })}
          />
        </label>
        <label>
          {words.amount}
          <input
            type="number"
            min={1}
            max={MOST_ON_A_SHEET}
            defaultValue={String(amount)}
            onChange={({ currentTarget }) => {
              const wanted = Math.max(
                1,
                Math.min(MOST_ON_A_SHEET, Math.round(currentTarget.valueAsNumber) || 1),
              );
              currentTarget.value = String(wanted);
              change({ amount: wanted });
            }}
          />
        </label>
        {isQuoting && (
          <label class="whole">
            {words.sheetRules}
            <textarea
              rows={3}
              value={sheetRules}
              placeholder={ownRules}
              onInput={({ currentTarget }) => onWords(currentTarget.value)}
            />
          </label>
        )}
      </div>
      {isQuoting && (covered === "some" || covered === "others") && (
        <div class="note row spread" role="status">
          <p>{words.wordsCover[covered]}</p>
          <Button label={words.wordsCoverAll} onClick={() => desk.keep({ sheetRulesFor: quoted })} />
        </div>
      )}
      {hasGivens && (
        <label class="inline">
          <input type="checkbox" checked={afresh} onChange={() => setAfresh(!afresh)} />
          {reading.hasClues ? words.newClues : words.afresh}
        </label>
      )}
      <div class="row">
        <Button
          primary={!html}
          label={html ? words.generateAgain : words.generate}
          disabled={!findings.read.value}
          onClick={() =>
            make({ source: work.source, afresh: afresh && hasGivens, level, amount, seed: newSeed() })
          }
        />
        {html && (
          <>
            <Button primary icon="print" label={words.print} onClick={() => print()} />
            <Button
              quiet
              compact
              icon="download"
              label={words.saveHtml}
              onClick={() => download(title, "html", html)}
            />
          </>
        )}
      </div>
      <Pending inquiry={inquiry} />
      {notes.map(
        (note) =>
          note && (
            <p class="note" role="status">
              {note}
            </p>
          ),
      )}
      {html && <iframe class="preview" title={words.preview} sandbox="allow-same-origin" srcdoc={html} />}
    </>
  );
}
