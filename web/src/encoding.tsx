// Asks for the encoding of a file that is not in UTF-8, and shows what each choice makes of it.

import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, Trouble } from "./controls";
import type { Reply } from "./engine/protocol";
import { readText } from "./state/file";
import { useWords } from "./words";

const PREVIEW_CHARACTERS = 2000;

interface Props {
  file: File;
  onOpen: (text: string) => void;
  onClose: () => void;
}

export function EncodingChoice({ file, onOpen, onClose }: Props) {
  const words = useWords();
  const [encoding, setEncoding] = useState("utf-8");
  const [read, setRead] = useState<{ encoding: string; reply: Reply<string> }>();
  useEffect(() => {
    let isWanted = true;
    void readText(file, encoding).then((reply) => {
      if (isWanted) setRead({ encoding, reply });
    });
    return () => {
      isWanted = false;
    };
  }, [file, encoding]);

  const reply = read?.encoding === encoding ? read.reply : undefined;
  const text = reply?.state === "done" ? reply.value : undefined;
  return (
    <Dialog title={words.encodingTitle} onClose={onClose}>
      <p role="alert">{words.notUtf8}</p>
      <div class="row spread">
        <label class="inline">
          {words.encoding}
          <select value={encoding} onChange={({ currentTarget }) => setEncoding(currentTarget.value)}>
            {Object.entries(words.encodings).map(([label, name]) => (
              <option value={label}>{name}</option>
            ))}
          </select>
        </label>
        <Button primary label={words.open} disabled={text === undefined} onClick={() => onOpen(text ?? "")} />
      </div>
      {text !== undefined && (
        <pre class="decoded" role="region" tabIndex={0} aria-label={words.decoded}>
          {text.slice(0, PREVIEW_CHARACTERS)}
        </pre>
      )}
      {reply && reply.state !== "done" && (
        <p class="note" role="status">
          <Trouble reply={reply} />
        </p>
      )}
    </Dialog>
  );
}
