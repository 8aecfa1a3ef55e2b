// Plays a search's moves in the figure.

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Button, Quoting } from "../controls";
import type { Answer, Move, Reading, Source } from "../engine/protocol";
import { areTouching, shownIn } from "../figure/cells";
import type { Overlay } from "../figure/overlay";
import { cellLabel, useWords } from "../words";
import { figures } from "../words/numbers";

/** Moves a second, for each place of the slider. */
const SPEEDS = [1, 2, 5, 12, 30, 100, 400, 2000];
const MOST_FRAMES_A_SECOND = 30;
const REST_MS = 900;

interface Props {
  film: Answer<"moves">;
  cells: Reading["cells"];
  givens: Source["givens"];
  isHidden: boolean;
  onOverlay: (overlay: Overlay) => void;
}

export function Player({ film: { moves, complete }, cells, givens, isHidden, onOverlay }: Props) {
  const words = useWords();
  const [shown, setShown] = useState(0);
  const [wantsPlay, setPlaying] = useState(false);
  const [gear, setGear] = useState(2);
  const isOver = shown >= moves.length;
  const isPlaying = wantsPlay && !isOver && !isHidden;
  const { placed, tally } = useMemo(() => replay(moves, shown), [moves, shown]);
  const move = moves[shown - 1];

  useLayoutEffect(() => {
    if (move?.move === "cut") onOverlay({ placed, lit: move.cells, tone: "cut" });
    else if (move?.move === "solved") onOverlay({ placed, lit: [...placed.keys()], tone: "found" });
    else onOverlay({ placed, lit: move && [move.cell] });
  }, [placed]);

  useEffect(() => {
    if (!isPlaying) return;
    const speed = SPEEDS[gear] ?? 1;
    const frames = Math.min(speed, MOST_FRAMES_A_SECOND);
    // It never jumps over a solution, and rests on each.
    const ahead = moves.slice(shown, shown + Math.round(speed / frames));
    const solved = ahead.findIndex((next) => next.move === "solved");
    const stride = solved >= 0 ? solved + 1 : ahead.length;
    const delay = move?.move === "solved" ? REST_MS : 1000 / frames;
    const timer = setTimeout(setShown, delay, shown + stride);
    return () => {
      clearTimeout(timer);
    };
  }, [isPlaying, shown, gear]);

  function caption() {
    const label = (cell: number) => cellLabel(words, cells[cell]);
    if (isOver) return complete ? words.searchOver : words.filmOver;
    if (!move) return words.ready;
    if (move.move === "place") return words.placed(label(move.cell), shownIn(cells[move.cell], move.value));
    if (move.move === "remove") return words.removed(label(move.cell));
    return move.move === "cut" ? deadEnd(move) : words.solved;
  }

  /** A rule alone would read as a statement of what is so. */
  function deadEnd({ rule, cells: involved }: Extract<Move, { move: "cut" }>) {
    const values = involved.flatMap((at) => {
      const value = placed.get(at) ?? cells[at]?.stated ?? givens[cells[at]?.name ?? ""];
      return value === undefined ? [] : shownIn(cells[at], value);
    });
    if (values.length === 0) return words.cut(rule);
    return words.cutBy(values, areTouching(involved.map((at) => cells[at])) && values.length === 2, rule);
  }

  const seek = (target: number) => () => {
    setPlaying(false);
    setShown(target);
  };

  return (
    <>
      <div class="row">
        <Button
          primary
          single
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? words.pause : words.play}
          onClick={() => {
            if (isOver) setShown(0);
            setPlaying(!isPlaying);
          }}
        />
        <Button bare icon="first" label={words.restart} disabled={shown === 0} onClick={seek(0)} />
        <Button
          bare
          icon="previous"
          label={words.previousStep}
          disabled={shown === 0}
          onClick={seek(shown - 1)}
        />
        <Button bare icon="next" label={words.nextStep} disabled={isOver} onClick={seek(shown + 1)} />
        <label class="inline speed">
          {words.speed}
          <input
            type="range"
            max={SPEEDS.length - 1}
            value={gear}
            onInput={({ currentTarget }) => {
              setGear(currentTarget.valueAsNumber);
            }}
          />
        </label>
      </div>
      <p class="move" data-move={move?.move} aria-live={isPlaying ? "off" : "polite"}>
        <Quoting text={caption()} />
      </p>
      <dl class="tally">
        {(
          [
            [words.tried, tally.place],
            [words.deadEnds, tally.cut],
            [words.found, tally.solved],
          ] as const
        ).map(([label, count]) => (
          <div>
            <dt>{label}</dt>
            <dd>{figures(count)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function replay(moves: Move[], shown: number) {
  const placed = new Map<number, string>();
  const tally = { place: 0, remove: 0, cut: 0, solved: 0 };
  for (const move of moves.slice(0, shown)) {
    tally[move.move] += 1;
    if (move.move === "place") placed.set(move.cell, move.value);
    if (move.move === "remove") placed.delete(move.cell);
  }
  return { placed, tally };
}
