// The rules for a player, in the words of a worksheet.

import { useMemo } from "preact/hooks";
import { Pending } from "../controls";
import { useAnswer } from "../engine/use-answer";
import { useCatalogue } from "../gallery/catalogue";
import { parseSheet, reword } from "../panels/paper";
import type { Piece } from "../state/work";
import { useWords } from "../words";

export function Instructions({ piece }: { piece: Piece }) {
  const words = useWords();
  const { source, sheetRules, sheetRulesFor } = piece;
  const ownRules = useCatalogue().rulesInWords(source.text, words);
  const sheet = useAnswer({ topic: "instructions", source, language: words.language });
  const items = useMemo(() => {
    const page = parseSheet(sheet.value ?? "");
    reword(page, piece, ownRules);
    return Array.from(page.querySelectorAll(".rules li"), (item) => item.textContent);
  }, [sheet.value, sheetRules, sheetRulesFor, ownRules]);

  return (
    <section class="instructions">
      <h2>{words.tabs.rules}</h2>
      <Pending inquiry={sheet} />
      {sheet.value === null && <p class="note">{words.unsolvable}</p>}
      <ul>
        {items.map((item) => (
          <li>{item}</li>
        ))}
      </ul>
    </section>
  );
}
