import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../engine/protocol";
import { mayBeForeign } from "../state/importing";
import { fragmentIn } from "../state/link";
import { looksLikeBoard } from "../state/pasting";
import { difference, type Edit } from "../state/pins";
import { useWords } from "../words";
import { puzzleSyntax } from "./syntax";
import { useSteadyWhileTyping } from "./use-steady";

const wording = new Compartment();
/** Marks a change that came from the page, and so need not be reported to it. */
const fromPage = Annotation.define<true>();

interface Props {
  text: string;
  fault: Fault | undefined;
  /** Each time that this grows, the editor takes the focus, with the cursor at any fault. */
  summons: number;
  onChange: (text: string, edits: Edit[]) => void;
  /** Offers a paste that looks like a board, a link or a game ID, with the text that it would make. True if it was taken. */
  onBoard: (board: string, edited: string) => Promise<boolean>;
}

export function Editor({ text, fault, summons, onChange, onBoard }: Props) {
  const words = useWords();
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const report = useRef({ onChange, onBoard });
  report.current = { onChange, onBoard };

  useSteadyWhileTyping(parent);

  function paste(event: ClipboardEvent, editor: EditorView) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!looksLikeBoard(pasted) && !mayBeForeign(pasted) && !fragmentIn(pasted)) return false;
    const edited = editor.state.update(editor.state.replaceSelection(pasted)).newDoc.toString();
    void report.current.onBoard(pasted, edited).then((isTaken) => {
      if (!isTaken) editor.dispatch(editor.state.replaceSelection(pasted), { scrollIntoView: true });
    });
    return true;
  }

  useLayoutEffect(() => {
    // Tab is left unbound, so that the keyboard can leave the editor. Undo is the page's, which covers
    // the figure too.
    const extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      bracketMatching(),
      puzzleSyntax,
      EditorView.lineWrapping,
      keymap.of(defaultKeymap),
      // A dropped file is the page's to open.
      EditorView.domEventHandlers({ paste, drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      wording.of([]),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || update.transactions.some((it) => it.annotation(fromPage))) return;
        const edits: Edit[] = [];
        update.changes.iterChanges((from, to, at, _end, inserted) => {
          edits.push({ from, to, at, insert: inserted.toString() });
        });
        report.current.onChange(update.state.doc.toString(), edits);
      }),
    ];
    view.current = new EditorView({ doc: text, extensions, parent: parent.current ?? undefined });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    // As one small change, so that the cursor ends up where the texts differ.
    const changes = difference(state.doc.toString(), state.toText(text).toString());
    if (changes.from === changes.to && changes.insert === "") return;
    const selection = { anchor: changes.from + changes.insert.length };
    view.current.dispatch({ changes, selection, annotations: fromPage.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const label = EditorView.contentAttributes.of({ "aria-label": words.editor, tabindex: "0" });
    const phrases = EditorState.phrases.of({ "Control character": words.controlCharacter });
    view.current?.dispatch({
      effects: wording.reconfigure([label, phrases, placeholder(words.placeholder)]),
    });
  }, [words]);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const message = [fault?.message[words.language], fault?.hint?.[words.language]]
      .filter(Boolean)
      .join("\n");
    const marks = fault?.place
      ? [{ ...span(state.doc, fault.place), severity: "error" as const, message }]
      : [];
    view.current.dispatch(setDiagnostics(state, marks));
  }, [fault, words.language]);

  useLayoutEffect(() => {
    if (!view.current || summons === 0) return;
    const { from, to } = fault?.place ? span(view.current.state.doc, fault.place) : { from: 0, to: 0 };
    view.current.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.current.focus();
  }, [summons]);

  return <div class="editor" ref={parent} />;
}

/** The library counts characters, and the editor UTF-16 units. */
function span(doc: Text, place: NonNullable<Fault["place"]>) {
  const line = doc.line(Math.min(place.line, doc.lines));
  const characters = Array.from(line.text);
  const offset = (column: number) => line.from + characters.slice(0, column - 1).join("").length;
  return { from: offset(place.column), to: offset(place.column + place.length) };
}
