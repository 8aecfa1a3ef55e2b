import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Dialog, Quoting, Thumbnail } from "../controls";
import type { Picture } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";
import type { Shelved } from "../state/shelf";
import { useWords } from "../words";
import { AUDIENCES, useCatalogue } from "./catalogue";
import { OwnPuzzles } from "./own-puzzles";

/** Each example's picture by its name, kept for the next time that the gallery opens. */
const portraits = new Map<string, Picture>();

interface Props {
  onPick: (text: string) => void;
  onResume: (piece: Shelved) => void;
  onDiscard: () => void;
  onFile: (file: File) => void;
  onClose: () => void;
}

export function Gallery({ onPick, onResume, onDiscard, onFile, onClose }: Props) {
  const words = useWords();
  const entries = useCatalogue().all(words);
  const chooser = useRef<HTMLInputElement>(null);
  const [, setDrawn] = useState(portraits.size);
  const groups = AUDIENCES.map((audience) => ({
    audience,
    members: entries.filter((it) => it.audience === audience),
  }));

  useEffect(() => {
    const closing = new AbortController();
    void (async () => {
      for (const { name, text } of groups.flatMap(({ members }) => members)) {
        if (closing.signal.aborted) return;
        if (portraits.has(name)) continue;
        const reply = await ask({ topic: "portrait", text }, { seconds: BUDGET_SECONDS });
        if (reply.state === "done") portraits.set(name, reply.value);
        setDrawn(portraits.size);
      }
    })();
    return () => closing.abort();
  }, []);

  return (
    <Dialog wide title={words.galleryTitle} onClose={onClose}>
      <div class="row">
        <Button icon="plus" label={words.newPuzzle} onClick={() => onPick("")} />
        <Button icon="file" label={words.openFile} onClick={() => chooser.current?.click()} />
        <input
          ref={chooser}
          type="file"
          hidden
          onChange={({ currentTarget: { files } }) => {
            if (files?.[0]) onFile(files[0]);
          }}
        />
        <nav class="audiences" aria-label={words.galleryTitle}>
          {AUDIENCES.map((audience) => (
            <Button
              quiet
              label={words.audiences[audience]}
              onClick={() => document.getElementById(audience)?.scrollIntoView()}
            />
          ))}
        </nav>
      </div>
      <p class="aside">
        <Quoting text={words.pasteAnywhere} />
      </p>
      <OwnPuzzles {...{ onResume, onDiscard }} />
      {groups.map(({ audience, members }) => (
        <section id={audience}>
          <h3>{words.audiences[audience]}</h3>
          <div class="cards">
            {members.map(({ name, title, text }) => (
              <button type="button" class="card" data-example={name} onClick={() => onPick(text)}>
                <Thumbnail picture={portraits.get(name)} />
                <span class="caption">{title}</span>
              </button>
            ))}
          </div>
        </section>
      ))}
    </Dialog>
  );
}
