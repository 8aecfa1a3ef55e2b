import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Dialog, Pending, Quoting } from "./controls";
import type { Export, Source } from "./engine/protocol";
import { useAnswer } from "./engine/use-answer";
import { describe } from "./notice";
import { toFragment } from "./state/link";
import { useWords } from "./words";

interface Props {
  source: Source;
  isPlayed: boolean;
  onClose: () => void;
}

export function Share({ source, isPlayed, onClose }: Props) {
  const words = useWords();
  const field = useRef<HTMLInputElement>(null);
  const [link, setLink] = useState("");
  const [play, setPlay] = useState(isPlayed);
  const [copied, setCopied] = useState<boolean>();
  const sharing = useAnswer({ topic: "share", source, language: words.language });
  const { flaw, sudokuPad } = sharing.value ?? {};
  const isForPlay = play || (sudokuPad && "link" in sudokuPad);

  useEffect(() => {
    void toFragment({ source, play }).then((fragment) => {
      setLink(location.origin + location.pathname + fragment);
      setCopied(undefined);
    });
  }, [source, play]);

  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [link]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // There is no clipboard on plain HTTP.
      field.current?.select();
      setCopied(false);
    }
  }

  return (
    <Dialog title={words.shareTitle} onClose={onClose}>
      <p class="aside">{words.shareNote}</p>
      <label class="inline">
        <input type="checkbox" checked={play} onChange={() => setPlay(!play)} />
        {words.shareToPlay}
      </label>
      <div class="row">
        <input ref={field} class="link" aria-label={words.link} readOnly value={link} />
        <Button primary label={words.copy} disabled={!link} onClick={() => void copy()} />
      </div>
      <p class="aside" role="status">
        {copied === undefined ? "\u00a0" : copied ? words.copied : words.copyByHand}
      </p>
      {isForPlay && flaw && (
        <p class="note" role="status">
          {words.unfitToPlay[flaw]}
        </p>
      )}
      <Pending inquiry={sharing} />
      {sudokuPad && <SudokuPad exported={sudokuPad} />}
    </Dialog>
  );
}

/** Only a link: nothing is asked of that site until the visitor follows it. */
function SudokuPad({ exported }: { exported: Export }) {
  const words = useWords();
  if ("refusal" in exported) {
    return (
      <p class="aside elsewhere">
        {words.notForSudokuPad} <Quoting text={describe(exported.refusal, words)} />
      </p>
    );
  }
  return (
    <div class="row elsewhere">
      <a class="button" href={exported.link} target="_blank" rel="noopener noreferrer">
        {words.openInSudokuPad}
      </a>
      <p class="aside">{words.sudokuPadNote}</p>
    </div>
  );
}
