import { Button, Quoting } from "../controls";
import { download } from "../download";
import { Editor } from "../editor/editor";
import type { Reading, Source } from "../engine/protocol";
import { BUDGET_SECONDS, type Inquiry } from "../engine/use-answer";
import { ask } from "../engine/workers";
import { explained, type Notice } from "../notice";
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
  source: Source;
  title: string;
  read: Inquiry<Reading>;
  isEmpty: boolean;
  summons: number;
  onText: (text: string, edits: Edit[]) => void;
  onBoard: (board: string, edited: string) => Promise<boolean>;
  onNotice: (say: Notice) => void;
}

export function Rules({ source, title, read, isEmpty, summons, onText, onBoard, onNotice }: Props) {
  const words = useWords();
  const fault = read.state === "refused" && !isEmpty ? read.fault : undefined;
  const notes = [...(read.value?.notes ?? []), read.value?.conventions].flatMap(
    (note) => note?.[words.language] ?? [],
  );

  /** A file has only text, so the typed givens are written into that. */
  async function save() {
    if (Object.keys(source.givens).length === 0) {
      download(title, "loshu", source.text);
      return;
    }
    const reply = await ask({ topic: "write", source }, { seconds: BUDGET_SECONDS });
    download(title, "loshu", reply.state === "done" ? reply.value : source.text);
    if (reply.state !== "done") onNotice((words) => explained(words.savedWithoutGivens, reply, words));
  }

  return (
    <>
      <Editor text={source.text} fault={fault} summons={summons} onChange={onText} onBoard={onBoard} />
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
        <Button quiet icon="download" label={words.saveText} onClick={() => void save()} />
      </div>
    </>
  );
}
