// One open puzzle, to make or to play.

import { useLayoutEffect } from "preact/hooks";
import { Segments } from "./controls";
import { useFindings } from "./engine/use-findings";
import { useCatalogue } from "./gallery/catalogue";
import { Making } from "./making";
import type { Notice } from "./notice";
import { Playing } from "./play/playing";
import type { Desk } from "./state/desk";
import type { Edit } from "./state/pins";
import { useWords } from "./words";

interface Props {
  desk: Desk;
  onNotice: (say: Notice) => void;
  onBoard: (board: string, edited: string) => Promise<boolean>;
}

export function Workbench({ desk, onNotice, onBoard }: Props) {
  const words = useWords();
  const { source } = desk.work;
  const findings = useFindings(desk);
  const { read } = findings;
  const reading = source.text.trim() === "" ? undefined : findings.lastReading;
  const title = useCatalogue().title(source.text, reading?.title, words) ?? words.untitled;
  const canPlay = read.state === "working" || Boolean(reading?.picture && read.value?.cells.length);
  const { mode } = desk.work;

  useLayoutEffect(() => {
    document.title = `${title.slice(0, 100)} · loshu`;
  }, [title]);

  useLayoutEffect(() => {
    if (mode !== "play" || canPlay) return;
    desk.change({ mode: "make" });
    onNotice((it) => it.cannotPlay);
  }, [mode, canPlay]);

  function onText(text: string, edits: Edit[]) {
    const hadGivens = Object.keys(desk.work.source.givens).length > 0;
    const isAnother = desk.type(text, edits);
    if (isAnother && hadGivens && Object.keys(desk.work.source.givens).length === 0)
      onNotice((words) => words.givensLeft);
  }

  const heading = (
    <div class="heading">
      <h1 dir="auto">{reading || read.state !== "working" ? title : ""}</h1>
      <Segments
        label={words.activity}
        names={words.modes}
        chosen={mode}
        onChoose={(chosen) => desk.change({ mode: chosen })}
      />
    </div>
  );
  if (mode === "make") return <Making {...{ desk, title, heading, findings, onText, onBoard, onNotice }} />;
  return reading?.picture ? <Playing {...{ desk, heading, reading }} picture={reading.picture} /> : null;
}
