import { useLayoutEffect, useState } from "preact/hooks";
import { Pending } from "../controls";
import type { Quantity, Source } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { duration, useWords } from "../words";
import { figures, roughly } from "../words/numbers";
import { Player } from "./player";
import type { ToolProps } from "./tool";

const TRACING_SECONDS = 60;
/** This way is measured by the real count, which has no tree to play, and so is played by a plainer search. */
const ENGINE = "engine";

export function Search({ work, change, findings, reading, isHidden, onOverlay }: ToolProps) {
  const words = useWords();
  const source = findings.sound;
  const ways = useAnswer({ topic: "ways", language: words.language }).value ?? [];
  const way = (ways.find(({ name }) => name === work.way) ?? ways[0])?.name;
  const film = useAnswer(source && way ? { topic: "moves", source, way, language: words.language } : null);

  return (
    <>
      <div class="player">
        {film.value ? (
          <Player
            film={film.value}
            cells={reading.cells}
            givens={work.source.givens}
            {...{ isHidden, onOverlay }}
          />
        ) : (
          <Pending inquiry={film} />
        )}
      </div>
      <p class="aside">{way === ENGINE ? words.engineDiffers : words.searchIntro}</p>
      {source && (
        <Comparison
          key={JSON.stringify(source)}
          {...{ source, ways, way }}
          onChoose={(name) => {
            onOverlay(null);
            change({ way: name });
          }}
        />
      )}
    </>
  );
}

interface ComparisonProps {
  source: Source;
  ways: { name: string; description: string }[];
  way: string | undefined;
  onChoose: (way: string) => void;
}

function Comparison({ source, ways, way, onChoose }: ComparisonProps) {
  const words = useWords();
  // Bars are on a scale of powers of ten, up to the longest seen.
  const [scale, setScale] = useState(1);
  // One way is measured at a time, so that none slows another.
  const [measured, setMeasured] = useState(0);
  return (
    <fieldset class="ways">
      <legend>{words.ways}</legend>
      {ways.map(({ name, description }, at) => (
        <div class="way" data-way={name}>
          <label>
            <input
              type="radio"
              name="way"
              checked={name === way}
              onChange={() => {
                if (name !== way) onChoose(name);
              }}
            />
            {description}
          </label>
          <Cost
            source={at <= measured ? source : null}
            way={name}
            scale={scale}
            onSettled={(length) => {
              setMeasured((old) => Math.max(old, at + 1));
              setScale((old) => Math.max(old, length));
            }}
          />
        </div>
      ))}
      <p class="aside">{words.estimateNote}</p>
    </fieldset>
  );
}

interface CostProps {
  /** Null until its turn. */
  source: Source | null;
  way: string;
  scale: number;
  onSettled: (length: number) => void;
}

function Cost({ source, way, scale, onSettled }: CostProps) {
  const words = useWords();
  const effort = useAnswer(source && { topic: "effort", source, way }, { seconds: TRACING_SECONDS });
  const digits = effort.value?.nodes.value ?? "1";
  // The logarithm of a number that may be beyond any float.
  const length = digits.length + Math.log10(Number(`0.${digits}`) || 0.1);
  useLayoutEffect(() => {
    if (source && effort.state !== "working") onSettled(length);
  }, [effort.state]);
  if (!source) return <div />;
  if (!effort.value) return <Pending inquiry={effort} />;

  const { nodes, seconds, solutions } = effort.value;
  const wasFinished = solutions !== null;
  const hedge = nodes.basis === "atLeast" ? "≥ " : "≈ ";
  return (
    <div class="cost">
      <span class="bar" style={{ width: `${Math.max(1, (100 * length) / scale)}%` }} />
      <span>{(way === ENGINE ? words.engineNodes : words.nodes)(written(nodes))}</span>
      <span>{(wasFinished ? "" : hedge) + duration(words, seconds ?? Infinity)}</span>
    </div>
  );
}

function written({ value, basis }: Quantity) {
  if (basis === "exact" && value.length <= 15) return figures(BigInt(value));
  return `${basis === "atLeast" ? "≥" : "≈"} ${roughly(Number(value))}`;
}
