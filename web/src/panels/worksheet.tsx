// The tool that makes a worksheet: of new puzzles on the open rules, or of the visitor's own.

import { Segments } from "../controls";
import { useWords } from "../words";
import { CollectedSheet } from "./collected-sheet";
import { GeneratedSheet } from "./generated-sheet";
import type { ToolProps } from "./tool";

export function Worksheet(props: ToolProps) {
  const words = useWords();
  const { work, change } = props;
  return (
    <>
      <div class="row">
        <Segments
          label={words.sheetKind}
          names={words.sheetKinds}
          chosen={work.sheetKind}
          onChoose={(sheetKind) => change({ sheetKind })}
        />
      </div>
      {work.sheetKind === "generated" ? <GeneratedSheet {...props} /> : <CollectedSheet {...props} />}
    </>
  );
}
