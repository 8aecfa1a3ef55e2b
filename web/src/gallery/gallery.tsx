import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Dialog, Quoting, Thumbnail } from "../controls";
import type { Picture } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";
import type { Shelved } from "../state/shelf";
import { useWords } from "../words";
import { AUDIENCES, type Entry, useCatalogue } from "./catalogue";
import { OwnPuzzles } from "./own-puzzles";
import { useBack } from "./use-back";
import { isBegun, useShelf } from "./use-shelf";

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
  const catalogue = useCatalogue();
  const entries = catalogue.all(words);
  const shelf = useShelf(onDiscard);
  useBack(onClose);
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
        const reply = await ask({ topic: "draw", source: { text, givens: {} } }, { seconds: BUDGET_SECONDS });
        if (reply.state === "done") portraits.set(name, reply.value);
        setDrawn(portraits.size);
      }
    })();
    return () => closing.abort();
  }, []);

  /** By a card's name, the latest game that was begun on it. */
  const games = useMemo(() => {
    const begun = shelf.pieces.filter((piece) => isBegun(piece) && !shelf.deleted.includes(piece));
    const asDealt = begun.filter(({ source }) => Object.keys(source.givens).length === 0);
    return new Map(asDealt.toReversed().map((piece) => [catalogue.nameOf(piece.source.text), piece]));
  }, [shelf.deleted]);

  const card = ({ name, title, text }: Entry) => {
    const game = games.get(name);
    const goesOn = game !== undefined && !shelf.isSolved(game);
    const open = () => (goesOn ? onResume({ ...game, mode: "play" }) : onPick(text));
    return (
      <div class="example">
        <button type="button" class="card" data-example={name} onClick={open}>
          <Thumbnail picture={portraits.get(name)} />
          <span class="caption">{title}</span>
          {game && (
            <small class="standing" data-solved={!goesOn}>
              {goesOn && <strong>{words.goOn}</strong>} {shelf.progressOf(game, words)}
            </small>
          )}
        </button>
        {goesOn && <Button icon="undo" label={words.startAfresh} onClick={() => onPick(text)} />}
      </div>
    );
  };

  return (
    <Dialog wide title={words.galleryTitle} onClose={onClose}>
      <div class="row">
        <Button icon="plus" label={words.newPuzzle} onClick={() => onPick("")} />
        <Button icon="pencil" label={words.shaping.newFigure} onClick={() => onPick(words.shaping.starter)} />
        <Button icon="file" label={words.openFile} onClick={() => chooser.current?.click()} />
        <Button quiet icon="undo" label={words.restoreBackup} onClick={() => chooser.current?.click()} />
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
      <OwnPuzzles {...{ shelf, onResume }} />
      {groups.map(({ audience, members }) => (
        <section id={audience}>
          <h3>{words.audiences[audience]}</h3>
          <div class="cards">{members.map(card)}</div>
        </section>
      ))}
    </Dialog>
  );
}
