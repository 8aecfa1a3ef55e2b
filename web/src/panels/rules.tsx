import { Button, Quoting } from "../controls";
import { download } from "../download";
import { Editor } from "../editor/editor";
import type { Reading, Source } from "../engine/protocol";
import { BUDGET_SECONDS, type Inquiry } from "../engine/use-answer";
import { ask } from "../engine/workers";
import { explained, type Notice } from "../notice";
import type { Edit } from "../state/pins";
import { useWords } from "../words";
import { Guide } from "./guide";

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
      <Guide />
      <div class="row">
        <Button quiet icon="download" label={words.saveText} onClick={() => void save()} />
      </div>
    </>
  );
}
