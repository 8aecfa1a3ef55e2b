// The language at a glance, under the editor.

import { Quoting } from "../controls";
import { useWords, type Words } from "../words";

const SNIPPETS: [keyof Words["guideRows"], string][] = [
  ["numbers", "numbers 1..16"],
  ["figure", "grid 4 by 4"],
  ["sums", "same(sums(rows, columns, diagonals))"],
  ["distinct", "for line in rows: distinct(line)"],
  ["blocks", "for box in boxes(2, 2): distinct(box)"],
  ["pairs", "for a, b in adjacent: prime(a + b)"],
  ["cell", "r1c1 < r3c3"],
  ["clues", "cage([r1c1, r1c2], 10)"],
  ["letters", "SEND + MORE = MONEY"],
  ["boxes", "□□ × □ = 1□2"],
  ["signs", "signs +, -, ×; 5 ○ 5 ○ 5 = 30"],
  ["symmetry", "up to rotation, reflection"],
  ["best", "maximize sum(corners)"],
  ["drawing", "grid:\n  4 ? ?\n  ? ? -"],
  ["ownFigure", "figure:\n  a b c\n    d\n    e"],
  ["lines", "lines (a b c), (b d e)\nsame(sums(lines))"],
  ["ownClue", "clue gap(cells, n) as cage:\n  max(cells) - min(cells) = n"],
];

export function Guide() {
  const words = useWords();
  return (
    <details class="guide" open>
      <summary>{words.guide}</summary>
      <dl>
        {SNIPPETS.map(([topic, code]) => (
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
      <a href={`${words.manualFile}#language`} target="_blank">
        {words.wholeLanguage}
      </a>
    </details>
  );
}
