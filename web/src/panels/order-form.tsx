// What to ask of a worksheet's new puzzles: their levels, how many, and the sizes of their clues.

import { NumberField } from "../controls";
import type { Level } from "../engine/protocol";
import { type Change, LEVELS, MOST_IN_A_CLUE, MOST_ON_A_SHEET, type Work } from "../state/work";
import { useWords } from "../words";

const LEVEL_SETS: Level[][] = [
  [],
  ...LEVELS.map((level) => [level]),
  ["easy", "medium"],
  ["medium", "hard"],
  [...LEVELS],
];
const SIZES = Array.from({ length: MOST_IN_A_CLUE }, (_, at) => at + 1);

interface Props {
  work: Work;
  change: Change;
  /** Whether clues will be invented that may have more cells or fewer. */
  hasSizes: boolean;
}

export function OrderForm({ work: { levels, sizes, amount }, change, hasSizes }: Props) {
  const words = useWords();

  /** The other end gives way. With 0, each kind of clue has its usual sizes again. */
  function resize(end: "fewest" | "most", size: number) {
    const [fewest, most] = sizes ?? [2, 4];
    if (size === 0) change({ sizes: null });
    else if (end === "fewest") change({ sizes: [size, Math.max(size, most)] });
    else change({ sizes: [Math.min(fewest, size), size] });
  }

  const sizeChooser = (end: "fewest" | "most", size = 0) => (
    <label>
      {words.clueSizes[end]}
      <select value={size} onChange={({ currentTarget }) => resize(end, Number(currentTarget.value))}>
        <option value={0}>{words.usualSize}</option>
        {SIZES.map((each) => (
          <option value={each}>{words.cellCount(each)}</option>
        ))}
      </select>
    </label>
  );

  return (
    <div class="form">
      <label>
        {words.level}
        <select
          value={levels.join()}
          onChange={({ currentTarget }) => change({ levels: LEVEL_SETS[currentTarget.selectedIndex] ?? [] })}
        >
          {LEVEL_SETS.map((set) => (
            <option value={set.join()}>{words.levelSet(set.map((level) => words.levels[level]))}</option>
          ))}
        </select>
      </label>
      <label>
        {words.amount}
        <NumberField
          value={String(amount)}
          onNumber={(number) => change({ amount: Math.max(1, Math.min(MOST_ON_A_SHEET, Number(number))) })}
        />
      </label>
      {hasSizes && sizeChooser("fewest", sizes?.[0])}
      {hasSizes && sizeChooser("most", sizes?.[1])}
    </div>
  );
}
