// The shelf, as a part of the gallery.

import { useState } from "preact/hooks";
import { Button, Thumbnail } from "../controls";
import type { Shelved } from "../state/shelf";
import { useWords } from "../words";
import { useCatalogue } from "./catalogue";
import { Safekeeping } from "./safekeeping";
import { useReadings } from "./use-readings";
import type { Shelf } from "./use-shelf";

const FIRST_SHOWN = 6;
/** The first release kept only the order of its puzzles, which gives them times before this. */
const EARLIEST_DATE = Date.UTC(2000, 0);

interface Props {
  shelf: Shelf;
  onResume: (piece: Shelved) => void;
}

export function OwnPuzzles({ shelf, onResume }: Props) {
  const words = useWords();
  const catalogue = useCatalogue();
  const { pieces } = shelf;
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? pieces : pieces.slice(0, FIRST_SHOWN);
  const readingOf = useReadings(shown.map((piece) => piece.source));

  const card = (piece: Shelved) => {
    const reading = readingOf(piece.source);
    const isDeleted = shelf.deleted.includes(piece);
    const title =
      catalogue.title(piece.source.text, reading?.title, words) ?? piece.source.text.slice(0, 100);
    const changed = new Date(piece.changed);
    return (
      <div class="own">
        <button type="button" class="card" disabled={isDeleted} onClick={() => onResume(piece)}>
          <Thumbnail picture={reading?.picture} />
          <span class="caption">{title.trim() || words.untitled}</span>
          <small class="standing" data-solved={shelf.isSolved(piece)}>
            {shelf.progressOf(piece, words)}
          </small>
          {changed.getTime() > EARLIEST_DATE && (
            <time dateTime={changed.toISOString()}>{words.date(changed)}</time>
          )}
        </button>
        <Button
          bare
          single
          icon={isDeleted ? "undo" : "bin"}
          label={isDeleted ? words.restore(title) : words.delete(title)}
          onClick={() => shelf.toggle(piece)}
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
