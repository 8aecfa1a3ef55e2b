// The pad of a game such as 24: a card for each number that was dealt, and the signs. Each goes to the chosen
// cell if it suits, and else to the first empty one that does.

import { Icon } from "../controls";
import type { Cell } from "../engine/protocol";
import { isBracketing, isSign, written } from "../figure/cells";
import type { Entry } from "../figure/entry";
import { useWords } from "../words";

interface Props {
  hand: string[];
  cells: Cell[];
  values: Map<number, string>;
  entry: Entry;
  onMove: (cell: number) => void;
}

const isNumber = (cell: Cell) => cell.labels.length === 0;

export function Hand({ hand, cells, values, entry, onMove }: Props) {
  const words = useWords();
  const chosen = entry.chosen ?? -1;
  const used = cells.flatMap((cell, at) => (isNumber(cell) ? (values.get(at) ?? cell.stated ?? []) : []));
  const copies = (cards: string[], card: string) => cards.filter((it) => it === card).length;
  const isEmpty = (cell: Cell, at: number) => cell.typable && !isBracketing(cell) && !values.has(at);

  function lay(value: string, suits: (cell: Cell) => boolean) {
    const suitsChosen = cells[chosen]?.typable && suits(cells[chosen]);
    const target = suitsChosen ? chosen : cells.findIndex((cell, at) => isEmpty(cell, at) && suits(cell));
    entry.put(target, value);
    onMove(cells.findIndex((cell, at) => isEmpty(cell, at) && at !== target));
  }

  function takeBack() {
    const latest = cells.findLastIndex((cell, at) => values.has(at) && !isBracketing(cell));
    const target = values.has(chosen) ? chosen : latest;
    entry.put(target, null);
    onMove(target);
  }

  return (
    // The focus stays in the figure.
    <div
      class="pad hand"
      role="group"
      aria-label={words.hand}
      onMouseDown={(event) => event.preventDefault()}
    >
      <div class="dealt">
        {hand.map((card, nth) => (
          <button
            type="button"
            tabIndex={-1}
            data-unlikely={copies(hand.slice(0, nth), card) < copies(used, card)}
            onClick={() => lay(card, isNumber)}
          >
            {written(card)}
          </button>
        ))}
      </div>
      <div>
        {cells.find(isSign)?.labels.map((sign, nth) => (
          <button type="button" tabIndex={-1} onClick={() => lay(String(nth + 1), isSign)}>
            {sign}
          </button>
        ))}
        <button type="button" tabIndex={-1} aria-label={words.erase} title={words.erase} onClick={takeBack}>
          <Icon name="erase" />
        </button>
      </div>
    </div>
  );
}
