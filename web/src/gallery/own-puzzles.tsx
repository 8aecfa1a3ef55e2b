// The shelf, as a part of the gallery.

import { useEffect, useState } from "preact/hooks";
import { Button, Thumbnail } from "../controls";
import type { Reading } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";
import { discard, shelve, type Shelved, shelved } from "../state/shelf";
import { useWords } from "../words";
import { useCatalogue } from "./catalogue";
import { Safekeeping } from "./safekeeping";

const FIRST_SHOWN = 6;

interface Props {
  onResume: (piece: Shelved) => void;
  onDiscard: () => void;
}

export function OwnPuzzles({ onResume, onDiscard }: Props) {
  const words = useWords();
  const catalogue = useCatalogue();
  const [pieces] = useState(shelved);
  const [showsAll, setShowsAll] = useState(false);
  // A deleted puzzle keeps its card until the gallery closes, so that it can be brought back.
  const [deleted, setDeleted] = useState<Shelved[]>([]);
  const [readings, setReadings] = useState(new Map<Shelved, Reading | undefined>());
  const shown = showsAll ? pieces : pieces.slice(0, FIRST_SHOWN);

  // One at a time, since each question under way takes a worker.
  const unread = shown.find((piece) => !readings.has(piece));
  useEffect(() => {
    if (!unread) return;
    void ask({ topic: "read", source: unread.source }, { seconds: BUDGET_SECONDS }).then((reply) => {
      setReadings((old) => new Map(old).set(unread, reply.state === "done" ? reply.value : undefined));
    });
  }, [unread]);

  function toggle(piece: Shelved) {
    const isDeleted = deleted.includes(piece);
    if (isDeleted) shelve(piece.id, piece, piece.mode, piece.changed);
    else discard(piece);
    setDeleted(isDeleted ? deleted.filter((it) => it !== piece) : [...deleted, piece]);
    onDiscard();
  }

  const card = (piece: Shelved) => {
    const reading = readings.get(piece);
    const isDeleted = deleted.includes(piece);
    const title =
      catalogue.title(piece.source.text, reading?.title, words) ?? piece.source.text.slice(0, 100);
    const entries = Object.keys(piece.progress.entries).length;
    return (
      <div class="own">
        <button type="button" class="card" disabled={isDeleted} onClick={() => onResume(piece)}>
          <Thumbnail picture={reading?.picture} />
          <span class="caption">{title.trim() || words.untitled}</span>
          {entries > 0 && <small>{words.entered(entries)}</small>}
        </button>
        <Button
          bare
          single
          icon={isDeleted ? "undo" : "bin"}
          label={isDeleted ? words.restore(title) : words.delete(title)}
          onClick={() => toggle(piece)}
        />
      </div>
    );
  };

  if (pieces.length === 0) return null;
  return (
    <section>
      <h3>{words.ownPuzzles}</h3>
      <div class="cards">{shown.map(card)}</div>
      {shown.length < pieces.length && (
        <Button quiet label={words.showAll(pieces.length)} onClick={() => setShowsAll(true)} />
      )}
      <Safekeeping always />
    </section>
  );
}
