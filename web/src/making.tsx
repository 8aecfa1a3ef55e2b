// A puzzle that is being made: its answer and figure on one side, and the tools on the other.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Answer } from "./answer";
import { Dials } from "./editor/dials";
import type { Source } from "./engine/protocol";
import type { Findings } from "./engine/use-findings";
import { Board } from "./figure/board";
import { byIndex } from "./figure/cells";
import type { Overlay } from "./figure/overlay";
import type { Notice } from "./notice";
import { Explain, whyOf } from "./panels/explain";
import { Rules } from "./panels/rules";
import { Search } from "./panels/search";
import { Solutions } from "./panels/solutions";
import { Worksheet } from "./panels/worksheet";
import type { Desk } from "./state/desk";
import type { Edit } from "./state/pins";
import { type Change, TABS, type Work } from "./state/work";
import { useWords } from "./words";

const TOOLS = { solutions: Solutions, explain: Explain, search: Search, worksheet: Worksheet };
/** These tools keep the answer out of the figure, even before they have anything to show. */
const BARE_FIGURE: Partial<Record<Work["tab"], Overlay>> = { explain: {}, search: {} };

/** Filed under the puzzle, so that it cannot outlive it. */
type ByTab<T> = Partial<Record<Work["tab"], { source: Source } & T>>;

interface Props {
  desk: Desk;
  title: string;
  heading: ComponentChildren;
  findings: Findings;
  onText: (text: string, edits: Edit[]) => void;
  onNotice: (say: Notice) => void;
  onBoard: (board: string, edited: string) => Promise<boolean>;
}

export function Making({ desk, title, heading, findings, onText, onBoard, onNotice }: Props) {
  const words = useWords();
  const { work, change } = desk;
  const { source, tab } = work;
  const isEmpty = source.text.trim() === "";
  const [summons, setSummons] = useState(isEmpty ? 1 : 0);
  const reading = isEmpty ? undefined : findings.lastReading;
  const isSound = findings.read.state === "done" || findings.read.state === "working";

  const [laid, lay] = useState<ByTab<{ overlay: Overlay | null }>>({});
  const overlay = (laid[tab]?.source === source ? laid[tab].overlay : null) ?? BARE_FIGURE[tab] ?? null;
  const visited = useRef<ByTab<object>>({}).current;
  visited[tab] = { source };

  /** A tool that was left stays, hidden, until the puzzle changes. A worksheet stays for good. */
  function tool(name: keyof typeof TOOLS) {
    const Tool = TOOLS[name];
    const isHidden = name !== tab;
    const hasSheet = name === "worksheet" && (work.order !== null || work.sheetKind === "collected");
    const stays = hasSheet ? visited[name] !== undefined : visited[name]?.source === source;
    if (!stays) return null;
    const onOverlay = (next: Overlay | null) => lay((old) => ({ ...old, [name]: { source, overlay: next } }));
    return (
      <div class="panel" hidden={isHidden}>
        {reading && (isSound || hasSheet) ? (
          <Tool {...{ desk, work, change, findings, reading, isHidden, onOverlay }} />
        ) : (
          <p class="aside">{words.needsPuzzle}</p>
        )}
      </div>
    );
  }

  const onShowFault = () => {
    change({ tab: "rules" });
    setSummons(summons + 1);
  };

  return (
    <div class="workbench making" data-tab={tab}>
      <div class="sheet board">
        {heading}
        <Answer
          {...{ findings, isEmpty, onShowFault }}
          typed={byIndex(reading?.cells ?? [], source.givens).size}
          onWhy={(verdict) => change(whyOf(verdict))}
        />
        {reading && <Dials constants={reading.constants} {...{ desk, onNotice }} />}
        {reading && <Board {...{ desk, title, findings, reading, overlay, onNotice }} />}
      </div>
      <div class="sheet tools">
        <Tabs tab={tab} change={change} />
        <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
          <div class="panel" hidden={tab !== "rules"}>
            <Rules read={findings.read} {...{ source, title, isEmpty, summons, onText, onBoard, onNotice }} />
          </div>
          {tool("solutions")}
          {tool("explain")}
          {tool("search")}
          {tool("worksheet")}
        </div>
      </div>
    </div>
  );
}

function Tabs({ tab, change }: { tab: Work["tab"]; change: Change }) {
  const words = useWords();
  const list = useRef<HTMLDivElement>(null);
  const shown = useRef(tab);
  // Where the tools are below the figure, the chosen one comes up to meet it.
  useLayoutEffect(() => {
    const tabs = list.current;
    const stage = document.querySelector(".stage");
    if (shown.current !== tab && tabs && stage && getComputedStyle(stage).position === "sticky") {
      const { top, left } = tabs.getBoundingClientRect();
      const isBeside = stage.getBoundingClientRect().right <= left;
      scrollBy(0, isBeside ? top : top - stage.clientHeight);
    }
    shown.current = tab;
  }, [tab]);

  function move(event: KeyboardEvent) {
    const at = TABS.indexOf(tab);
    const target = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    const next = target === undefined ? undefined : TABS.at(target);
    if (!next) return;
    event.preventDefault();
    change({ tab: next });
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <div ref={list} class="tabs" role="tablist" aria-label={words.tools} onKeyDown={move}>
      {TABS.map((name) => (
        <button
          type="button"
          role="tab"
          id={`tab-${name}`}
          aria-controls="panel"
          aria-selected={name === tab}
          tabIndex={name === tab ? 0 : -1}
          onClick={() => {
            change({ tab: name });
          }}
        >
          {words.tabs[name]}
        </button>
      ))}
    </div>
  );
}
