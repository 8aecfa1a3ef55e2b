// What both kinds of worksheet have: a heading and a layout to choose, notes, and a way to the printer.

import { Button } from "../controls";
import { download } from "../download";
import type { SheetLayout } from "../engine/protocol";
import { useWords } from "../words";

const PER_PAGE = [1, 2, 3, 4, 6, 8, 9, 12];

interface LookProps {
  title: string;
  /** The heading if none is typed. */
  usualTitle: string;
  layout: SheetLayout;
  onTitle: (title: string) => void;
  onLayout: (layout: SheetLayout) => void;
}

export function SheetLook({ title, usualTitle, layout, onTitle, onLayout }: LookProps) {
  const words = useWords();
  return (
    <div class="form">
      <label class="long">
        {words.sheetTitle}
        <input
          type="text"
          maxLength={200}
          value={title}
          placeholder={usualTitle}
          onInput={({ currentTarget }) => onTitle(currentTarget.value)}
        />
      </label>
      <label>
        {words.perPage}
        <select
          value={layout.perPage}
          onChange={({ currentTarget }) => onLayout({ ...layout, perPage: Number(currentTarget.value) })}
        >
          <option value={0}>{words.asManyAsFit}</option>
          {PER_PAGE.map((count) => (
            <option value={count}>{words.atMost(count)}</option>
          ))}
        </select>
      </label>
      <label class="inline">
        <input
          type="checkbox"
          checked={layout.nameLine}
          onChange={() => onLayout({ ...layout, nameLine: !layout.nameLine })}
        />
        {words.nameLine}
      </label>
    </div>
  );
}

export function SheetButtons({ title, html }: { title: string; html: string }) {
  const words = useWords();
  return (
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
  );
}

export function SheetNotes({ notes }: { notes: (string | false | null | undefined)[] }) {
  return (
    <>
      {notes.map(
        (note) =>
          note && (
            <p class="note" role="status">
              {note}
            </p>
          ),
      )}
    </>
  );
}

export function SheetPreview({ html }: { html: string }) {
  return <iframe class="preview" title={useWords().preview} sandbox="allow-same-origin" srcdoc={html} />;
}
