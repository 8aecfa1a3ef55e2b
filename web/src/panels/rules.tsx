import { Button, Quoting } from "../controls";
import { download } from "../download";
import { Editor } from "../editor/editor";
import type { Reading } from "../engine/protocol";
import type { Inquiry } from "../engine/use-answer";
import type { Edit } from "../state/pins";
import { useWords, type Words } from "../words";

const GUIDE: [keyof Words["guideRows"], string][] = [
  ["numbers", "numbers 1..9"],
  ["figure", "grid 3 by 3"],
  ["sums", "same(sums(rows, columns, diagonals))"],
  ["distinct", "for line in rows: distinct(line)"],
  ["pairs", "for a, b in adjacent: prime(a + b)"],
  ["cell", "board[1, 1] < board[3, 3]"],
  ["clues", "cage([r1c1, r1c2], 10)"],
  ["letters", "SEND + MORE = MONEY"],
  ["boxes", "□□ × □ = 1□2"],
  ["signs", "signs +, -, ×; 5 ○ 5 ○ 5 = 30"],
  ["symmetry", "up to rotation, reflection"],
  ["best", "maximize sum(corners)"],
];

interface Props {
  text: string;
  title: string;
  read: Inquiry<Reading>;
  isEmpty: boolean;
  summons: number;
  onText: (text: string, edits: Edit[]) => void;
  onBoard: (board: string, edited: string) => Promise<boolean>;
}

export function Rules({ text, title, read, isEmpty, summons, onText, onBoard }: Props) {
  const words = useWords();
  const fault = read.state === "refused" && !isEmpty ? read.fault : undefined;
  const notes = [...(read.value?.notes ?? []), read.value?.conventions].flatMap(
    (note) => note?.[words.language] ?? [],
  );
  return (
    <>
      <Editor text={text} fault={fault} summons={summons} onChange={onText} onBoard={onBoard} />
      <div class="remarks" aria-live="polite">
        {fault && (
          <div class="fault">
            {fault.place && <strong>{words.place(fault.place.line, fault.place.column)}</strong>}
            <p>
              <Quoting text={fault.message[words.language]} />
            </p>
            {fault.hint && (
              <p>
                <Quoting text={fault.hint[words.language]} />
              </p>
            )}
          </div>
        )}
        {notes.map((note) => (
          <p class="note">
            <Quoting text={note} />
          </p>
        ))}
      </div>
      <details class="guide" open>
        <summary>{words.guide}</summary>
        <dl>
          {GUIDE.map(([topic, code]) => (
            <div>
              <dt>
                <code>{code}</code>
              </dt>
              <dd>
                <Quoting text={words.guideRows[topic]} />
              </dd>
            </div>
          ))}
        </dl>
        <a href="manual.html#language" target="_blank">
          {words.wholeLanguage}
        </a>
      </details>
      <div class="row">
        <Button
          quiet
          icon="download"
          label={words.saveText}
          onClick={() => {
            download(title, "loshu", text);
          }}
        />
      </div>
    </>
  );
}
