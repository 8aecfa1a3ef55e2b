// A sheet is decided by its order, so nothing but asking for another replaces it.

import { useMemo, useState } from "preact/hooks";
import { Button, Pending } from "../controls";
import { download } from "../download";
import { useAnswer } from "../engine/use-answer";
import { useCatalogue } from "../gallery/catalogue";
import { sameSource } from "../state/shapes";
import { MOST_ON_A_SHEET, newSeed } from "../state/work";
import { useWords } from "../words";
import { LevelChooser } from "./level";
import { parseSheet, quotesRules, retitle, reword, toHtml, usePrinting } from "./paper";
import type { ToolProps } from "./tool";

export const GENERATING_SECONDS = 120;

export function Worksheet({ desk, work, change, findings, reading, isHidden }: ToolProps) {
  const words = useWords();
  const catalogue = useCatalogue();
  const { level, amount, order, sheetTitle, sheetRules } = work;
  const [afresh, setAfresh] = useState(order?.afresh ?? reading.hasClues);
  const sheet = useAnswer(order && { topic: "worksheet", ...order, language: words.language }, {
    seconds: GENERATING_SECONDS,
  });
  const made = sheet.value?.made ? sheet.value : undefined;

  const ownTitle = catalogue.title(work.source.text, reading.title, words) ?? words.sheetHeading;
  const title = sheetTitle.trim() || ownTitle;
  const ownRules = catalogue.rulesInWords((order ?? work).source.text, words);
  const { html, isQuoting } = useMemo(() => {
    if (!made) return {};
    const page = parseSheet(made.html);
    const isQuoting = quotesRules(page);
    retitle(page, title);
    reword(page, sheetRules.trim() || ownRules);
    return { html: toHtml(page), isQuoting };
  }, [made, title, sheetRules, ownRules]);
  usePrinting(isHidden ? undefined : html);

  const hasGivens =
    reading.hasClues ||
    reading.cells.some(({ name, stated }) => stated !== null || Object.hasOwn(work.source.givens, name));
  const notes = [
    sheet.value?.shortfall && words.shortfalls[sheet.value.shortfall](sheet.value.made),
    made && made.made > 1 && made.answers === 1 && words.oneAnswer(hasGivens && !order?.afresh),
    made && order && !order.afresh && !sameSource(order.source, work.source) && words.earlierSheet,
    made && order?.afresh && order.source.text !== work.source.text && words.earlierSheet,
    isQuoting && !sheetRules.trim() && !ownRules && words.quotesRules,
  ];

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
              onInput={({ currentTarget }) => desk.keep({ sheetRules: currentTarget.value })}
            />
          </label>
        )}
      </div>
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
            desk.keep({
              order: { source: work.source, afresh: afresh && hasGivens, level, amount, seed: newSeed() },
            })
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
      <Pending inquiry={sheet} />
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
